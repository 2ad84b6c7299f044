#pragma once

#include <optional>

#include <zui/base/rect.hpp>

namespace zui {

/// The size and position of an OS window.
struct WindowPlacement {
  Vec2 size{480, 360};  ///< The size of the content, in logical pixels.
  /// The content's top left corner on the desktop, in physical pixels. Default: the system chooses.
  /// Wayland neither reports nor takes a position.
  std::optional<PixelVec> position{};
  /// The window is maximised. `size` and `position` are then those that it returns to.
  bool maximized = false;

  friend bool operator==(const WindowPlacement&, const WindowPlacement&) = default;
};

}  // namespace zui
