#include "platform/glfw/native_keyboard.hpp"

#ifdef ZUI_WITH_X11

#include <X11/XKBlib.h>
#include <X11/keysym.h>

#include "platform/linux/glfw_x11.hpp"

namespace zui::detail {
namespace {

std::optional<XkbStateRec> keyboard_state() {
  XkbStateRec state{};
  Display* display = x11_display();
  if (display == nullptr || XkbGetState(display, XkbUseCoreKbd, &state) != Success) return {};
  return state;
}

}  // namespace

std::optional<KeyRole> native_key_role(int scancode) {
  const std::optional<XkbStateRec> state = keyboard_state();
  if (!state) return std::nullopt;
  const auto code = static_cast<KeyCode>(scancode);
  KeySym symbol = XkbKeycodeToKeysym(x11_display(), code, state->group, 0);
  // A key that is alike in every layout is defined only in the first.
  if (symbol == NoSymbol) symbol = XkbKeycodeToKeysym(x11_display(), code, 0, 0);
  switch (symbol) {
    case XK_Shift_L:
    case XK_Shift_R: return KeyRole::Shift;
    case XK_Control_L:
    case XK_Control_R: return KeyRole::Ctrl;
    case XK_Alt_L:
    case XK_Alt_R: return KeyRole::Alt;
    case XK_Super_L:
    case XK_Super_R: return KeyRole::Super;
    case XK_ISO_Level3_Shift:
    case XK_Mode_switch: return KeyRole::AltGr;
    case XK_Escape: return KeyRole::Escape;
    default: return KeyRole::Other;
  }
}

std::optional<Modifiers> native_modifiers() {
  const std::optional<XkbStateRec> state = keyboard_state();
  if (!state) return std::nullopt;
  const unsigned mask = state->mods;
  return Modifiers{.ctrl = (mask & ControlMask) != 0,
                   .shift = (mask & ShiftMask) != 0,
                   .alt = (mask & Mod1Mask) != 0,
                   .super = (mask & Mod4Mask) != 0};
}

}  // namespace zui::detail

#else

namespace zui::detail {

std::optional<KeyRole> native_key_role(int /*scancode*/) { return std::nullopt; }
std::optional<Modifiers> native_modifiers() { return std::nullopt; }

}  // namespace zui::detail

#endif
