#include <cmath>

#include <zui/testing/detail/recorder.hpp>
#include <zui/testing/script.hpp>
#include <zui/ui/context.hpp>

#include "words.hpp"

namespace zui::testing {
namespace {

using detail::in_quotes;
using detail::spell;

Key logical(const KeyEvent& event) { return event.key != Key::None ? event.key : event.physical; }

/// The command for an event, or none.
struct CommandForEvent {
  std::string operator()(const PointerMoveEvent& move) const {
    return "move " + spell(move.position);
  }
  std::string operator()(const PointerLeaveEvent& /*left*/) const { return "leave"; }
  std::string operator()(const ButtonEvent& event) const {
    const std::string verb = event.down ? "press" : "release";
    return event.button == PointerButton::Left ? verb : (verb + ' ').append(spell(event.button));
  }
  std::string operator()(const WheelEvent& wheel) const { return "wheel " + spell(wheel.notches); }
  std::string operator()(const KeyEvent& event) const {
    const Key key = logical(event);
    if (key == Key::None) return {};
    const bool moved = event.physical != Key::None && event.physical != key;
    return (event.down ? "keydown " : "keyup ") + spell(Chord(key)) +
           (moved ? " at " + spell(Chord(event.physical)) : "");
  }
  std::string operator()(const TextEvent& event) const { return "type " + in_quotes(event.text); }
  std::string operator()(const CompositionEvent& event) const {
    return "compose " + in_quotes(event.text);
  }
  std::string operator()(const WindowFocusEvent& event) const {
    return event.focused ? "focus" : "blur";
  }
  std::string operator()(const FileDropEvent& drop) const {
    std::string line;
    for (const std::string& path : drop.paths)
      line += (line.empty() ? "drop " : " ") + in_quotes(path);
    return line;
  }
  std::string operator()(const ActionEvent& /*action*/) const { return {}; }
};

void follow(Modifiers& held, const KeyEvent& event) {
  switch (logical(event)) {
    case Key::Ctrl: held.ctrl = event.down; break;
    case Key::Shift: held.shift = event.down; break;
    case Key::Alt: held.alt = event.down; break;
    case Key::Super: held.super = event.down; break;
    default: break;
  }
}

}  // namespace

void ScriptRecorder::record(const Event& event) {
  const auto* held_key = held_back_ ? std::get_if<KeyEvent>(&held_back_->what) : nullptr;
  const auto* text = std::get_if<TextEvent>(&event.what);
  if (held_key && text && text->text == key_text({logical(*held_key), modifiers_})) {
    // `keydown` types this by itself.
    write(CommandForEvent()(*held_key), held_back_->time);
    held_back_.reset();
    return;
  }

  // A mouse reports far more often than a script's 16 ms allow. Only a drag needs every point.
  const bool hovers = buttons_down_ == 0 && std::holds_alternative<PointerMoveEvent>(event.what);
  if (hovers && held_back_ && !held_key && event.time - held_back_->time < Driver::tick * 0.9) {
    held_back_->what = event.what;
    return;
  }
  flush();

  const auto* key = std::get_if<KeyEvent>(&event.what);
  if (key != nullptr) follow(modifiers_, *key);
  if (const auto* button = std::get_if<ButtonEvent>(&event.what)) {
    buttons_down_ = std::max(0, buttons_down_ + (button->down ? 1 : -1));
  }
  if (const auto* focus = std::get_if<WindowFocusEvent>(&event.what); focus && !focus->focused) {
    modifiers_ = {};
    buttons_down_ = 0;
  }
  if (hovers || (key && key->down && !key_text({logical(*key), modifiers_}).empty())) {
    held_back_ = event;
  } else {
    write(std::visit(CommandForEvent(), event.what), event.time);
  }
}

bool ScriptRecorder::is_secret(const Event& event) {
  if (const auto* key = std::get_if<KeyEvent>(&event.what)) {
    const bool was_secret = std::erase(secret_keys_, logical(*key)) > 0;
    if (!key->down) return was_secret;
    // Ctrl with Alt is how some systems report AltGr.
    const bool shortcut = modifiers_.ctrl && !modifiers_.alt;
    if (!secret_ || shortcut || key_text(logical(*key)).empty()) return false;
    secret_keys_.push_back(logical(*key));
    return true;
  }
  return secret_ && (std::holds_alternative<TextEvent>(event.what) ||
                     std::holds_alternative<CompositionEvent>(event.what));
}

void ScriptRecorder::release(const FrameOutput& output) {
  secret_ = secret_ || output.typing_secret;
  if (output.input_waiting) return;
  for (const Event& event : unjudged_) {
    if (!is_secret(event)) record(event);
  }
  unjudged_.clear();
  secret_ = false;
}

void ScriptRecorder::record(const Display& display, Seconds time) {
  if (display == display_) return;
  flush();
  // A size must fit at the scale of the moment, so whichever shrinks the picture goes first.
  const std::string scale = "scale " + spell(display.scale);
  const bool scale_first = !display_ || display.scale < display_->scale;
  if (scale_first) write(scale, time);
  if (!display_ || display.size != display_->size) write("resize " + spell(display.size), time);
  if (!scale_first && display.scale != display_->scale) write(scale, time);
  display_ = display;
}

void ScriptRecorder::flush() {
  const std::optional<Event> event = std::exchange(held_back_, std::nullopt);
  if (!event) return;
  const bool silent = std::holds_alternative<KeyEvent>(event->what);
  write(std::visit(CommandForEvent(), event->what) + (silent ? " silent" : ""), event->time);
}

void ScriptRecorder::finish(Seconds time) {
  flush();
  write_wait(time);
}

void ScriptRecorder::write(std::string_view command, Seconds time) {
  if (command.empty()) return;
  write_wait(time - Driver::tick);
  output_(command);
  last_time_ = time;
}

// Like any command, `wait` takes a tick besides.
void ScriptRecorder::write_wait(Seconds until) {
  const long long gap = std::llround((until - last_time_ - Driver::tick).count() * 1000);
  if (gap > 0) output_("wait " + std::to_string(gap));
}

}  // namespace zui::testing
