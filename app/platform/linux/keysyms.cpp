#include "platform/linux/keysyms.hpp"

#if defined(ZUI_WITH_X11) || defined(ZUI_WITH_WAYLAND)

#ifdef ZUI_WITH_X11
#include <X11/keysym.h>
#define ZUI_SYMBOL(name) XK_##name
#else
#include <xkbcommon/xkbcommon-keysyms.h>
#define ZUI_SYMBOL(name) XKB_KEY_##name
#endif

namespace zui::detail {
namespace {

KeyRole role_of(std::uint32_t symbol) {
  switch (symbol) {
    case ZUI_SYMBOL(Shift_L):
    case ZUI_SYMBOL(Shift_R): return KeyRole::Shift;
    case ZUI_SYMBOL(Control_L):
    case ZUI_SYMBOL(Control_R): return KeyRole::Ctrl;
    case ZUI_SYMBOL(Alt_L):
    case ZUI_SYMBOL(Alt_R): return KeyRole::Alt;
    case ZUI_SYMBOL(Super_L):
    case ZUI_SYMBOL(Super_R): return KeyRole::Super;
    case ZUI_SYMBOL(ISO_Level3_Shift):
    case ZUI_SYMBOL(Mode_switch): return KeyRole::AltGr;
    case ZUI_SYMBOL(ISO_Level5_Shift): return KeyRole::Level5;
    default: return KeyRole::Other;
  }
}

Key key_of(std::uint32_t symbol) {
  // These are numbered as their ASCII characters, and the keypad's as those plus 0xFF80.
  if (symbol >= ZUI_SYMBOL(KP_Multiply) && symbol <= ZUI_SYMBOL(KP_9)) symbol -= 0xFF80;
  if (symbol == '+') return Key::Plus;
  if (symbol > ' ' && symbol <= '`' && (symbol < 'A' || symbol > 'Z')) {
    const auto character = static_cast<char>(symbol);
    return parse_key({&character, 1}).value_or(Key::None);
  }
  if (symbol >= ZUI_SYMBOL(F1) && symbol <= ZUI_SYMBOL(F12)) {
    return static_cast<Key>(static_cast<std::uint32_t>(Key::F1) + symbol - ZUI_SYMBOL(F1));
  }
  switch (symbol) {
    case ZUI_SYMBOL(dead_grave): return Key::Grave;
    case ZUI_SYMBOL(space): return Key::Space;
    case ZUI_SYMBOL(Escape): return Key::Escape;
    case ZUI_SYMBOL(Return):
    case ZUI_SYMBOL(KP_Enter): return Key::Enter;
    case ZUI_SYMBOL(Tab):
    case ZUI_SYMBOL(ISO_Left_Tab): return Key::Tab;
    case ZUI_SYMBOL(BackSpace): return Key::Backspace;
    case ZUI_SYMBOL(Delete): return Key::Delete;
    case ZUI_SYMBOL(Insert): return Key::Insert;
    case ZUI_SYMBOL(Menu): return Key::Menu;
    case ZUI_SYMBOL(Left): return Key::Left;
    case ZUI_SYMBOL(Right): return Key::Right;
    case ZUI_SYMBOL(Up): return Key::Up;
    case ZUI_SYMBOL(Down): return Key::Down;
    case ZUI_SYMBOL(Home): return Key::Home;
    case ZUI_SYMBOL(End): return Key::End;
    case ZUI_SYMBOL(Page_Up): return Key::PageUp;
    case ZUI_SYMBOL(Page_Down): return Key::PageDown;
    default: return Key::None;
  }
}

}  // namespace

NativeKey key_from_symbols(std::uint32_t plain, std::uint32_t shifted) {
  return {role_of(plain), key_of(shifted)};
}

}  // namespace zui::detail

#endif
