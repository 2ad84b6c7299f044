#include "session/refit.hpp"

#include <cmath>

#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "scene/key_map.hpp"

namespace zui::detail {
namespace {

double norm(const glm::dmat3& m) {
  return std::sqrt(glm::dot(m[0], m[0]) + glm::dot(m[1], m[1]) + glm::dot(m[2], m[2]));
}

/// A rotation V for which `m` times V has its columns at right angles, by Jacobi's method.
glm::dmat3 principal_axes(glm::dmat3 m) {
  glm::dmat3 axes(1);
  for (int step = 0; step < 48; ++step) {
    const int i = step % 3;
    const int j = (step + 1) % 3;
    const double overlap = glm::dot(m[i], m[j]);
    if (std::abs(overlap) <= 1e-15 * glm::length(m[i]) * glm::length(m[j])) continue;
    const double angle = std::atan(2 * overlap / (glm::dot(m[i], m[i]) - glm::dot(m[j], m[j]))) / 2;
    glm::dmat3 turn(1);
    turn[i][i] = turn[j][j] = std::cos(angle);
    turn[i][j] = std::sin(angle);
    turn[j][i] = -turn[i][j];
    m *= turn;
    axes *= turn;
  }
  return axes;
}

/// The entity's rotation and scale once `change` is applied to it, if that is exact at all times.
std::optional<Trs> absorbed(const Scene& scene, EntityId entity, const glm::dmat3& change,
                            const glm::dmat3& parent) {
  Trs local = scene.local(entity);
  const glm::dquat rotation = glm::normalize(local.rotation);
  const glm::dvec3 sign(std::copysign(1, local.scale.x), std::copysign(1, local.scale.y),
                        std::copysign(1, local.scale.z));
  // With its size left out, an entity that is scaled to nothing keeps its rotation.
  const glm::dmat3 wanted = change * glm::dmat3(to_matrix({.rotation = rotation, .scale = sign}));
  const Trs nearest = decompose(glm::dmat4(wanted), sign).trs;
  const glm::dmat3 error = parent * (glm::dmat3(to_matrix(nearest)) - wanted);
  for (int axis = 0; axis < 3; ++axis) {
    if (!(glm::length(error[axis]) <= 1e-6 * glm::length(parent * wanted[axis]))) {
      return std::nullopt;
    }
  }
  const glm::dvec3 ratio = nearest.scale * sign;
  if (!keys_can_stretch(scene, entity, ratio)) return std::nullopt;
  // What is the same but for rounding keeps every bit.
  if (glm::distance(ratio, glm::dvec3(1)) > 1e-13) local.scale *= ratio;
  const glm::dquat turned =
      nearest.rotation * std::copysign(1, glm::dot(nearest.rotation, rotation));
  if (glm::length(turned - rotation) > 1e-13) local.rotation = turned;
  return local;
}

Result<> put_in_helper(Scene& scene, Refit& plan, TreeEdit& edit) {
  EntityId helper = helper_or_self(scene, plan.entity);
  if (helper != plan.entity && !scene.next_sibling(scene.first_child(helper))) {
    edit.set(scene, helper, *plan.helper);
    return edit.place(scene, helper, plan.place);
  }
  helper =
      scene.create({.name = "Shear helper",
                    .local = *plan.helper,
                    .node = scene.find(plan.helper_node) ? NodeNumber::None : plan.helper_node});
  scene.set(helper, HelperComponent{});
  edit.added(scene, {helper});
  plan.helper_node = scene.node(helper);
  return edit.place(scene, helper, plan.place).and_then([&] {
    return edit.place(scene, plan.entity, {helper});
  });
}

}  // namespace

bool is_singular(const glm::dmat4& matrix) {
  const glm::dmat3 axes(matrix);
  const double condition = norm(axes) * norm(glm::inverse(axes));
  return std::isnan(condition) || condition > 1e12;
}

Result<Refit> plan_refit(const Scene& scene, EntityId entity, Placement place,
                         const glm::dmat4& parent, const glm::dmat3& axes,
                         const glm::dvec3& origin) {
  if (is_singular(parent)) {
    return fail(scene.display_name(place.parent) +
                " is scaled flat, so nothing can keep its place inside it");
  }
  const glm::dmat3 inverse = glm::inverse(glm::dmat3(parent));
  const glm::dmat3 change = inverse * axes;
  // Subtracting the origins first keeps the precision far from the world's origin.
  const glm::dvec3 position = inverse * (origin - glm::dvec3(parent[3]));
  Refit plan{entity, place};
  plan.local = axes == glm::dmat3(parent) ? scene.local(entity)
                                          : absorbed(scene, entity, change, glm::dmat3(parent));
  if (plan.local) {
    plan.local->translation = position;
  } else {
    // Any matrix is a turn, then a scale and a turn. The entity takes the first, as keys always
    // can.
    const glm::dmat3 turn = principal_axes(change);
    plan.helper = decompose(glm::dmat4(change * turn)).trs;
    plan.helper->translation = position;
    const Trs& was = scene.local(entity);
    plan.local = {.rotation = glm::normalize(glm::quat_cast(glm::transpose(turn)) * was.rotation),
                  .scale = was.scale};
  }
  if (!is_finite(*plan.local) || !is_finite(plan.helper.value_or(Trs()))) {
    return fail(scene.display_name(entity) + " is too large or too far to be put there");
  }
  return plan;
}

Result<> refit(Scene& scene, std::span<Refit> plans, TreeEdit& edit) {
  std::vector<EntityId> helpers;
  for (Refit& plan : plans) {
    const EntityId holder = helper_or_self(scene, plan.entity);
    if (holder != plan.entity) helpers.push_back(holder);
    Result<> placed =
        plan.helper ? put_in_helper(scene, plan, edit) : edit.place(scene, plan.entity, plan.place);
    if (!placed) return placed;
    if (plan.local) edit.set(scene, plan.entity, *plan.local);
  }
  std::erase_if(helpers, [&](EntityId helper) { return bool{scene.first_child(helper)}; });
  edit.remove(scene, scene.topmost(helpers));
  return {};
}

}  // namespace zui::detail
