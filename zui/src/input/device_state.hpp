#pragma once

#include <bitset>
#include <optional>

#include <zui/ui/events.hpp>

namespace zui::detail {

/// The pointer, its buttons and the modifier keys, as some sequence of events leaves them.
struct DeviceState {
  /// Nothing while it is outside the window.
  std::optional<Vec2d> pointer{};
  std::bitset<3> buttons{};
  Modifiers modifiers{};

  void apply(const Event& event);
};

/// The key by its label, or by its place where the layout gives it no label.
inline Key logical_key(const KeyEvent& event) {
  return event.key != Key::None ? event.key : event.physical;
}

/// The member of `modifiers` for `key`, or null if it is no modifier.
bool* modifier_of(Modifiers& modifiers, Key key);

}  // namespace zui::detail
