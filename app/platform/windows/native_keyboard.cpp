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

}  // namespace

std::optional<KeyRole> native_key_role(int scancode) {
  // GLFW sets bit 8 for the keys that come after the byte E0.
  const auto code = static_cast<UINT>(scancode);
  switch (MapVirtualKeyW(code > 0xFF ? (code & 0xFFU) | 0xE000U : code, MAPVK_VSC_TO_VK_EX)) {
    case VK_LSHIFT:
    case VK_RSHIFT: return KeyRole::Shift;
    case VK_LCONTROL:
    case VK_RCONTROL: return KeyRole::Ctrl;
    case VK_LMENU: return KeyRole::Alt;
    case VK_RMENU: return has_alt_gr() ? KeyRole::AltGr : KeyRole::Alt;
    case VK_LWIN:
    case VK_RWIN: return KeyRole::Super;
    case VK_ESCAPE: return KeyRole::Escape;
    case 0: return std::nullopt;
    default: return KeyRole::Other;
  }
}

std::optional<Modifiers> native_modifiers() {
  const bool alt_gr = is_down(VK_RMENU) && has_alt_gr();
  return Modifiers{.ctrl = is_down(alt_gr ? VK_RCONTROL : VK_CONTROL),
                   .shift = is_down(VK_SHIFT),
                   .alt = is_down(alt_gr ? VK_LMENU : VK_MENU),
                   .super = is_down(VK_LWIN) || is_down(VK_RWIN)};
}

}  // namespace zui::detail
