#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>

#include <zui/base/trs.hpp>

namespace zui::gizmo::detail {

inline constexpr double radians_per_degree = std::numbers::pi / 180;

/// What a drag needs to know about the linear part of a parent's world matrix.
struct LinearParts {
  /// The orthonormal factor of the polar decomposition, which keeps a mirror.
  glm::dmat3 orthonormal{1};
  glm::dmat3 inverse{1};
  /// -1 for a mirror.
  double handedness = 1;
  /// It scales every direction alike, so it turns a rotation into a rotation.
  bool uniform = true;
  /// Its condition number is over 1e12. The other fields then describe the identity.
  bool singular = false;
};

LinearParts split(const glm::dmat3& matrix);

struct SinCos {
  double sin = 0;
  double cos = 1;
};

/// Exact at multiples of 90°, so that quarter turns leave round numbers.
SinCos sin_cos(double degrees);

/// The multiple of `step` nearest to `value`, halves away from zero; `value` if the step is none.
double round_to_step(double value, double step);

inline double largest(const glm::dvec3& v) {
  return std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
}

/// Whether every component is finite, and small enough that no drag can overflow it.
inline bool in_range(const glm::dvec3& v) {
  constexpr double limit = 1e50;
  return std::abs(v.x) <= limit && std::abs(v.y) <= limit && std::abs(v.z) <= limit;
}

/// The axes of a rotation that need not have exactly unit length, as one read from floats.
inline glm::dmat3 axes_of(const glm::dquat& rotation) {
  return glm::mat3_cast(glm::normalize(rotation));
}

}  // namespace zui::gizmo::detail
