#include "platform/glfw/native_keyboard.hpp"

#include "os/windows.hpp"

namespace zui::detail {
namespace {

/// Whether the layout types anything with Ctrl and Alt, which is what its right Alt key then is.
bool has_alt_gr() {
  constexpr unsigned ctrl_alt = 0x600;
  const auto needs_it = [](wchar_t character) {
    const SHORT key = VkKeyScanW(character);
    return key != -1 && (static_cast<unsigned>(key) & ctrl_alt) == ctrl_alt;
  };
  for (wchar_t character = L'!'; character < 0x500; ++character) {
    if (needs_it(character)) return true;
  }
  return needs_it(L'\u20AC');
}

bool is_down(int key) { return GetKeyState(key) < 0; }

KeyRole role_of(UINT key) {
  switch (key) {
    case VK_LSHIFT:
    case VK_RSHIFT: return KeyRole::Shift;
    case VK_LCONTROL:
    case VK_RCONTROL: return KeyRole::Ctrl;
    case VK_LMENU: return KeyRole::Alt;
    case VK_RMENU: return has_alt_gr() ? KeyRole::AltGr : KeyRole::Alt;
    case VK_LWIN:
    case VK_RWIN: return KeyRole::Super;
    default: return KeyRole::Other;
  }
}

// ToUnicode would use up a dead key, so this asks where each character is.
Key symbol_of(UINT key, KeyLevel level) {
  const UINT chord = key | (level.shift ? 0x100U : 0U) | (level.alt_gr ? 0x600U : 0U);
  for (const char character : std::string_view("0123456789-=+,./\\;'`[]")) {
    if (static_cast<UINT>(VkKeyScanW(static_cast<wchar_t>(character))) != chord) continue;
    return character == '+' ? Key::Plus : parse_key({&character, 1}).value_or(Key::None);
  }
  return Key::None;
}

Key key_of(UINT key, KeyLevel level) {
  if (key >= VK_F1 && key <= VK_F12) {
    return static_cast<Key>(static_cast<UINT>(Key::F1) + key - VK_F1);
  }
  switch (key) {
    case VK_SPACE: return Key::Space;
    case VK_ESCAPE: return Key::Escape;
    case VK_RETURN: return Key::Enter;
    case VK_TAB: return Key::Tab;
    case VK_BACK: return Key::Backspace;
    case VK_DELETE: return Key::Delete;
    case VK_INSERT: return Key::Insert;
    case VK_APPS: return Key::Menu;
    case VK_LEFT: return Key::Left;
    case VK_RIGHT: return Key::Right;
    case VK_UP: return Key::Up;
    case VK_DOWN: return Key::Down;
    case VK_HOME: return Key::Home;
    case VK_END: return Key::End;
    case VK_PRIOR: return Key::PageUp;
    case VK_NEXT: return Key::PageDown;
    default: return symbol_of(key, level);
  }
}

}  // namespace

std::shared_ptr<void> watch_layout() { return nullptr; }

std::optional<NativeKey> native_key(int scancode, KeyLevel level) {
  // GLFW sets bit 8 for the keys that come after the byte E0.
  const auto code = static_cast<UINT>(scancode);
  const UINT key =
      MapVirtualKeyW(code > 0xFF ? (code & 0xFFU) | 0xE000U : code, MAPVK_VSC_TO_VK_EX);
  if (key == 0) return std::nullopt;
  return NativeKey{role_of(key), key_of(key, level)};
}

std::uint32_t native_keysym(int /*scancode*/) { return 0; }

std::uint32_t native_key_code(int /*scancode*/) { return 0; }

std::optional<Modifiers> native_modifiers() {
  const bool alt_gr = is_down(VK_RMENU) && has_alt_gr();
  return Modifiers{.ctrl = is_down(alt_gr ? VK_RCONTROL : VK_CONTROL),
                   .shift = is_down(VK_SHIFT),
                   .alt = is_down(alt_gr ? VK_LMENU : VK_MENU),
                   .super = is_down(VK_LWIN) || is_down(VK_RWIN)};
}

}  // namespace zui::detail
