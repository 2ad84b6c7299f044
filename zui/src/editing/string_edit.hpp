#pragma once

#include <optional>
#include <string>

#include "editing/text_input.hpp"

namespace zui::detail {

/// The phases of an edit of the caller's string, from the first keystroke to Enter or Escape.
class StringEdit {
 public:
  /// Call it while the current box has the focus or should commit.
  void update(Ui& ui, Response& response, std::string& text, TextInput& input,
              const TextLimits& limits);
  /// The same, on draft(). `text` changes, and `response` reports, only when the edit is committed.
  void update_draft(Ui& ui, Response& response, std::string& text, TextInput& input,
                    const TextLimits& limits);
  /// Call it first. If `text` is a new copy of the string from before the edit, as with an owner
  /// that keeps its copy only on `committed`, this puts back what has been typed.
  void restore_copy(std::string& text);
  /// Call it last. Until `text` is known to be a copy, this takes back what restore_copy() did.
  void end_trial(Ui& ui, std::string& text);

  /// How the owner has changed its string since the last pass.
  enum class OwnersChange : std::uint8_t { None, Tidied, Swapped };
  /// An editor that makes the edits itself calls these two in place of update(): this before it
  /// edits `text`, and note_phases() after.
  OwnersChange take_owners_change(const std::string& text);
  void note_phases(Response& response, std::string& text);

  /// What the owner's string will hold in the next pass, as far as is known.
  const std::string& owned(const std::string& text) const {
    return restored_ && before_ ? *before_ : text;
  }
  /// Whether draft() holds an unfinished edit of `text`.
  bool has_draft(const std::string& text) const { return drafting_ && text == source_; }
  const std::string& draft() const { return draft_; }

 private:
  void note_entered(Ui& ui, const Response& response, bool lines);
  bool was_swapped(const std::string& text, TextInput& input);
  std::size_t marked_capacity() const { return 2 * before_->size() + 64; }
  void cancel(Ui& ui, Response& response, std::string& text, TextInput& input);

  /// The text before the edit that is under way, if there is one.
  std::optional<std::string> before_;
  /// The text as the last pass left it, and whether that pass changed it.
  std::string seen_;
  bool just_changed_ = false;
  bool restored_ = false;
  /// This pass is the first to restore the text, and what `just_changed_` was before it.
  bool on_trial_ = false;
  bool was_tidied_ = false;
  /// The text being edited, and the caller's that it started from, for update_draft().
  std::string draft_;
  std::string source_;
  bool drafting_ = false;
  /// Enter or Escape was the last thing done in the field.
  bool entered_ = false;
};

}  // namespace zui::detail
