#include "platform/glfw/keyboard.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <GLFW/glfw3.h>

#include <zui/fonts/detail/decode_utf8.hpp>

namespace zui::detail {
namespace {

struct ModifierKey {
  KeyRole role;
  Key key;
  bool Modifiers::* flag;
};

constexpr std::array modifier_keys{ModifierKey{KeyRole::Shift, Key::Shift, &Modifiers::shift},
                                   ModifierKey{KeyRole::Ctrl, Key::Ctrl, &Modifiers::ctrl},
                                   ModifierKey{KeyRole::Alt, Key::Alt, &Modifiers::alt},
                                   ModifierKey{KeyRole::Super, Key::Super, &Modifiers::super}};

Key offset(Key first, int by) { return static_cast<Key>(static_cast<int>(first) + by); }

bool prints(int key) { return key > GLFW_KEY_SPACE && key <= GLFW_KEY_WORLD_2; }

bool on_keypad(int key) { return key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_EQUAL; }

bool is_function(Key key) { return key >= Key::F1 && key <= Key::PageDown; }

Key keypad_key(int key, bool numbers) {
  if (key == GLFW_KEY_KP_DECIMAL) return numbers ? Key::Period : Key::Delete;
  constexpr std::array moves{Key::Insert, Key::End,   Key::Down, Key::PageDown, Key::Left,
                             Key::None,   Key::Right, Key::Home, Key::Up,       Key::PageUp};
  const int digit = key - GLFW_KEY_KP_0;
  return numbers ? offset(Key::Digit0, digit) : moves[static_cast<std::size_t>(digit)];
}

Key physical_key(int key, int mods) {
  // GLFW numbers the printing keys of a US keyboard by their ASCII characters.
  if (key > GLFW_KEY_SPACE && key <= GLFW_KEY_GRAVE_ACCENT) {
    const auto character = static_cast<char>(key);
    return parse_key({&character, 1}).value_or(Key::None);
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return offset(Key::F1, key - GLFW_KEY_F1);
  if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_DECIMAL) {
    return keypad_key(key, (mods & GLFW_MOD_NUM_LOCK) != 0);
  }
  switch (key) {
    case GLFW_KEY_SPACE: return Key::Space;
    case GLFW_KEY_ESCAPE: return Key::Escape;
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return Key::Enter;
    case GLFW_KEY_TAB: return Key::Tab;
    case GLFW_KEY_BACKSPACE: return Key::Backspace;
    case GLFW_KEY_DELETE: return Key::Delete;
    case GLFW_KEY_INSERT: return Key::Insert;
    case GLFW_KEY_MENU: return Key::Menu;
    case GLFW_KEY_LEFT: return Key::Left;
    case GLFW_KEY_RIGHT: return Key::Right;
    case GLFW_KEY_UP: return Key::Up;
    case GLFW_KEY_DOWN: return Key::Down;
    case GLFW_KEY_HOME: return Key::Home;
    case GLFW_KEY_END: return Key::End;
    case GLFW_KEY_PAGE_UP: return Key::PageUp;
    case GLFW_KEY_PAGE_DOWN: return Key::PageDown;
    case GLFW_KEY_KP_ADD: return Key::Plus;
    case GLFW_KEY_KP_SUBTRACT: return Key::Minus;
    case GLFW_KEY_KP_DIVIDE: return Key::Slash;
    case GLFW_KEY_KP_EQUAL: return Key::Equals;
    default: return Key::None;
  }
}

/// None where the label is no Key. The top row stays digits even where they need Shift.
Key labelled_key(int key, int scancode) {
  if (!prints(key) || (key >= GLFW_KEY_0 && key <= GLFW_KEY_9)) return Key::None;
  const char* label = glfwGetKeyName(key, scancode);
  if (label == nullptr) return Key::None;
  return std::string_view(label) == "+" ? Key::Plus : parse_key(label).value_or(Key::None);
}

/// The key's label if it is beyond ASCII, or else zero.
char32_t foreign_label(int key, int scancode) {
  const char* label = prints(key) ? glfwGetKeyName(key, scancode) : nullptr;
  if (label == nullptr || static_cast<unsigned char>(*label) < 0x80) return 0;
  std::size_t length = 0;
  return decode_utf8(label, length);
}

// The right Alt key may be AltGr, so it counts as Alt only once an event's modifiers say so.
KeyRole usual_role(int key) {
  switch (key) {
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return KeyRole::Shift;
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return KeyRole::Ctrl;
    case GLFW_KEY_LEFT_ALT: return KeyRole::Alt;
    case GLFW_KEY_RIGHT_ALT: return KeyRole::AltGr;
    case GLFW_KEY_LEFT_SUPER:
    case GLFW_KEY_RIGHT_SUPER: return KeyRole::Super;
    default: return KeyRole::Other;
  }
}

}  // namespace

Modifiers modifiers_from(int mods) {
  return {.ctrl = (mods & GLFW_MOD_CONTROL) != 0,
          .shift = (mods & GLFW_MOD_SHIFT) != 0,
          .alt = (mods & GLFW_MOD_ALT) != 0,
          .super = (mods & GLFW_MOD_SUPER) != 0};
}

void Keyboard::on_key(int key, int scancode, int action, int mods, std::vector<Input>& out) {
#ifdef _WIN32
  // Windows reports AltGr as Ctrl and Alt.
  if (holds(KeyRole::AltGr) && !holds(KeyRole::Ctrl)) mods &= ~GLFW_MOD_CONTROL;
  if (holds(KeyRole::AltGr) && !holds(KeyRole::Alt)) mods &= ~GLFW_MOD_ALT;
#endif
  const auto known = std::ranges::find(held_, scancode, &HeldKey::scancode);
  const bool was_down = known != held_.end();
  const bool down = action != GLFW_RELEASE;
  HeldKey held = was_down ? *known : identify(key, scancode, mods);
  if (was_down && !down) held_.erase(known);
  if (!was_down && down) held_.push_back(held);

  const auto modifier = std::ranges::find(modifier_keys, held.role, &ModifierKey::role);
  if (modifier != modifier_keys.end()) {
    // Systems differ on whether `mods` is from before or after a modifier's own event.
    Modifiers now = modifiers_;
    now.*modifier->flag = holds(held.role);
    return set_modifiers(now, out);
  }
  if (held.role != KeyRole::Other || (!down && !was_down)) return;
  if (down) set_modifiers(modifiers_from(mods), out);
  held.event.down = down;
  held.event.repeat = action == GLFW_REPEAT;
  out.emplace_back(held.event);
}

void Keyboard::set_modifiers(Modifiers now, std::vector<Input>& out) {
  for (const ModifierKey& modifier : modifier_keys) {
    const bool down = now.*modifier.flag;
    if (std::exchange(modifiers_.*modifier.flag, down) == down) continue;
    if (!down)
      std::erase_if(held_, [&](const HeldKey& held) { return held.role == modifier.role; });
    out.emplace_back(KeyEvent{.key = modifier.key, .down = down});
  }
}

Keyboard::HeldKey Keyboard::identify(int key, int scancode, int mods) const {
  const KeyLevel level{.shift = (mods & GLFW_MOD_SHIFT) != 0,
                       .alt_gr = holds(KeyRole::AltGr) && (mods & GLFW_MOD_ALT) == 0,
                       .level5 = holds(KeyRole::Level5)};
  const std::optional<NativeKey> native =
      on_keypad(key) ? std::nullopt : native_key(scancode, level);
  const auto [role, meant] = native.value_or(NativeKey{usual_role(key)});
  if (role != KeyRole::Other) return {scancode, role};
  // Whatever its place, as for Caps Lock made a Backspace, or Escape made a Caps Lock.
  if (is_function(meant) || (native && !prints(key) && key != GLFW_KEY_SPACE)) {
    return {scancode, role, {.key = meant}};
  }
  // On a further layer a key is only what it types: AltGr+Q is an @, and no Q.
  if (prints(key) && (level.alt_gr || level.level5)) {
    return {scancode, role, {.key = meant, .symbol = level.shift ? meant : Key::None}};
  }
  KeyEvent event{.key = labelled_key(key, scancode), .physical = physical_key(key, mods)};
  if (level.shift || meant != (event.key != Key::None ? event.key : event.physical)) {
    event.symbol = meant;
  }
  if (event.symbol == Key::None) event.letter = foreign_label(key, scancode);
  return {scancode, role, event};
}

bool Keyboard::holds(KeyRole role) const {
  return std::ranges::find(held_, role, &HeldKey::role) != held_.end();
}

}  // namespace zui::detail
