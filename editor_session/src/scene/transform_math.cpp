#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <zui/editor_session/transform_math.hpp>

namespace zui {
namespace {

constexpr double shear_tolerance = 1e-5;
constexpr double degrees_per_radian = 180 / std::numbers::pi;

double length_of(const glm::dvec3& v) { return std::hypot(v.x, v.y, v.z); }

// The part of `hint` at right angles to the unit vector `axis`, or any such direction.
glm::dvec3 across(const glm::dvec3& axis, const glm::dvec3& hint) {
  glm::dvec3 rest = hint - axis * glm::dot(axis, hint);
  if (length_of(rest) < 1e-6) {
    rest = glm::cross(axis, std::abs(axis.x) < 0.6 ? glm::dvec3(1, 0, 0) : glm::dvec3(0, 1, 0));
  }
  return glm::normalize(rest);
}

// A right-handed frame for axes that span less than a volume, true to the longest two.
glm::dmat3 complete_frame(const glm::dmat3& axes, const glm::dvec3& lengths) {
  std::array<int, 3> order{0, 1, 2};
  std::ranges::stable_sort(order, [&](int a, int b) { return lengths[a] > lengths[b]; });
  const auto [first, second, third] = order;
  glm::dmat3 frame(1);
  if (lengths[first] > 0) frame[first] = axes[first];
  frame[second] = across(frame[first], lengths[second] > 0 ? axes[second] : frame[second]);
  frame[third] = glm::cross(frame[(third + 1) % 3], frame[(third + 2) % 3]);
  return frame;
}

// Newton's iteration for the polar decomposition, which favours no axis.
glm::dmat3 nearest_orthonormal(glm::dmat3 axes) {
  for (int step = 0; step < 64; ++step) {
    const glm::dmat3 next = (axes + glm::transpose(glm::inverse(axes))) * 0.5;
    const glm::dmat3 change = next - axes;
    if (length_of(change[0]) + length_of(change[1]) + length_of(change[2]) < 1e-15) break;
    axes = next;
  }
  return axes;
}

double nearest_turn(double degrees, double near) {
  return degrees + 360 * std::round((near - degrees) / 360);
}

glm::dvec3 nearest_turns(const glm::dvec3& degrees, const glm::dvec3& near) {
  return {nearest_turn(degrees.x, near.x), nearest_turn(degrees.y, near.y),
          nearest_turn(degrees.z, near.z)};
}

}  // namespace

Decomposition decompose(const glm::dmat4& matrix, const glm::dvec3& like) {
  glm::dmat3 axes(matrix);
  glm::dvec3 scale;
  for (int i = 0; i < 3; ++i) {
    const double length = length_of(axes[i]);
    scale[i] = like[i] < 0 && length > 0 ? -length : length;
    if (length > 0) axes[i] /= scale[i];
  }
  const double volume = glm::determinant(axes);
  const bool solid = std::abs(volume) > 1e-9;
  if (solid && volume < 0) {
    // Taking away a negative sign is better than adding one.
    const auto rank = [&](int i) { return axes[i][i] - (scale[i] < 0 ? 4 : 0); };
    const int flipped = std::ranges::min({0, 1, 2}, {}, rank);
    axes[flipped] = -axes[flipped];
    scale[flipped] = -scale[flipped];
  }
  const glm::dmat3 frame =
      solid ? nearest_orthonormal(axes) : complete_frame(axes, glm::abs(scale));

  Decomposition result{{glm::dvec3(matrix[3]), glm::normalize(glm::quat_cast(frame)), scale}};
  if (result.trs.rotation.w < 0) result.trs.rotation = -result.trs.rotation;
  for (int i = 0; i < 3; ++i) {
    result.sheared |= scale[i] != 0 && length_of(frame[i] - axes[i]) > shear_tolerance;
  }
  return result;
}

glm::dquat from_euler_degrees(const glm::dvec3& degrees) {
  return {nearest_turns(degrees, glm::dvec3(0)) / degrees_per_radian};
}

glm::dvec3 to_euler_degrees(const glm::dquat& rotation, const glm::dvec3& near) {
  // The angles last shown stay to the digit for as long as they are right.
  const glm::dquat q = glm::normalize(rotation);
  const glm::dquat shown = from_euler_degrees(near);
  if (std::min(glm::length(q - shown), glm::length(q + shown)) < 1e-14) return near;

  // x + z and x - z each come from a pair of terms that vanishes at one pole only.
  const double sum_weight = std::hypot(q.w - q.y, q.x + q.z);
  const double difference_weight = std::hypot(q.w + q.y, q.x - q.z);
  double sum = 2 * std::atan2(q.x + q.z, q.w - q.y) * degrees_per_radian;
  double difference = 2 * std::atan2(q.x - q.z, q.w + q.y) * degrees_per_radian;
  const double y = 2 * std::atan2(difference_weight, sum_weight) * degrees_per_radian - 90;
  // At a pole one of the two is free, and it is chosen to leave z alone.
  constexpr double pole = 1e-7;
  if (sum_weight < pole) sum = difference + 2 * near.z;
  if (difference_weight < pole) difference = sum - 2 * near.z;

  const glm::dvec3 angles{(sum + difference) / 2, y, (sum - difference) / 2};
  const glm::dvec3 first = nearest_turns(angles, near);
  const glm::dvec3 second = nearest_turns({angles.x + 180, 180 - y, angles.z + 180}, near);
  const glm::dvec3 best = length_of(second - near) < length_of(first - near) ? second : first;
  // Rounding off the noise shows 100 for 99.99999999999999, and adding zero turns -0 into 0.
  return glm::round(best * 1e11) / 1e11 + 0.0;
}

glm::dquat look_rotation(const glm::dvec3& direction) {
  const double level = std::hypot(direction.x, direction.z);
  const double yaw = level > 0 ? std::atan2(-direction.x, -direction.z) : 0;
  return glm::angleAxis(yaw, glm::dvec3(0, 1, 0)) *
         glm::angleAxis(std::atan2(direction.y, level), glm::dvec3(1, 0, 0));
}

}  // namespace zui
