#include "editing/string_edit.hpp"

#include <algorithm>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {

// A field keeps the focus after Enter, but no longer keeps the keys from what the pointer is over.
void StringEdit::note_entered(Ui& ui, const Response& response, bool lines) {
  if (response.focus_gained || response.pressed || !typed_text(ui).empty()) entered_ = false;
  if (const std::optional<Chord> key = pending_key(ui)) {
    entered_ = key == Chord("escape") || key == (lines ? Chord("ctrl+enter") : Chord("enter"));
  }
  core(ui).current().set(Flag::Entered, entered_);
}

// An owner that refuses a keystroke gives the old text back too. But a string that was edited has
// been given more capacity than a new copy has, and strings keep theirs.
void StringEdit::restore_copy(std::string& text) {
  const bool is_copy =
      before_ && text == *before_ && text != seen_ && text.capacity() < marked_capacity();
  on_trial_ = is_copy && !restored_;
  restored_ = is_copy;
  if (!is_copy) return;
  was_tidied_ = just_changed_;
  text = seen_;
}

// A string that lasts loses its capacity too when another is moved into it. One more pass tells.
void StringEdit::end_trial(Ui& ui, std::string& text) {
  if (!std::exchange(on_trial_, false) || !before_ || just_changed_) return;
  text = *before_;
  just_changed_ = was_tidied_;
  ui.request_pass();
}

// Right after a keystroke the owner may tidy the text. At any other time it has swapped it, as for
// another object's, which must get neither the old text nor its history.
bool StringEdit::was_swapped(const std::string& text, TextInput& input) {
  const bool expected = std::exchange(just_changed_, false);
  if (text == seen_) return false;
  if (expected) input.edit.follow_rewrite(seen_, text);
  seen_ = text;
  return !expected;
}

StringEdit::OwnersChange StringEdit::take_owners_change(const std::string& text) {
  const bool expected = std::exchange(just_changed_, false);
  if (text == seen_) return OwnersChange::None;
  seen_ = text;
  return expected ? OwnersChange::Tidied : OwnersChange::Swapped;
}

void StringEdit::note_phases(Response& response, std::string& text) {
  just_changed_ = response.changed;
  if (response.began) before_ = seen_;
  if (response.changed) seen_ = text;
  if (!before_) return;
  text.reserve(std::max(text.capacity(), marked_capacity()));
  if (!response.committed) return;
  response.changed = response.changed || restored_;
  before_.reset();
}

void StringEdit::cancel(Ui& ui, Response& response, std::string& text, TextInput& input) {
  response.cancelled = true;
  just_changed_ = response.changed = text != *before_;
  if (input.kind == TextKind::Lines) {
    // There may be pages of typing behind a stray Escape, so this can be undone.
    const TextPlace caret = input.edit.caret();
    input.edit.select_all(text);
    if (response.changed) input.edit.replace(text, *before_, false);
    input.edit.move_to(caret, false);
  } else {
    text = *before_;
    input.begin(ui, text);
  }
  seen_ = text;
}

void StringEdit::update(Ui& ui, Response& response, std::string& text, TextInput& input,
                        const TextLimits& limits) {
  const bool lines = input.kind == TextKind::Lines;
  note_entered(ui, response, lines);
  const bool swapped = was_swapped(text, input);
  if (swapped || (response.focus_gained && !lines)) input.begin(ui, text);
  if (input.menu.update(ui, response)) input.show_menu(ui, text, true);
  if (swapped && before_) {
    before_.reset();
    response.committed = true;
    return;
  }
  if (response.focused) {
    just_changed_ = response.changed = input.take_keys(ui, text, limits);
    response.began = response.changed && !before_;
    if (response.began) before_ = seen_;
    if (response.changed) seen_ = text;
    response.clicked = take_first_press(ui, lines ? Chord("ctrl+enter") : Chord("enter"));
  }
  if (!before_) return;
  text.reserve(std::max(text.capacity(), marked_capacity()));
  const ActionEvent* asked = pending_action(ui);
  const bool whole = asked != nullptr && asked->action == ActionEvent::Action::SetText;
  if (take_key(ui, "escape")) {
    cancel(ui, response, text, input);
  } else if (response.clicked || response.should_commit || whole) {
    response.committed = true;
    response.changed = response.changed || restored_;
    // From here on, undoing a line is the program's business.
    if (!lines) input.edit.forget_history();
  } else {
    return;
  }
  before_.reset();
}

void StringEdit::update_draft(Ui& ui, Response& response, std::string& text, TextInput& input,
                              const TextLimits& limits) {
  if (text != source_ || (!before_ && text != draft_)) {
    source_ = draft_ = text;
    just_changed_ = false;
  }
  update(ui, response, draft_, input, limits);
  drafting_ = before_.has_value();
  const bool writes = response.committed && draft_ != text;
  response.began = response.changed = response.committed = writes;
  response.cancelled = false;
  if (writes) source_ = text = draft_;
}

}  // namespace zui::detail
