#include <cmath>
#include <limits>

#include <zui/gizmo/view.hpp>

#include "math/linear.hpp"

namespace zui::gizmo {
namespace {

/// Loose enough for matrices that were multiplied together in floats.
constexpr double tolerance = 1e-4;

bool finite(const glm::dmat4& matrix) {
  for (int column = 0; column < 4; ++column) {
    if (!detail::in_range(matrix[column]) || !std::isfinite(matrix[column].w)) return false;
  }
  return true;
}

bool rigid_apart_from_size(const glm::dmat4& view, const glm::dmat3& orthonormal, double size) {
  for (int i = 0; i < 3; ++i) {
    if (view[i].w != 0) return false;
    if (glm::length(glm::dvec3(view[i]) / size - orthonormal[i]) > tolerance) return false;
  }
  return std::abs(view[3].w - 1) <= tolerance;
}

struct DepthEnds {
  double near_end;
  double far_end;
};

DepthEnds ends_of(DepthRange range) {
  switch (range) {
    case DepthRange::ZeroToOne: return {0, 1};
    case DepthRange::OneToZero: return {1, 0};
    case DepthRange::OneToMinusOne: return {1, -1};
    case DepthRange::MinusOneToOne: break;
  }
  return {-1, 1};
}

/// The camera in view space, where it looks along +Z or -Z.
Result<Camera> lens_of(const glm::dmat4& p, const ClipSpace& clip) {
  const bool perspective = p[2].w != 0;
  const double w = perspective ? std::abs(p[2].w) : p[3].w;
  if (!(w > 0) || p[0].x == 0 || p[1].y == 0 || (perspective ? p[3].z : p[2].z) == 0) {
    return fail("The projection matrix is singular.");
  }
  if (std::abs(p[1].x / p[0].x) > tolerance || std::abs(p[0].y / p[1].y) > tolerance ||
      p[0].w != 0 || p[1].w != 0 || (perspective && p[3].w != 0)) {
    return fail("The projection matrix is skewed, transposed or multiplied by a view matrix.");
  }
  if (std::hypot(p[2].x, p[2].y) > 1e-6 * w || (perspective && (p[3].x != 0 || p[3].y != 0))) {
    return fail("The projection is off-centre or oblique. Give the centred one, with no jitter.");
  }

  const DepthEnds ends = ends_of(clip.depth);
  const double ahead =
      std::copysign(1.0, perspective ? p[2].w : p[2].z * (ends.far_end - ends.near_end));
  const auto depth_at = [&](double end) {
    return ahead * (end * p[3].w - p[3].z) / (p[2].z - end * p[2].w);
  };
  Camera lens{.eye = {-p[3].x / p[0].x, -p[3].y / p[1].y, 0},
              .right = {std::copysign(1.0, p[0].x), 0, 0},
              .up = {0, std::copysign(1.0, clip.y_down ? -p[1].y : p[1].y), 0},
              .forward = {0, 0, ahead},
              .projection = perspective ? Projection::Perspective : Projection::Orthographic,
              .half_height = w / std::abs(p[1].y),
              .near_depth = depth_at(ends.near_end),
              .far_depth = depth_at(ends.far_end)};
  // Depth never reaches its far end in an infinite projection, so that plane comes out behind.
  if (perspective && !(lens.far_depth > 0)) {
    lens.far_depth = std::numeric_limits<double>::infinity();
  }
  if (!(lens.near_depth < lens.far_depth) || (perspective && !(lens.near_depth > 0))) {
    return fail("The projection matrix does not have the depth range that was stated.");
  }
  return lens;
}

}  // namespace

Result<Camera> camera_from_matrices(const glm::dmat4& view, const glm::dmat4& projection,
                                    const ClipSpace& clip) {
  if (!finite(view)) return fail("The view matrix holds a number that is not finite.");
  if (!finite(projection)) return fail("The projection matrix holds a number that is not finite.");
  const detail::LinearParts parts = detail::split(glm::dmat3(view));
  const double size = glm::length(glm::dvec3(view[0]));
  if (parts.singular || !rigid_apart_from_size(view, parts.orthonormal, size)) {
    return fail("The view matrix stretches, shears or projects. Is it transposed?");
  }
  Result<Camera> camera = lens_of(projection, clip);
  if (!camera) return camera;

  const glm::dmat3 to_world = glm::transpose(parts.orthonormal);
  camera->eye = parts.inverse * (camera->eye - glm::dvec3(view[3]));
  camera->right = to_world * camera->right;
  camera->up = to_world * camera->up;
  camera->forward = to_world * camera->forward;
  camera->near_depth /= size;
  camera->far_depth /= size;
  if (camera->projection == Projection::Orthographic) camera->half_height /= size;
  return camera;
}

}  // namespace zui::gizmo
