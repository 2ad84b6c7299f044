// The part of CodeEditor that takes keys and text.

#include <algorithm>
#include <utility>

#include "code/editor.hpp"
#include "code/picture.hpp"
#include "frame/core.hpp"
#include "input/shortcuts.hpp"

namespace zui::detail {
namespace {

constexpr std::size_t max_completed_word = 256;

/// Whether the program has a command on a key, should the current box leave it.
bool has_command(Ui& ui, Chord chord) {
  const Tree& tree = core(ui).shown;
  return match_shortcut(tree, chord, tree.find(ui.id()), nullptr, false) != nullptr;
}

}  // namespace

IndentStyle CodeEditor::indent() const {
  return indent_style(text_->lines(), options_->indent, view_.font().tab_size);
}

void CodeEditor::move_by_lines(RowIndex lines, bool extend) {
  const LineStore& store = text_->lines();
  const TextPlace caret = input_.edit.caret();
  if (!column_ || column_->caret != caret.offset) column_ = {view_.x_of(caret)};
  const auto from = static_cast<RowIndex>(store.line_at(caret.offset).index);
  const RowIndex to =
      std::clamp<RowIndex>(from + lines, 0, static_cast<RowIndex>(store.line_count()) - 1);
  TextPlace place{lines > 0 ? store.size() : 0, lines > 0};
  if (to != from) {
    const StoredLine line = store.line(static_cast<std::size_t>(to));
    place = view_.layout(line).place_at(column_->x);
    place.offset += line.begin;
  }
  input_.edit.move_to(place, extend);
  column_->caret = place.offset;
}

bool CodeEditor::take_moving_key(Ui& ui, Chord chord) {
  if (chord.modifiers.ctrl || chord.modifiers.alt || chord.modifiers.super) return false;
  const bool extend = chord.modifiers.shift;
  const Key key = chord.key;
  if (key == Key::Up || key == Key::Down) {
    move_by_lines(key == Key::Down ? 1 : -1, extend);
  } else if (key == Key::PageUp || key == Key::PageDown) {
    const RowIndex lines = key == Key::PageDown ? view_.page() : -view_.page();
    move_by_lines(lines, extend);
    view_.scroll_by_lines(lines);
  } else {
    column_.reset();
    if (key != Key::Home && key != Key::End) return false;
    const std::size_t caret = input_.edit.caret().offset;
    const StoredLine line = text_->lines().line_at(caret);
    const std::size_t code = line.begin + indentation_size(line.text);
    input_.edit.move_to(key == Key::End ? TextPlace{line.end(), true}
                                        : TextPlace{caret == code ? line.begin : code},
                        extend);
  }
  input_.touch(ui);
  return true;
}

void CodeEditor::go_to_problem(bool forward) {
  const auto problems = text_->notes.problems();
  const std::size_t caret = text_->selection().caret;
  // Several may start at one place, so the one that is being explained says where the user is.
  auto from = std::ranges::find(problems, explained_, &Annotations::Entry::label);
  if (from == problems.end()) {
    from = std::ranges::partition_point(
        problems, [&](const auto& problem) { return problem.range.begin < caret; });
  } else if (forward) {
    ++from;
  }
  const auto index = static_cast<std::size_t>(from - problems.begin());
  const Annotations::Entry& next =
      problems[(forward ? index : index + problems.size() - 1) % problems.size()];
  explained_ = next.label;
  text_->show({next.range.begin, next.range.begin});
}

void CodeEditor::take_jumping_keys(Ui& ui, CodeResponse& response) {
  if (!pending_key(ui)) return;
  const std::size_t caret = text_->selection().caret;
  if (take_first_press(ui, "ctrl+]")) {
    const auto own = bracket_beside(view_.syntax(), caret);
    const auto other = own ? view_.syntax().partner(*own) : std::nullopt;
    if (other) text_->show({*other, *other});
  }
  if (!text_->notes.problems().empty()) {
    if (take_key(ui, "f8")) go_to_problem(true);
    if (take_key(ui, "shift+f8")) go_to_problem(false);
  }
  if (options_->clickable_marks && take_first_press(ui, "f9")) {
    response.mark_clicked = text_->lines().line_at(caret).index;
  }
}

void CodeEditor::erase(Chord chord) {
  const CodeSelection selection = text_->selection();
  if (!selection.empty()) return apply(replacing(selection.range(), ""));
  const bool forward = chord.key == Key::Delete;
  const TextEdit::Granularity unit = granularity_of(chord, TextKind::Code);
  std::size_t to = boundary_from(text_->lines(), selection.caret, unit, forward);
  const StoredLine line = text_->lines().line_at(selection.caret);
  if (!forward && selection.caret <= line.begin + indentation_size(line.text)) {
    to = std::min(to, previous_indent_stop(*text_, indent()));
  }
  apply(replacing(CodeSelection{to, selection.caret}.range(), "",
                  chord.modifiers.ctrl ? CodeEdit::Run::None : CodeEdit::Run::Erasing));
}

void CodeEditor::paste(std::string_view pasted) {
  if (pasted.empty()) return;
  const TextRange range = text_->selection().range();
  apply(replacing(range, with_line_ends_at(text_->lines(), range.begin, pasted)));
}

/// Undo with nothing to undo is left to the program.
bool CodeEditor::take_editing_key(Ui& ui, Chord chord) {
  if (chord.modifiers.alt || chord.modifiers.super) return false;
  const TextRange selected = text_->selection().range();
  if (chord == Chord("ctrl+x") || chord == Chord("shift+delete")) {
    if (selected.begin < selected.end) ui.set_clipboard(TextView(text_->lines()).copy(selected));
    apply(replacing(selected, ""));
  } else if (chord == Chord("ctrl+v") || chord == Chord("shift+insert")) {
    paste(ui.clipboard());
  } else if (chord == Chord("ctrl+z")) {
    return changed_ = text_->undo();
  } else if (chord == Chord("ctrl+shift+z") || chord == Chord("ctrl+y")) {
    return changed_ = text_->redo();
  } else if (chord.key == Key::Backspace || chord.key == Key::Delete) {
    erase(chord);
  } else if (chord.key == Key::Enter && !chord.modifiers.ctrl) {
    apply(line_break(*text_, view_.syntax(), indent()));
  } else if (chord.key == Key::Tab && !chord.modifiers.ctrl && stay_ == Stay::Working) {
    apply(indentation(*text_, indent(), chord.modifiers.shift));
  } else {
    return false;
  }
  return true;
}

void CodeEditor::take_text(Ui& ui) {
  using Action = ActionEvent::Action;
  if (const ActionEvent* asked = pending_action(ui);
      asked != nullptr &&
      (asked->action == Action::SetText || asked->action == Action::ReplaceText)) {
    asked->text.empty() ? apply(replacing(text_->selection().range(), "")) : paste(asked->text);
    if (asked->action == Action::SetText) end_edit();
  }
  const std::string typed = cleaned(typed_text(ui), TextKind::Lines);
  if (typed.empty()) return;
  const std::size_t at = text_->selection().range().begin;
  apply(typing(*text_, view_.syntax(), with_line_ends_at(text_->lines(), at, typed)));
  input_.touch(ui);
}

// Escape never takes typing back here, since it is also how a list or the find bar is closed.
void CodeEditor::note_leaving(Ui& ui, CodeResponse& response) {
  if (response.focus_gained) stay_ = tab_was_pending_ ? Stay::PassingThrough : Stay::Working;
  const std::optional<Chord> key = pending_key(ui);
  if (response.pressed || changed_ || !typed_text(ui).empty() ||
      (key && key->key != Key::Tab && key->key != Key::Escape)) {
    stay_ = Stay::Working;
  }
  if (!response.focused) return;
  if (explained_ && take_key(ui, Key::Escape)) explained_.reset();
  if (find_.is_open() && take_key(ui, Key::Escape)) find_.close();
  if (!editable_) return;
  response.clicked = key && !has_command(ui, "ctrl+enter") && take_first_press(ui, "ctrl+enter");
  if (response.clicked || (stay_ == Stay::Working && take_key(ui, Key::Escape))) {
    stay_ = Stay::Done;
    end_edit();
  }
  // As in a field after Enter, the keys may now go to a viewport under the pointer.
  core(ui).current().set(Flag::Entered, stay_ == Stay::Done);
}

CompletionList::Caret CodeEditor::completion_caret() const {
  const std::size_t caret = text_->selection().caret;
  const StoredLine line = text_->lines().line_at(caret);
  const std::string_view before = line.text.substr(0, caret - line.begin);
  std::size_t size = 0;
  while (size < std::min(before.size(), max_completed_word) &&
         is_identifier_byte(before[before.size() - size - 1]))
    ++size;
  return {caret, line.index, before, size};
}

void CodeEditor::update_completions(Ui& ui, const Response& response) {
  using Cause = CompletionList::Cause;
  const CompletionList::Caret caret = completion_caret();
  Cause cause = changed_ ? Cause::Edit : Cause::None;
  if (changed_ && !typed_text(ui).empty() && !caret.before.empty()) {
    const CodeToken token = view_.syntax().token_at(caret.offset - 1);
    if (token != CodeToken::Comment && token != CodeToken::Number) cause = Cause::Typing;
  }
  completions_.update(ui, response, *options_->complete, caret, cause);
}

void CodeEditor::take_input(Ui& ui, CodeResponse& response) {
  const bool completes = editable_ && options_->complete;
  if (!completes) completions_.close();
  if (auto choice =
          completions_.is_open() ? completions_.take_keys(ui, completion_caret()) : std::nullopt) {
    const TextRange range = choice->range(text_->selection().range());
    apply(replacing(range, with_line_ends_at(text_->lines(), range.begin, choice->text)));
  }
  note_leaving(ui, response);
  if (response.focus_gained && focus_visible(ui)) input_.touch(ui);
  const std::string pasted = input_.take_paste();
  load_selection();
  if (const auto chord = pending_key(ui); chord && take_moving_key(ui, *chord))
    take_key(ui, *chord);
  input_.take_reading_keys(ui, text_->lines());
  store_selection();

  take_jumping_keys(ui, response);
  if (editable_) {
    paste(pasted);
    if (const auto chord = pending_key(ui); chord && take_editing_key(ui, *chord)) {
      take_key(ui, *chord);
      input_.touch(ui);
    }
    take_text(ui);
  }
  if (changed_) input_.touch(ui);
  if (changed_ || !response.focused) explained_.reset();
  load_selection();
  if (completes) update_completions(ui, response);
  tab_was_pending_ = tab_direction(ui) != 0;
}

}  // namespace zui::detail
