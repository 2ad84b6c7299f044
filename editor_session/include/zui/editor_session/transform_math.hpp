#pragma once

#include <bit>
#include <cstdint>

#include <zui/base/trs.hpp>

namespace zui {

/// The nearest TRS to a matrix.
struct Decomposition {
  Trs trs{};
  /// Whether `trs` is off the matrix by over 1e-5, relatively. The translation is always exact.
  bool sheared = false;
};

/// Splits an affine matrix. A mirror is kept as a negative scale, and zero scales are fine. The
/// scale takes the signs of `like` where it can; otherwise a mirror goes on the axis that leaves
/// the smallest rotation.
Decomposition decompose(const glm::dmat4& matrix, const glm::dvec3& like = {1, 1, 1});

/// The rotation by `degrees.x` about X, then by y about Y, then by z about Z, all fixed axes.
glm::dquat from_euler_degrees(const glm::dvec3& degrees);

/// Of all the angles that give `rotation`, those closest to `near`. Pass the angles last shown, and
/// they follow a turning object without flips or jumps.
glm::dvec3 to_euler_degrees(const glm::dquat& rotation, const glm::dvec3& near = {0, 0, 0});

/// The rotation that points -Z along `direction`, with +Y as near the world's as it can be.
glm::dquat look_rotation(const glm::dvec3& direction);

/// Whether every bit is the same. Unlike ==, it tells 0 from -0.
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

/// Whether no number in it is infinite or NaN.
inline bool is_finite(const Trs& trs) {
  // Zero times a number is zero only when the number is finite.
  const auto zero = [](const auto& v) { return v.x * 0 + v.y * 0 + v.z * 0; };
  return zero(trs.translation) + zero(trs.rotation) + (trs.rotation.w * 0 + zero(trs.scale)) == 0;
}

}  // namespace zui
