#include "platform/glfw/native_keyboard.hpp"

#include "platform/linux/glfw_wayland.hpp"
#include "platform/linux/keysyms.hpp"
#include "platform/linux/wayland_keyboard.hpp"

#ifdef ZUI_WITH_X11
#include <X11/XKBlib.h>
#include <X11/keysym.h>

#include "platform/linux/glfw_x11.hpp"
#endif

namespace zui::detail {
namespace {

#ifdef ZUI_WITH_X11
std::optional<XkbStateRec> keyboard_state() {
  XkbStateRec state{};
  Display* display = x11_display();
  if (display == nullptr || XkbGetState(display, XkbUseCoreKbd, &state) != Success) return {};
  return state;
}

std::uint32_t x11_symbol(int scancode, unsigned modifiers, unsigned group) {
  KeySym symbol = NoSymbol;
  XkbLookupKeySym(x11_display(), static_cast<KeyCode>(scancode),
                  XkbBuildCoreState(modifiers, group), nullptr, &symbol);
  return static_cast<std::uint32_t>(symbol);
}

// The server's state is that of now, and the event may be older. So only the locks come from it.
NativeKey x11_key(int scancode, KeyLevel level, const XkbStateRec& state) {
  unsigned modifiers = state.locked_mods;
  if (level.shift) modifiers |= ShiftMask;
  if (level.alt_gr) modifiers |= XkbKeysymToModifiers(x11_display(), XK_ISO_Level3_Shift);
  if (level.level5) modifiers |= XkbKeysymToModifiers(x11_display(), XK_ISO_Level5_Shift);
  return key_from_symbols(x11_symbol(scancode, 0, state.group),
                          x11_symbol(scancode, modifiers, state.group));
}
#endif

#ifdef ZUI_WITH_WAYLAND
/// One serves every window.
std::weak_ptr<WaylandKeyboard>& wayland_keyboard() {
  static std::weak_ptr<WaylandKeyboard> shared;
  return shared;
}
#endif

}  // namespace

std::shared_ptr<void> watch_layout() {
#ifdef ZUI_WITH_WAYLAND
  if (wl_display* display = wayland_display()) {
    std::shared_ptr<WaylandKeyboard> keyboard = wayland_keyboard().lock();
    if (!keyboard) wayland_keyboard() = keyboard = std::make_shared<WaylandKeyboard>(display);
    return keyboard;
  }
#endif
  return nullptr;
}

std::optional<NativeKey> native_key([[maybe_unused]] int scancode,
                                    [[maybe_unused]] KeyLevel level) {
#ifdef ZUI_WITH_X11
  if (const auto state = keyboard_state()) return x11_key(scancode, level, *state);
#endif
#ifdef ZUI_WITH_WAYLAND
  if (const auto keyboard = wayland_keyboard().lock();
      keyboard && keyboard->plain_symbol(scancode) != 0) {
    return key_from_symbols(keyboard->plain_symbol(scancode), keyboard->symbol(scancode));
  }
#endif
  return std::nullopt;
}

std::uint32_t native_keysym([[maybe_unused]] int scancode) {
#ifdef ZUI_WITH_X11
  if (const auto state = keyboard_state()) return x11_symbol(scancode, state->mods, state->group);
#endif
#ifdef ZUI_WITH_WAYLAND
  if (const auto keyboard = wayland_keyboard().lock()) return keyboard->symbol(scancode);
#endif
  return 0;
}

std::uint32_t native_key_code(int scancode) {
  return static_cast<std::uint32_t>(wayland_display() != nullptr ? scancode + 8 : scancode);
}

std::optional<Modifiers> native_modifiers() {
#ifdef ZUI_WITH_X11
  if (const auto state = keyboard_state()) {
    const unsigned mask = state->mods;
    return Modifiers{.ctrl = (mask & ControlMask) != 0,
                     .shift = (mask & ShiftMask) != 0,
                     .alt = (mask & Mod1Mask) != 0,
                     .super = (mask & Mod4Mask) != 0};
  }
#endif
  return std::nullopt;
}

}  // namespace zui::detail
