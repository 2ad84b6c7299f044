#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {

/// A selection in someone else's string, and the edits made through it, with their undo history.
/// It knows nothing of input or of the screen.
class TextEdit {
 public:
  enum class Reach : std::uint8_t { Grapheme, Word, Line };

  std::size_t caret() const { return caret_; }
  std::size_t anchor() const { return anchor_; }
  TextRange selection() const;

  /// Puts the selection back inside `text`, which its owner may have changed.
  void fit(std::string_view text);
  void select(std::size_t anchor, std::size_t caret);
  void move(std::string_view text, Reach reach, bool forward, bool extend);

  /// Replaces the selection. Consecutive `typed` replacements are one undo step.
  bool replace(std::string& text, std::string_view with, bool typed);
  /// Removes the selection, or else what a move() would pass over.
  bool erase(std::string& text, Reach reach, bool forward);

  bool undo(std::string& text) { return step(text, undo_, redo_); }
  bool redo(std::string& text) { return step(text, redo_, undo_); }
  void forget_history();

 private:
  /// Applying it replaces `length` bytes at `offset` with `text`.
  struct Change {
    std::size_t offset = 0;
    std::size_t length = 0;
    std::string text{};
  };
  bool step(std::string& text, std::vector<Change>& from, std::vector<Change>& to);

  std::size_t caret_ = 0;
  std::size_t anchor_ = 0;
  bool typing_ = false;
  std::vector<Change> undo_;
  std::vector<Change> redo_;
};

/// The word, or run of spaces, that holds the byte at `offset`.
TextRange word_at(std::string_view text, std::size_t offset);

}  // namespace zui::detail
