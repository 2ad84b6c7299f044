#pragma once

#include <vector>

#include <zui/base/trs.hpp>

namespace zui::detail {

/// Angles that differ by less are the same, give or take the way through a quaternion.
constexpr double same_degrees = 1e-6;

/// The angles of `rotation` nearest to `near`, without the rounding that a quaternion of floats
/// leaves: 90 rather than 89.999996, and 0 rather than 2e-6.
glm::dvec3 rounded_degrees(const glm::dquat& rotation, const glm::dvec3& near);

/// Chooses among the many Euler angles of a rotation, so that fields never flip or jump: typed
/// angles stay as typed, a turning object is followed, and undo brings the earlier angles back.
class EulerMemory {
 public:
  /// The angles to show. Unless it is a passing preview, the answer is remembered.
  glm::dvec3 degrees(const glm::dquat& rotation, bool preview);
  /// Says that `rotation` was just made from these angles.
  void set(const glm::dquat& rotation, const glm::dvec3& degrees) { shown_ = {rotation, degrees}; }

 private:
  struct Pair {
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 degrees{0};
  };

  Pair shown_;
  /// Newest last.
  std::vector<Pair> settled_;
};

/// `rotation`, whose angles are `degrees`, with one of them set to `value`. If that changes
/// nothing, every bit is kept.
glm::dquat with_angle(const glm::dquat& rotation, glm::dvec3 degrees, int axis, double value);

}  // namespace zui::detail
