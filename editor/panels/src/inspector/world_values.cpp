#include "inspector/world_values.hpp"

#include <zui/editor_session/transform_math.hpp>

namespace zui::detail {

Trs world_values(const glm::dmat4& parent, const Trs& local) {
  const glm::dmat4 world = parent * to_matrix(local);
  if (glm::dmat3(parent) == glm::dmat3(1)) return {world[3], local.rotation, local.scale};
  return decompose(world, local.scale).trs;
}

Result<Trs> with_world_values(const glm::dmat4& parent, Trs local, const Trs& wanted) {
  const Trs now = world_values(parent, local);
  const glm::dmat3 axes(parent);
  const glm::dmat3 inverse = glm::inverse(axes);
  const bool plain = axes == glm::dmat3(1);
  if (wanted.translation != now.translation) {
    local.translation = inverse * (wanted.translation - glm::dvec3(parent[3]));
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (wanted.scale[axis] == now.scale[axis]) continue;
    const double stretch = now.scale[axis] != 0
                               ? now.scale[axis] / local.scale[axis]
                               : glm::length(axes * glm::mat3_cast(local.rotation)[axis]);
    local.scale[axis] = wanted.scale[axis] / (plain ? 1 : stretch);
  }
  if (wanted.rotation != now.rotation && plain) {
    local.rotation = wanted.rotation;
  } else if (wanted.rotation != now.rotation) {
    const auto turned = decompose(glm::dmat4(inverse * glm::dmat3(to_matrix(wanted))), local.scale);
    if (turned.sheared) {
      return fail(
          "That world rotation would take shear, as the parent is scaled unevenly. "
          "Set the local rotation, or turn the parent");
    }
    local.rotation = turned.trs.rotation;
    if (glm::distance(turned.trs.scale, local.scale) > 1e-9 * glm::length(local.scale)) {
      local.scale = turned.trs.scale;
    }
  }
  if (!is_finite(local)) return fail("World values cannot be set inside a parent that is flat");
  return local;
}

}  // namespace zui::detail
