#pragma once

#include <zui/render_data/damage.hpp>

#include "ui_drawer.hpp"

namespace zui::render_gl {

/// The last picture, in which the next draws only what differs.
class KeptImage {
 public:
  explicit KeptImage(Device& device);

  /// Draws the UI on its background. It changes the framebuffers that are bound.
  Result<> update(UiDrawer& drawer, const DrawList& ui);
  void copy_to(gl::Name framebuffer) const;
  Image read() const;
  std::size_t bytes() const { return area_of(size_) * 4; }

  /// Must hear of every change to a texture.
  DamageTracker pictures;

 private:
  Result<> resize(PixelVec size);

  Device& device_;
  Object texture_;
  Object framebuffer_;
  PixelVec size_;
  std::uint64_t picture_ = 0;
};

}  // namespace zui::render_gl
