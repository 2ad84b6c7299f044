#include "platform/linux/key_queue.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <GLFW/glfw3.h>

#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/unicode.hpp>

#include "platform/glfw/native_keyboard.hpp"
#include "platform/glfw/window_system.hpp"

namespace zui::detail {
namespace {

// From X11's keysymdef.h and X.h.
constexpr std::uint32_t first_function_keysym = 0xFF00;
constexpr std::uint32_t last_function_keysym = 0xFFFF;
constexpr std::uint32_t compose_keysym = 0xFF20;
constexpr std::uint32_t left_tab_keysym = 0xFE20;
constexpr std::uint32_t unicode_keysyms = 0x1000000;
constexpr std::uint32_t shortcut_mask = 4 | 8 | 64;

std::uint32_t modifier_mask(int mods) {
  constexpr std::array by_bit{GLFW_MOD_SHIFT, GLFW_MOD_CAPS_LOCK, GLFW_MOD_CONTROL,
                              GLFW_MOD_ALT,   GLFW_MOD_NUM_LOCK,  0,
                              GLFW_MOD_SUPER};
  std::uint32_t mask = 0;
  for (std::size_t bit = 0; bit < by_bit.size(); ++bit) {
    if ((mods & by_bit.at(bit)) != 0) mask |= 1U << bit;
  }
  return mask;
}

bool is_ordinary_key(const Event& event) {
  const auto* key = std::get_if<KeyEvent>(&event.what);
  constexpr std::array modifiers{Key::Shift, Key::Ctrl, Key::Alt, Key::Super};
  return key != nullptr && std::ranges::count(modifiers, key->key) == 0;
}

}  // namespace

void KeyQueue::append(std::vector<Event> events) {
  for (Event& event : events) {
    if (unnamed_ && std::holds_alternative<TextEvent>(event.what)) {
      strokes.back().events.push_back(std::move(event));
      continue;
    }
    name_last_key();
    strokes.push_back({.events = {std::move(event)}});
  }
}

void KeyQueue::add(std::vector<Event> events) {
  append(std::move(events));
  name_last_key();
}

void KeyQueue::add_key(std::vector<Event> events, int scancode, bool down, int mods) {
  const auto code = static_cast<std::uint32_t>(on_x11() ? scancode - 8 : scancode);
  Stroke stroke{IbusKey{.code = code, .state = modifier_mask(mods)}};
  if (!events.empty() && is_ordinary_key(events.back())) {
    stroke.events.push_back(std::move(events.back()));
    events.pop_back();
  }
  add(std::move(events));
  const auto press = std::ranges::find(held_, stroke.key->code, &IbusKey::code);
  if (down) {
    stroke.key->keysym = native_keysym(scancode);
  } else {
    stroke.key->keysym = press != held_.end() ? press->keysym : 0;
    stroke.key->state |= IbusKey::released;
  }
  if (press != held_.end()) held_.erase(press);
  strokes.push_back(std::move(stroke));
  unnamed_ = down;
}

// A key goes by the character that it typed. So dead keys and Compose stay GLFW's business, and an
// engine sees only their result.
void KeyQueue::name_last_key() {
  if (!std::exchange(unnamed_, false)) return;
  IbusKey& key = *strokes.back().key;
  std::string typed;
  for (const Event& event : strokes.back().events) {
    if (const auto* text = std::get_if<TextEvent>(&event.what)) typed += text->text;
  }
  if (!typed.empty()) {
    std::size_t end = 0;
    const char32_t code = decode_utf8(typed, end);
    key.keysym = end < typed.size() ? 0 : code < 0x100 ? code : unicode_keysyms + code;
  } else if ((key.state & shortcut_mask) == 0 && key.keysym != left_tab_keysym &&
             (key.keysym < first_function_keysym || key.keysym > last_function_keysym ||
              key.keysym == compose_keysym)) {
    key.keysym = 0;
  }
  held_.push_back(key);
}

std::vector<Event> events_for(IbusKey key) {
  using Named = std::pair<std::uint32_t, Key>;
  constexpr std::array named{
      Named{0xFF08, Key::Backspace}, Named{0xFF09, Key::Tab},   Named{0xFF0D, Key::Enter},
      Named{0xFF1B, Key::Escape},    Named{0xFF50, Key::Home},  Named{0xFF51, Key::Left},
      Named{0xFF52, Key::Up},        Named{0xFF53, Key::Right}, Named{0xFF54, Key::Down},
      Named{0xFF57, Key::End},       Named{0xFFFF, Key::Delete}};
  if (const auto found = std::ranges::find(named, key.keysym, &Named::first);
      found != named.end()) {
    return {{.what = KeyEvent{.key = found->second}},
            {.what = KeyEvent{.key = found->second, .down = false}}};
  }
  const bool unicode = key.keysym >= unicode_keysyms && key.keysym <= unicode_keysyms + 0x10FFFF;
  if ((key.state & shortcut_mask) != 0 || (!unicode && key.keysym >= 0x100)) return {};
  return {{.what = TextEvent{to_utf8(key.keysym % unicode_keysyms)}}};
}

}  // namespace zui::detail
