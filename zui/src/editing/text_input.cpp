#include "editing/text_input.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <zui/fonts/detail/decode_utf8.hpp>

#include "frame/core.hpp"

namespace zui::detail {
namespace {

using Granularity = TextEdit::Granularity;
using Action = ActionEvent::Action;

constexpr std::size_t bullet_size = sizeof("\u2022") - 1;
constexpr Seconds blink{0.53};
/// The caret then stays lit, so that a focused field lets the program sleep.
constexpr int blinks_until_rest = 18;

std::vector<std::size_t> ends_of_graphemes(std::string_view text) {
  std::vector<std::size_t> ends;
  grapheme_ends(text, ends);
  return ends;
}

std::string filtered(std::string_view text, const OwnedFunction<bool(char32_t)>& filter) {
  std::string kept;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t begin = at;
    const char32_t code = decode_utf8(text, at);
    if (code == '\n' || filter(code)) kept += text.substr(begin, at - begin);
  }
  return kept;
}

/// How many bytes of `added` may take the place of `replaced`, with no grapheme past the limit.
std::size_t bytes_that_fit(std::string_view text, TextRange replaced, std::string_view added,
                           std::size_t max_length) {
  const std::size_t after = ends_of_graphemes(text.substr(replaced.end)).size();
  // Counted together, since an accent adds nothing to the length of the letter before it.
  const std::vector<std::size_t> ends =
      ends_of_graphemes(std::string(text.substr(0, replaced.begin)).append(added));
  if (ends.size() + after <= max_length) return added.size();
  if (after >= max_length) return 0;
  return std::max(ends[max_length - after - 1], replaced.begin) - replaced.begin;
}

}  // namespace

std::string cleaned(std::string_view text, TextKind kind) {
  const bool lines = kind == TextKind::Lines;
  // Text copied from a terminal or a spreadsheet ends in a line break, which nobody means to paste.
  if (!lines) text = text.substr(0, text.find_last_not_of("\r\n") + 1);
  std::string clean;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text.substr(at).starts_with("\r\n")) continue;
    const char c = text[at] == '\r' ? '\n' : text[at];
    if (c == '\n' || c == '\t') {
      clean += lines ? c : ' ';
    } else if (static_cast<unsigned char>(c) >= ' ' && c != '\x7F') {
      clean += c;
    }
  }
  return clean;
}

// Moving by words would tell where a password has its spaces.
Granularity granularity_of(Chord chord, TextKind kind) {
  if (!chord.modifiers.ctrl) return Granularity::Grapheme;
  if (kind == TextKind::Code) return Granularity::Identifier;
  return kind == TextKind::Password ? Granularity::All : Granularity::Word;
}

TextDirection direction_at(std::string_view text, std::size_t offset) {
  constexpr std::size_t examined = 4096;
  const std::string_view paragraph = text.substr(text.substr(0, offset).rfind('\n') + 1, examined);
  return first_direction(paragraph.substr(0, paragraph.find('\n')));
}

void TextInput::begin(Ui& ui, std::string_view text) {
  edit.forget_history();
  edit.fit(text);
  if (kind != TextKind::Lines) edit.select_all(text);
  reselected_ = false;
  last_activity_ = ui.now();
}

void TextInput::touch(Ui& ui) {
  last_activity_ = ui.now();
  touched_ = reselected_ = true;
}

TextSelection TextInput::described_selection(std::string_view text) {
  const bool secret = kind == TextKind::Password;
  if (secret) grapheme_ends(text, ends_);
  const auto described = [&](std::size_t offset) {
    if (!secret) return offset - std::min(offset, described_from);
    return static_cast<std::size_t>(std::ranges::upper_bound(ends_, offset) - ends_.begin()) *
           bullet_size;
  };
  return {described(edit.anchor()), described(edit.caret().offset)};
}

void TextInput::take_selecting_action(Ui& ui, TextView text) {
  const ActionEvent* asked = pending_action(ui);
  if (asked == nullptr) return;
  const auto in_text = [&](std::size_t shown) {
    if (kind != TextKind::Password) return described_from + std::min(shown, text.size());
    const std::vector<std::size_t> ends = ends_of_graphemes(text.part_at(0).text);
    const std::size_t count = std::min(shown / bullet_size, ends.size());
    return count == 0 ? 0 : ends[count - 1];
  };
  if (asked->action == Action::SetText) {
    edit.select_all(text);
  } else if (asked->action == Action::Select || asked->action == Action::ReplaceText) {
    edit.select(in_text(asked->selection.anchor), {in_text(asked->selection.caret)});
  }
  touch(ui);
}

void TextInput::take_reading_keys(Ui& ui, TextView text) {
  take_selecting_action(ui, text);
  edit.fit(text);
  offer_primary(ui, text);
  const auto chord = pending_key(ui);
  if (!chord || chord->modifiers.alt || chord->modifiers.super) return;
  if (*chord == Chord("ctrl+c") || *chord == Chord("ctrl+insert")) {
    const std::string selected = text.copy(edit.selection());
    if (!selected.empty() && kind != TextKind::Password) ui.set_clipboard(selected);
  } else if (*chord == Chord("ctrl+a")) {
    edit.select_all(text);
    reselected_ = true;
  } else if (chord->key == Key::Left || chord->key == Key::Right) {
    const bool mirrored =
        kind != TextKind::Password && kind != TextKind::Code &&
        direction_at(text.part_at(0).text, edit.caret().offset) == TextDirection::RightToLeft;
    edit.move(text, granularity_of(*chord, kind), (chord->key == Key::Right) != mirrored,
              chord->modifiers.shift);
    touch(ui);
  } else if (chord->key == Key::Home || chord->key == Key::End) {
    edit.move(text, Granularity::All, chord->key == Key::End, chord->modifiers.shift);
    touch(ui);
  } else {
    return;
  }
  take_key(ui, *chord);
}

