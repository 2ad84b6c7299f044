#pragma once

#include <cstdint>

#include <glm/mat4x4.hpp>

#include <zui/base/camera.hpp>
#include <zui/base/rect.hpp>
#include <zui/base/result.hpp>

namespace zui::gizmo {

/// A camera and the part of the window that shows its picture.
struct View {
  Camera camera{};   ///< See camera_from_matrices() if you have matrices.
  Rectd viewport{};  ///< In the same logical pixels as the pointer.

  friend bool operator==(const View&, const View&) = default;
};

/// The clip-space depths of the near and the far plane.
enum class DepthRange : std::uint8_t { MinusOneToOne, ZeroToOne, OneToZero, OneToMinusOne };

/// The clip-space conventions of a projection matrix. The defaults are OpenGL's.
struct ClipSpace {
  DepthRange depth = DepthRange::MinusOneToOne;  ///< The depths of the near and far planes.
  bool y_down = false;  ///< Clip-space +Y is the bottom of the picture, as in Vulkan.
};

/// Converts view and projection matrices to a Camera, for either handedness and a finite or
/// infinite far plane. It assumes that the projection has the viewport's aspect ratio. It fails for
/// an off-centre perspective, a skewed projection, or a view that stretches or shears.
Result<Camera> camera_from_matrices(const glm::dmat4& view, const glm::dmat4& projection,
                                    const ClipSpace& clip = {});

}  // namespace zui::gizmo
