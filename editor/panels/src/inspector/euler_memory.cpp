#include "inspector/euler_memory.hpp"

#include <algorithm>
#include <cmath>

#include <zui/editor_session/transform_math.hpp>

namespace zui::detail {

glm::dvec3 rounded_degrees(const glm::dquat& rotation, const glm::dvec3& near) {
  glm::dvec3 degrees = to_euler_degrees(rotation, near);
  for (int axis = 0; axis < 3; ++axis) {
    const double round = std::round(degrees[axis] * 1000) / 1000 + 0.0;
    if (std::abs(round - degrees[axis]) < 2e-5) degrees[axis] = round;
  }
  return degrees;
}

glm::dvec3 EulerMemory::degrees(const glm::dquat& rotation, bool preview) {
  constexpr std::size_t remembered = 256;
  if (rotation != shown_.rotation) {
    const auto known =
        std::ranges::find(settled_.rbegin(), settled_.rend(), rotation, &Pair::rotation);
    shown_ = known != settled_.rend() ? *known
                                      : Pair{rotation, rounded_degrees(rotation, shown_.degrees)};
  }
  if (!preview && (settled_.empty() || settled_.back().rotation != rotation)) {
    if (settled_.size() == remembered) settled_.erase(settled_.begin());
    settled_.push_back(shown_);
  }
  return shown_.degrees;
}

glm::dquat with_angle(const glm::dquat& rotation, glm::dvec3 degrees, int axis, double value) {
  if (std::abs(degrees[axis] - value) < same_degrees) return rotation;
  degrees[axis] = value;
  return from_euler_degrees(degrees);
}

}  // namespace zui::detail
