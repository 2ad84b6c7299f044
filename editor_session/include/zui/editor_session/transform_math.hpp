#pragma once

#include <bit>
#include <cstdint>

#include <zui/base/trs.hpp>

namespace zui {

/// The result of decompose().
struct Decomposition {
  Trs trs{};             ///< The nearest transform to the matrix. Its translation is always exact.
  bool sheared = false;  ///< `trs` differs from the matrix by a relative error above 1e-5.
};

/// Splits an affine matrix into translation, rotation and scale. A mirror becomes a negative scale,
/// and zero scales are allowed. The scale takes the signs of `like` if possible. Otherwise the
/// mirror goes on the axis that leaves the smallest rotation.
Decomposition decompose(const glm::dmat4& matrix, const glm::dvec3& like = {1, 1, 1});

/// Converts Euler angles to a rotation: about the fixed X axis first, then Y, then Z.
glm::dquat from_euler_degrees(const glm::dvec3& degrees);

/// Returns the Euler angles for `rotation` that are closest to `near`. Pass the angles last shown,
/// and they follow a rotating object without flips or jumps.
glm::dvec3 to_euler_degrees(const glm::dquat& rotation, const glm::dvec3& near = {0, 0, 0});

/// Returns the rotation that points -Z along `direction`, with +Y as close to world up as possible.
glm::dquat look_rotation(const glm::dvec3& direction);

/// Whether two transforms are bitwise equal. Unlike ==, it tells 0 from -0.
inline bool same_bits(const Trs& a, const Trs& b) {
  const auto same = [](double x, double y) {
    return std::bit_cast<std::uint64_t>(x) == std::bit_cast<std::uint64_t>(y);
  };
  const auto same_xyz = [&](const auto& u, const auto& v) {
    return same(u.x, v.x) && same(u.y, v.y) && same(u.z, v.z);
  };
  return same_xyz(a.translation, b.translation) && same_xyz(a.rotation, b.rotation) &&
         same(a.rotation.w, b.rotation.w) && same_xyz(a.scale, b.scale);
}

/// Whether `trs` has no infinity or NaN.
inline bool is_finite(const Trs& trs) {
  // Zero times a number is zero only when the number is finite.
  const auto zero = [](const auto& v) { return v.x * 0 + v.y * 0 + v.z * 0; };
  return zero(trs.translation) + zero(trs.rotation) + (trs.rotation.w * 0 + zero(trs.scale)) == 0;
}

}  // namespace zui
