#include <algorithm>
#include <cmath>

#include <zui/fonts/unicode.hpp>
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
    const std::string meaning = event.letter != 0           ? to_utf8(event.letter)
                                : event.symbol != Key::None ? spell(Chord(event.symbol))
                                                            : "";
    return (event.down ? "keydown " : "keyup ") + spell(Chord(key)) +
           (moved ? " at " + spell(Chord(event.physical)) : "") +
           (event.down && !meaning.empty() ? " as " + meaning : "");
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
  std::string operator()(const WindowCloseEvent& /*request*/) const { return "close"; }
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

bool ScriptRecorder::address(Id window, Seconds time) {
  if (window == addressed_) return true;
  const auto known = std::ranges::find(windows_, window, &Known::id);
  if (known == windows_.end()) return false;
  flush();
  // The main window's title often names a file, which a replay may not have.
  const bool by_title =
      window != Id::None && std::ranges::count(windows_, known->title, &Known::title) == 1;
  write("window " +
            (by_title ? in_quotes(known->title) : '@' + std::to_string(known - windows_.begin())),
        time);
  addressed_ = window;
  return true;
}

void ScriptRecorder::record(const Event& event) {
  if (!address(event.window, event.time)) return;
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
  for (const WindowOutput& window : output.windows) {
    if (std::ranges::count(windows_, window.id, &Known::id) == 0)
      windows_.push_back({window.id, window.title});
  }
  if (output.input_waiting) return;
  for (const Event& event : unjudged_) {
    if (!is_secret(event)) record(event);
  }
  unjudged_.clear();
  secret_ = false;
  follow_windows(output.windows);
}

void ScriptRecorder::follow_windows(std::span<const WindowOutput> open) {
  for (auto known = windows_.begin() + 1; known != windows_.end();) {
    const auto window = std::ranges::find(open, known->id, &WindowOutput::id);
    if (window != open.end()) {
      (known++)->title = window->title;
      continue;
    }
    if (known->id == addressed_) {
      // The key that closed it may be held back. A replay then falls back to the main window.
      flush();
      addressed_ = Id::None;
    }
    known = windows_.erase(known);
  }
}

void ScriptRecorder::record(std::span<const SimulatedWindow> windows, Seconds time) {
  // Any other window may owe its state to events that are still held.
  if (!unjudged_.empty()) return record(windows_.front(), windows.front().display, time);
  for (const SimulatedWindow& window : windows) {
    const auto found = std::ranges::find(windows_, window.id, &Known::id);
    if (found == windows_.end()) continue;
    Known& known = *found;
    const bool is_new = !known.display && window.id != Id::None;
    record(known, window.display, time);
    if (windows.size() == 1 || (!is_new && known.position == window.position)) continue;
    known.position = window.position;
    address(window.id, time);
    flush();
    write("position " + (window.position ? spell(window.position->as<double>()) : "unknown"), time);
  }
}

void ScriptRecorder::record(Known& known, const Display& display, Seconds time) {
  const std::optional<Display> before = std::exchange(known.display, display);
  if (display == before) return;
  address(known.id, time);
  flush();
  // A size must fit at the scale of the moment, so whichever shrinks the picture goes first.
  const std::string scale = "scale " + spell(display.scale);
  const bool scale_first = !before || display.scale < before->scale;
  if (scale_first) write(scale, time);
  if (!before || display.size != before->size) write("resize " + spell(display.size), time);
  if (!scale_first && display.scale != before->scale) write(scale, time);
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
