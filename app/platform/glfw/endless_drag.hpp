#pragma once

#include <optional>
#include <vector>

#include "platform/glfw/monitors.hpp"

namespace zui::detail {

/// Keeps a drag going past the screen's edge. A pointer that gets there is hidden and sent to the
/// monitor's middle. Wayland cannot move a pointer, so there it is locked from the start. Positions
/// are in GLFW's units, from the window's corner.
class EndlessDrag {
 public:
  EndlessDrag(GLFWwindow* window, Vec2d pressed_at, Vec2d pointer);
  EndlessDrag(const EndlessDrag&) = delete;
  EndlessDrag& operator=(const EndlessDrag&) = delete;
  /// Shows a hidden pointer again, at rest_position().
  ~EndlessDrag();

  /// Takes a position that GLFW reports, and returns where it would be on an endless screen.
  Vec2d follow(Vec2d reported);
  /// Nothing while the pointer is where the user put it.
  std::optional<Vec2d> rest_position() const {
    return hidden_ ? std::optional(rest_) : std::nullopt;
  }

 private:
  void wrap_at_edge();

  GLFWwindow* window_;
  std::vector<Monitor> monitors_;
  PixelVec origin_{};
  Vec2d rest_;
  Vec2d last_;
  Vec2d offset_{};
  /// Where the pointer was sent, until a report shows that it got there, and from how far.
  std::optional<Vec2d> sent_to_;
  double jump_ = 0;
  bool hidden_ = false;
};

}  // namespace zui::detail
