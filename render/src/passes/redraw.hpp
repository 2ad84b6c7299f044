#pragma once

#include <zui/render/recorder.hpp>
#include <zui/render_data/damage.hpp>

namespace zui::render {

/// An image to bring up to date with a frame's UI.
struct Redraw {
  TargetImage target{};
  /// What to draw. Unless that is all of it, the image must be in its final layout already.
  Damage damage{};
  /// Whether a screenshot may be a copy of the image.
  bool serves_screenshots = false;
};

}  // namespace zui::render
