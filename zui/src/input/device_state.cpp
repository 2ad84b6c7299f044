#include "input/device_state.hpp"

#include <cmath>

namespace zui::detail {

bool* modifier_of(Modifiers& modifiers, Key key) {
  switch (key) {
    case Key::Shift: return &modifiers.shift;
    case Key::Ctrl: return &modifiers.ctrl;
    case Key::Alt: return &modifiers.alt;
    case Key::Super: return &modifiers.super;
    default: return nullptr;
  }
}

void DeviceState::apply(const Event& event) {
  if (const auto* move = std::get_if<PointerMoveEvent>(&event.what)) {
    if (std::isfinite(move->position.x) && std::isfinite(move->position.y)) {
      pointer = move->position;
    }
  } else if (const auto* button = std::get_if<ButtonEvent>(&event.what)) {
    buttons.set(static_cast<std::size_t>(button->button), button->down);
  } else if (const auto* key = std::get_if<KeyEvent>(&event.what)) {
    if (bool* held = modifier_of(modifiers, logical_key(*key))) *held = key->down;
  } else if (std::holds_alternative<PointerLeaveEvent>(event.what)) {
    pointer.reset();
  } else if (const auto* focus = std::get_if<WindowFocusEvent>(&event.what)) {
    if (focus->focused) return;
    buttons.reset();
    modifiers = {};
  }
}

}  // namespace zui::detail
