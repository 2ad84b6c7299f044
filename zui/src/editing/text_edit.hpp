#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "editing/text_view.hpp"
#include "tree/line_view.hpp"

namespace zui::detail {

/// A selection in someone else's string, and the edits made through it, with their undo history.
/// It knows nothing of input or of the screen.
class TextEdit {
 public:
  /// An Identifier is a word of code: a point ends it, and a move by one stops at a line's ends.
  enum class Granularity : std::uint8_t { Grapheme, Word, Identifier, All };

  TextPlace caret() const { return caret_; }
  std::size_t anchor() const { return anchor_; }
  TextRange selection() const {
    return {std::min(caret_.offset, anchor_), std::max(caret_.offset, anchor_)};
  }

  /// Puts the selection back inside `text`, which its owner may have changed.
  void fit(TextView text);
  void select(std::size_t anchor, TextPlace caret);
  void select_all(TextView text) { select(0, {text.size(), true}); }
  void move_to(TextPlace caret, bool extend) { select(extend ? anchor_ : caret.offset, caret); }
  void move(TextView text, Granularity granularity, bool forward, bool extend);

  /// Replaces the selection. What is `typed` is undone a word at a time.
  bool replace(std::string& text, std::string_view with, bool typed);
  /// Removes the selection, or else what a move() would pass over.
  bool erase(std::string& text, Granularity granularity, bool forward);

  /// Follows the owner's rewriting of `old`, the result of the last edit, into `text`. The caret
  /// keeps its place, and the rewriting is undone together with that edit.
  void follow_rewrite(std::string_view old, std::string_view text);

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
  /// What the newest change would take in, rather than making way for another.
  enum class Run : std::uint8_t { None, Typing, Erasing };

  void remember(Change change);
  bool absorb(std::vector<Change>& history, std::string_view old, std::string_view text);
  void apply(std::string& text, TextRange range, std::string_view with);
  bool step(std::string& text, std::vector<Change>& from, std::vector<Change>& to);

  TextPlace caret_;
  std::size_t anchor_ = 0;
  Run run_ = Run::None;
  std::vector<Change> undo_;
  std::vector<Change> redo_;
  /// What has gone into the history since it was last trimmed.
  std::size_t history_bytes_ = 0;
};

/// `offset`, or the start of the character that it falls inside, within `text`.
std::size_t on_character(std::string_view text, std::size_t offset);

/// The part of `old` outside which `text` has the same start and end.
TextRange difference(std::string_view old, std::string_view text);

/// Where a move from `offset` ends.
std::size_t boundary_from(TextView text, std::size_t offset, TextEdit::Granularity granularity,
                          bool forward);

/// What a press selects: nothing at one click, the word at two, the paragraph at three.
TextRange unit_at(std::string_view text, TextPlace place, int clicks);

}  // namespace zui::detail
