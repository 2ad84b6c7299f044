#pragma once

#include <array>
#include <bit>

#include <glm/mat4x4.hpp>

#include <zui/base/camera.hpp>
#include <zui/base/trs.hpp>

namespace zui::render {

/// A camera's projection onto a region of a view. It works on positions measured from the eye, and
/// its depth runs from 1 at the near plane to 0 at the far one, where floats are finest.
class Lens {
 public:
  Lens(const Camera& camera, PixelVec view_size, PixelRect region)
      : camera_(camera), size_(region.size()) {
    const glm::dvec4 depth(camera.forward, 0);
    const glm::dvec4 one(0, 0, 0, 1);
    const glm::dvec4 w = perspective() ? depth : one;
    const double pixels_per_unit = view_size.y / (2 * camera.half_height);
    const Vec2d shift = view_size.as<double>() * 0.5 - region.as<double>().center();
    const glm::dvec4 x =
        (glm::dvec4(camera.right, 0) * pixels_per_unit + w * shift.x) * (2.0 / region.width);
    const glm::dvec4 y =
        (glm::dvec4(-camera.up, 0) * pixels_per_unit + w * shift.y) * (2.0 / region.height);
    const glm::dvec4 z =
        perspective() ? (one - depth / camera.far_depth) * near_scale()
                      : (one * camera.far_depth - depth) / (camera.far_depth - camera.near_depth);
    clip_from_world_ = glm::transpose(glm::dmat4(x, y, z, w));
    planes_ = {w + x, w - x, w + y, w - y, w - z, z};
    for (glm::dvec4& plane : planes_) {
      const double length = glm::length(glm::dvec3(plane));
      if (length > 0) plane /= length;
    }
  }

  const Camera& camera() const { return camera_; }
  PixelVec size() const { return size_; }
  bool perspective() const { return camera_.projection == Projection::Perspective; }
  const glm::dmat4& clip_from_world() const { return clip_from_world_; }
  /// Whether the camera shows the world as a mirror does, which reverses every winding.
  bool mirrored() const {
    return glm::dot(glm::cross(camera_.right, camera_.up), camera_.forward) > 0;
  }

  /// Whether any of a sphere in the world may show.
  bool sees(const glm::dvec3& center, double radius) const {
    const glm::dvec3 offset = center - camera_.eye;
    for (const glm::dvec4& plane : planes_) {
      if (!(glm::dot(glm::dvec3(plane), offset) + plane.w >= -radius)) return false;
    }
    return true;
  }

  enum class Sight : std::uint8_t { None, Some, All };

  /// How much of a box in the world may show. One that is not finite gives Some.
  Sight sight_of(const Bounds& box) const {
    const glm::dvec3 offset = box.center() - camera_.eye;
    const glm::dvec3 half = (box.max - box.min) * 0.5;
    Sight sight = Sight::All;
    for (const glm::dvec4& plane : planes_) {
      const double distance = glm::dot(glm::dvec3(plane), offset) + plane.w;
      const double reach = glm::dot(glm::abs(glm::dvec3(plane)), half);
      if (distance < -reach) return Sight::None;
      if (!(distance >= reach)) sight = Sight::Some;
    }
    return sight;
  }

  /// From a stored depth d to the distance along the view: (x d + y) / (z d + w).
  glm::dvec4 depth_to_distance() const {
    if (perspective()) return {0, near_scale(), 1, near_scale() / camera_.far_depth};
    return {camera_.near_depth - camera_.far_depth, camera_.far_depth, 0, 1};
  }

 private:
  double near_scale() const {
    return camera_.near_depth / (1 - camera_.near_depth / camera_.far_depth);
  }

  Camera camera_;
  PixelVec size_;
  glm::dmat4 clip_from_world_{1};
  std::array<glm::dvec4, 6> planes_{};
};

/// A position as two floats whose sum is good to about 48 bits.
struct SplitPosition {
  explicit SplitPosition(const glm::dvec3& position) {
    // It drops the bits that a float lacks. Converting to float and back would be plainer, but
    // GCC 12's vectoriser removes that round trip, which leaves the low part zero.
    constexpr std::uint64_t float_bits = ~std::uint64_t{0} << 29U;
    for (int axis = 0; axis < 3; ++axis) {
      const auto top =
          std::bit_cast<double>(std::bit_cast<std::uint64_t>(position[axis]) & float_bits);
      high[axis] = static_cast<float>(top);
      low[axis] = static_cast<float>(position[axis] - top);
    }
  }

  glm::vec3 high{0};
  glm::vec3 low{0};
};

}  // namespace zui::render
