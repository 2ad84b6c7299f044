#include "math/linear.hpp"

#include <algorithm>

namespace zui::gizmo::detail {
namespace {

/// Rotates columns `p` and `q` of both matrices until those of `a` are at right angles.
bool orthogonalise(glm::dmat3& a, glm::dmat3& v, int p, int q) {
  const double pp = glm::dot(a[p], a[p]);
  const double qq = glm::dot(a[q], a[q]);
  const double pq = glm::dot(a[p], a[q]);
  if (pq * pq <= 1e-30 * pp * qq) return false;
  const double zeta = (qq - pp) / (2 * pq);
  const double tangent = std::copysign(1.0, zeta) / (std::abs(zeta) + std::hypot(1.0, zeta));
  const double cosine = 1 / std::sqrt(1 + tangent * tangent);
  for (glm::dmat3* m : {&a, &v}) {
    const glm::dvec3 first = (*m)[p];
    (*m)[p] = (first - (*m)[q] * tangent) * cosine;
    (*m)[q] = (first * tangent + (*m)[q]) * cosine;
  }
  return true;
}

}  // namespace

// A one-sided Jacobi SVD. Cofactors would be shorter, but they mistake a rotated matrix of rank
// one for a sound one, because its determinant and its cofactors are then all rounding noise.
LinearParts split(const glm::dmat3& matrix) {
  glm::dmat3 u = matrix;
  glm::dmat3 v{1};
  for (int sweep = 0; sweep < 20; ++sweep) {
    bool turned = false;
    for (int p = 0; p < 3; ++p) turned = orthogonalise(u, v, p, (p + 1) % 3) || turned;
    if (!turned) break;
  }
  const glm::dvec3 sizes{glm::length(u[0]), glm::length(u[1]), glm::length(u[2])};
  const auto [least, most] = std::minmax({sizes.x, sizes.y, sizes.z});
  if (!in_range(sizes) || least < 1e-50 || most > least * 1e12) return {.singular = true};

  glm::dmat3 shrunk = v;
  for (int i = 0; i < 3; ++i) {
    u[i] /= sizes[i];
    shrunk[i] /= sizes[i];
  }
  return {.orthonormal = u * glm::transpose(v),
          .inverse = shrunk * glm::transpose(u),
          .handedness = glm::determinant(u) < 0 ? -1.0 : 1.0,
          .uniform = most <= least * (1 + 1e-7)};
}

SinCos sin_cos(double degrees) {
  const double turn = std::remainder(degrees, 360);
  const double quarters = std::round(turn / 90);
  const double rest = (turn - quarters * 90) * radians_per_degree;
  const double sin = std::sin(rest);
  const double cos = std::cos(rest);
  if (quarters == 0) return {sin, cos};
  if (quarters == 1) return {cos, -sin};
  if (quarters == -1) return {-cos, sin};
  return {-sin, -cos};
}

double round_to_step(double value, double step) {
  const double steps = value / step;
  if (!(step > 0) || !std::isfinite(step) || !std::isfinite(steps)) return value;
  // A half that came through a ray may be a few bits short of one.
  return std::round(steps + std::copysign(1e-10, steps)) * step;
}

}  // namespace zui::gizmo::detail
