#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/completion.hpp>

#include "editing/text_view.hpp"

namespace zui::detail {

/// The list of completions under a field, which is the current box. It takes neither the focus nor
/// any text, and it takes Enter and Tab only once the user has moved to an item.
class CompletionList {
 public:
  struct Caret {
    std::size_t offset = 0;
    std::size_t line = 0;
    /// Its line up to there, and how many bytes at the end of that are the word.
    std::string_view before{};
    std::size_t word_size = 0;
  };
  struct Choice {
    /// Where the word before the caret starts.
    std::size_t word = 0;
    std::string text{};

    /// What `text` takes the place of: the word, and whatever is `selected`.
    TextRange range(TextRange selected) const {
      return {std::min(word, selected.begin), selected.end};
    }
  };
  /// What this pass has done in the field.
  enum class Cause : std::uint8_t {
    None,
    Edit,    // An open list follows it.
    Typing,  // It opens the list too.
  };

  bool is_open() const { return !items_.empty(); }
  /// How many bytes before the caret an item would replace.
  std::size_t word_size() const { return word_size_; }
  void close();

  /// Call it before the field takes its keys.
  std::optional<Choice> take_keys(Ui& ui, const Caret& caret);
  /// Call it after that. Ctrl+Space opens the list, and so does Down if the field has left it.
  void update(Ui& ui, const Response& field, const Completer& complete, const Caret& caret,
              Cause cause);
  /// Declares the list below `word`, or else above it. That is measured from the field's corner.
  void show(Ui& ui, const Rect& word);

 private:
  friend class zui::Completions;

  struct Item {
    std::string text{};
    std::string detail{};
    Icon icon = Icon::None;
    int rank = 0;
  };

  bool is_at(const Caret& caret) const;
  void fill(const Completer& complete, const Caret& caret, bool asked);
  void light(std::size_t index);
  void show_item(Ui& ui, std::size_t index);
  void show_items(Ui& ui);

  std::vector<Item> items_;
  /// Where the caret was when they were made.
  std::size_t offset_ = 0;
  std::string before_;
  std::size_t word_size_ = 0;
  std::string folded_word_;
  /// The item that the keys have moved to. The pointer moves nothing, since it may only be lying
  /// where the list opens.
  std::optional<std::size_t> lit_;
  std::optional<std::size_t> clicked_;
  /// How many items are scrolled out at the top.
  double scrolled_ = 0;
  /// It never shrinks while the list is open, so that scrolling leaves its edge still.
  float width_ = 0;
  /// The last pass edited the text, which its owner may have tidied since.
  bool just_edited_ = false;
};

}  // namespace zui::detail
