#pragma once

#include <atomic>

#include <zui/render/device.hpp>

#include "gl_device.hpp"

namespace zui::detail {

/// Shows Vulkan's pixels in a window that was made for OpenGL. A program that changes to Vulkan so
/// keeps its window, with its place, its focus and any drag.
class GlPixelWindow {
 public:
  explicit GlPixelWindow(GlContext& context) : device_(context) {}

  /// Safe from any thread.
  void set_size(PixelVec size) { size_ = size; }
  /// For WindowSurface::put_pixels.
  Result<> put(std::span<const render::WindowPixels> parts);

 private:
  GlDevice device_;
  std::atomic<PixelVec> size_{};
  PixelVec texture_size_;
};

}  // namespace zui::detail
