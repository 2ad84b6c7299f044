#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "code/annotations.hpp"
#include "code/line_store.hpp"

namespace zui::detail {

struct CodeSelection {
  std::size_t anchor = 0;
  std::size_t caret = 0;

  TextRange range() const { return {std::min(anchor, caret), std::max(anchor, caret)}; }
  bool empty() const { return anchor == caret; }
  friend bool operator==(CodeSelection, CodeSelection) = default;
};

/// Replacements that are made, and undone, together.
struct CodeEdit {
  /// Edits of one such kind that follow on from each other are one undo step.
  enum class Run : std::uint8_t { None, Typing, Erasing };

  std::vector<Replacement> parts{};
  /// In the new text. Default: the selection keeps to its bytes.
  std::optional<CodeSelection> selection{};
  Run run = Run::None;
};

/// Replaces `range`, and leaves the caret after the new text.
CodeEdit replacing(TextRange range, std::string text, CodeEdit::Run run = CodeEdit::Run::None);

/// The inside of a CodeDocument. Its offsets leave out the byte order mark.
class CodeText {
 public:
  explicit CodeText(std::string_view bytes);

  const LineStore& lines() const { return lines_; }
  std::string_view byte_order_mark() const;
  /// Replaces the content of `bytes`, and keeps its memory.
  void write(std::string& bytes) const;

  /// `offset`, or else the start of the character or the CRLF that it falls inside.
  std::size_t fitted(std::size_t offset) const;
  std::size_t offset_of(CodePlace place) const;
  CodePlace place_at(std::size_t offset) const;
  /// The word or the sign that `offset` is at the start of, or within.
  TextRange word_at(std::size_t offset) const;

  CodeSelection selection() const { return selection_; }
  void select(CodeSelection selection);
  /// select(), for the program: editors scroll to it.
  void show(CodeSelection selection);
  /// How often that has been asked for.
  std::uint64_t show_count() const { return show_count_; }

  /// Returns whether the text changed.
  bool apply(CodeEdit edit);
  /// Replaces what differs from `bytes`. If it `joins`, it is undone with the edit before.
  void assign(std::string_view bytes, bool joins = false);
  bool can_undo() const { return !undo_.empty(); }
  bool can_redo() const { return !redo_.empty(); }
  bool undo();
  bool redo();
  void forget_history();
  bool modified() const { return state_ != saved_; }
  void mark_saved();

  Annotations notes;
  /// Where an editor last had it scrolled to: the top line, the part of that which was cut off, and
  /// how far sideways. Lengths are logical pixels.
  struct Scroll {
    std::size_t line = 0;
    double cut = 0;
    double left = 0;
    /// The show_count() that it had followed.
    std::uint64_t shows = 0;
  };
  Scroll scroll;

 private:
  /// Taking it leads back to the text that it describes.
  struct Step {
    std::vector<Replacement> parts{};
    CodeSelection selection{};
    std::vector<Annotations::Displaced> displaced{};
    std::uint64_t state = 0;
    bool has_mark = false;
    /// The selection at its other end, for the step that reverses it.
    CodeSelection selection_after{};
    /// It is undone together with the step before it.
    bool joined = false;

    std::size_t bytes() const;
  };

  Step make(const std::vector<Replacement>& parts);
  Step take(const Step& step);
  void record(Step back, bool joined);
  void remember(Step step);

  bool has_mark_;
  LineStore lines_;
  CodeSelection selection_;
  std::uint64_t show_count_ = 0;
  std::deque<Step> undo_;
  std::vector<Step> redo_;
  std::size_t undo_bytes_ = 0;
  CodeEdit::Run run_ = CodeEdit::Run::None;
  /// Each edit leads to a state with a new number, and undo back to an old one.
  std::uint64_t state_ = 0;
  std::uint64_t last_state_ = 0;
  std::uint64_t saved_ = 0;
};

}  // namespace zui::detail