/// What is refused altogether leaves the selection alone.
bool TextInput::insert(std::string& text, std::string_view given, const TextLimits& limits,
                       bool typed) {
  if (given.empty()) return false;
  std::string added = cleaned(given, kind);
  if (limits.filter != nullptr) added = filtered(added, *limits.filter);
  if (limits.max_length > 0) {
    added.resize(bytes_that_fit(text, edit.selection(), added, limits.max_length));
  }
  return !added.empty() && edit.replace(text, added, typed);
}

/// Returns whether the key is the editor's. Undo with nothing to undo is left to the program.
bool TextInput::take_editing_key(Ui& ui, std::string& text, Chord chord, const TextLimits& limits,
                                 bool& changed) {
  if (chord.modifiers.alt || chord.modifiers.super) return false;
  if (chord == Chord("ctrl+x") || chord == Chord("shift+delete")) {
    const std::string_view selected = edit.selection().of(text);
    if (selected.empty() || kind == TextKind::Password) return true;
    ui.set_clipboard(selected);
    changed = edit.replace(text, {}, false);
  } else if (chord == Chord("ctrl+v") || chord == Chord("shift+insert")) {
    changed = insert(text, ui.clipboard(), limits, false);
  } else if (chord == Chord("ctrl+z")) {
    return changed = edit.undo(text);
  } else if (chord == Chord("ctrl+shift+z") || chord == Chord("ctrl+y")) {
    return changed = edit.redo(text);
  } else if (chord.key == Key::Backspace || chord.key == Key::Delete) {
    changed = edit.erase(text, granularity_of(chord, kind), chord.key == Key::Delete);
  } else if (chord.key == Key::Enter && kind == TextKind::Lines && !chord.modifiers.ctrl) {
    changed = insert(text, "\n", limits, true);
  } else {
    return false;
  }
  return true;
}

bool TextInput::take_keys(Ui& ui, std::string& text, const TextLimits& limits) {
  const std::string pasted = take_paste();
  take_reading_keys(ui, text);
  bool changed = insert(text, pasted, limits, false);
  if (changed) touch(ui);
  if (const auto chord = pending_key(ui);
      chord && take_editing_key(ui, text, *chord, limits, changed)) {
    take_key(ui, *chord);
    touch(ui);
  }
  if (const ActionEvent* asked = pending_action(ui);
      asked != nullptr &&
      (asked->action == Action::SetText || asked->action == Action::ReplaceText)) {
    changed = asked->text.empty() ? edit.replace(text, {}, false)
                                  : insert(text, asked->text, limits, false);
  }
  if (const std::string_view typed = typed_text(ui); !typed.empty()) {
    changed = insert(text, typed, limits, true) || changed;
    touch(ui);
  }
  return changed;
}

void TextInput::show_menu(Ui& ui, TextView text, bool editable) {
  const bool selected = edit.anchor() != edit.caret().offset;
  menu.show(ui, {.edit = editable,
                 .copy = selected && kind != TextKind::Password,
                 .select = text.size() > 0});
}

void TextInput::point(Ui& ui, std::string_view text, TextPlace place, bool pressed, int clicks) {
  point_at_unit(ui, unit_at(text, place, clicks), place.upstream, pressed, clicks);
  edit.fit(text);
}

void TextInput::point_at_unit(Ui& ui, TextRange unit, bool upstream, bool pressed, int clicks) {
  if (pressed) pressed_ = modifiers(ui).shift ? TextRange{edit.anchor(), edit.anchor()} : unit;
  if (unit.begin < pressed_.begin) {
    edit.select(pressed_.end, {unit.begin, clicks == 1 && upstream});
  } else {
    edit.select(pressed_.begin, {std::max(unit.end, pressed_.end), clicks > 1 || upstream});
  }
  last_activity_ = ui.now();
  reselected_ = true;
}

bool TextInput::caret_lit(Ui& ui) const {
  if (!ui.window_focused() || core(ui).router.pointer_has_keys(core(ui).shown)) return false;
  const double blinks = std::floor((ui.now() - last_activity_) / blink + 1e-6);
  if (blinks >= blinks_until_rest || ui.theme().reduced_motion) return true;
  ui.wake_at(last_activity_ + blink * (blinks + 1));
  return std::fmod(blinks, 2) == 0;
}

TextInput::Shown TextInput::shown(Ui& ui, std::string_view text) {
  edit.fit(text);
  const TextRange selected = edit.selection();
  const std::string_view composed = composition(ui);
  if (composed.empty()) return {text, edit.caret(), selected, false};
  composed_.assign(text).replace(selected.begin, selected.end - selected.begin, composed);
  touched_ = true;
  const std::size_t end = selected.begin + composed.size();
  return {composed_,
          {selected.begin + core(ui).router.composition_caret(), true},
          {selected.begin, end},
          true};
}

double EdgeScroll::step(Ui& ui, bool dragging, double at, double start, double end) {
  constexpr double least_speed = 80;
  constexpr double speed_per_pixel = 16;
  constexpr Seconds interval{0.016};
  constexpr Seconds longest_step{0.1};
  const double past = at - std::max(start, std::min(at, end));
  if (!dragging || past == 0) {
    last_.reset();
    return 0;
  }
  // Not a transition, which would end: it goes on for as long as the button is down.
  ui.wake_at(ui.now() + interval);
  const Seconds elapsed = ui.now() - std::exchange(last_, ui.now()).value_or(ui.now() - interval);
  return (past * speed_per_pixel + std::copysign(least_speed, past)) *
         std::min(elapsed, longest_step).count();
}

}  // namespace zui::detail
