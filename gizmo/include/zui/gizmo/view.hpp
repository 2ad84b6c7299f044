#pragma once

#include <cstdint>

#include <glm/mat4x4.hpp>

#include <zui/base/camera.hpp>
#include <zui/base/rect.hpp>
#include <zui/base/result.hpp>

namespace zui::gizmo {

/// A camera and the rectangle that shows its picture, in the same logical pixels as the pointer.
struct View {
  Camera camera{};
  Rectd viewport{};

  friend bool operator==(const View&, const View&) = default;
};

/// The clip-space depths of the near and the far plane.
enum class DepthRange : std::uint8_t { MinusOneToOne, ZeroToOne, OneToZero, OneToMinusOne };

/// What a projection matrix does not say about itself. The defaults are OpenGL's.
struct ClipSpace {
  DepthRange depth = DepthRange::MinusOneToOne;
  /// Whether clip-space +Y is the bottom of the picture, as in Vulkan.
  bool y_down = false;
};

/// The camera that a host's matrices describe, in either handedness and with a finite or infinite
/// far plane. The projection's aspect ratio is taken to be the viewport's. Fails, with the cause,
/// for an off-centre perspective, a skewed projection, or a view that stretches or shears.
Result<Camera> camera_from_matrices(const glm::dmat4& view, const glm::dmat4& projection,
                                    const ClipSpace& clip = {});

}  // namespace zui::gizmo
