#pragma once

#include <limits>

#include <glm/common.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>

namespace zui {

/// A local transform: scale first, then rotate, then translate. The default is the identity.
struct Trs {
  glm::dvec3 translation{0, 0, 0};  ///< In metres.
  glm::dquat rotation{1, 0, 0, 0};  ///< A unit quaternion.
  glm::dvec3 scale{1, 1, 1};        ///< A factor along each local axis.

  friend bool operator==(const Trs&, const Trs&) = default;
};

inline glm::dmat4 to_matrix(const Trs& trs) {
  const glm::dmat3 axes = glm::mat3_cast(trs.rotation);
  return {glm::dvec4(axes[0] * trs.scale.x, 0), glm::dvec4(axes[1] * trs.scale.y, 0),
          glm::dvec4(axes[2] * trs.scale.z, 0), glm::dvec4(trs.translation, 1)};
}

/// An axis-aligned bounding box. The default is empty and contains no point.
struct Bounds {
  glm::dvec3 min{std::numeric_limits<double>::infinity()};
  glm::dvec3 max{-std::numeric_limits<double>::infinity()};

  bool empty() const { return min.x > max.x; }
  glm::dvec3 center() const { return (min + max) * 0.5; }
  void add(const glm::dvec3& point) { add(Bounds{point, point}); }
  void add(const Bounds& other) {
    min = glm::min(min, other.min);
    max = glm::max(max, other.max);
  }
  friend bool operator==(const Bounds&, const Bounds&) = default;
};

/// Returns the smallest axis-aligned box around `bounds` after an affine transform.
inline Bounds transform_bounds(const glm::dmat4& matrix, const Bounds& bounds) {
  if (bounds.empty()) return {};
  const glm::dvec3 center(matrix * glm::dvec4(bounds.center(), 1));
  const glm::dvec3 half = (bounds.max - bounds.min) * 0.5;
  const glm::dvec3 reach = glm::abs(glm::dvec3(matrix[0])) * half.x +
                           glm::abs(glm::dvec3(matrix[1])) * half.y +
                           glm::abs(glm::dvec3(matrix[2])) * half.z;
  return {center - reach, center + reach};
}

}  // namespace zui
