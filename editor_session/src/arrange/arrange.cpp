#include <algorithm>
#include <cmath>
#include <unordered_set>

#include <zui/editor_session/arrange.hpp>
#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "arrange/shapes_in_world.hpp"
#include "scene/key_map.hpp"
#include "scene/rigs.hpp"
#include "session/session_state.hpp"

namespace zui {
namespace {

tl::unexpected<Error> decline(EditorSession& session, std::string reason) {
  session.log(Severity::Warning, reason);
  return fail(std::move(reason));
}

Result<> finish(EditorSession& session, TransformTransaction& step, std::span<const Trs> locals) {
  if (Result<> shown = step.preview(locals); !shown) return decline(session, shown.error().message);
  step.commit();
  return {};
}

/// Roots of the selection that move as one, and how far in the world. Only skins tie several.
struct Mover {
  std::vector<EntityId> entities{};
  Bounds box{};
  glm::dvec3 offset{0};
};

/// Begins the step, which ends any gesture, before `plan` measures the scene and sets the offsets.
Result<> move_roots(EditorSession& session, std::string_view verb,
                    FunctionRef<void(std::vector<Mover>&)> plan) {
  auto step = session.begin_transform(verb, session.selection_roots());
  if (!step) return fail(step.error());
  const Scene& scene = session.scene();
  std::vector<Mover> movers;
  // By target: the first of its character, and then its mover.
  std::vector<std::size_t> mover_of = detail::characters_of(scene, step->targets());
  for (std::size_t at = 0; at < mover_of.size(); ++at) {
    const bool first = mover_of[at] == at;
    mover_of[at] = first ? movers.size() : mover_of[mover_of[at]];
    (first ? movers.emplace_back() : movers[mover_of[at]]).entities.push_back(step->targets()[at]);
  }
  plan(movers);
  std::vector<Trs> locals(step->before().begin(), step->before().end());
  for (std::size_t at = 0; at < locals.size(); ++at) {
    const EntityId entity = step->targets()[at];
    const auto& [entities, box, offset] = movers[mover_of[at]];
    // What is in place but for rounding keeps every bit.
    const double size = box.empty() ? 0 : glm::length(box.min) + glm::length(box.max);
    if (glm::length(offset) <= size * 1e-13) continue;
    locals[at].translation += glm::inverse(glm::dmat3(scene.world(scene.parent(entity)))) * offset;
    if (!is_finite(locals[at])) {
      return decline(session, scene.display_name(entity) + " cannot move: its parent is flat");
    }
  }
  return finish(session, *step, locals);
}

/// Returns the box around them all. A character's is around its meshes.
Bounds measure(const Scene& scene, const detail::ShapesInWorld& shapes,
               std::vector<Mover>& movers) {
  Bounds all;
  for (Mover& mover : movers) {
    for (const EntityId entity : mover.entities) {
      if (mover.entities.size() > 1 && !detail::holds_skin(scene, entity)) continue;
      mover.box.add(shapes.box_of(entity));
    }
    all.add(mover.box);
  }
  return all;
}

glm::dvec3 side_of(const Bounds& box, BoxSide side) {
  if (side == BoxSide::Center) return box.center();
  return side == BoxSide::Min ? box.min : box.max;
}

std::vector<Mover*> ordered(std::vector<Mover>& movers, int axis, BoxSide side) {
  std::vector<Mover*> order;
  order.reserve(movers.size());
  for (Mover& mover : movers) order.push_back(&mover);
  std::ranges::stable_sort(order, {},
                           [&](const Mover* mover) { return side_of(mover->box, side)[axis]; });
  return order;
}

/// In front of the child that leads to `first`, in the nearest ancestor that `last` shares.
Placement shared_place(const Scene& scene, EntityId first, EntityId last) {
  std::unordered_set<std::uint64_t> above_last{EntityId().bits()};
  for (EntityId up = scene.parent(last); up; up = scene.parent(up)) above_last.insert(up.bits());
  while (!above_last.contains(scene.parent(first).bits())) first = scene.parent(first);
  first = helper_or_self(scene, first);
  return {scene.parent(first), first};
}

}  // namespace

std::vector<EntityId> detail::roots_in_tree_order(const EditorSession& session) {
  const std::span<const EntityId> roots = session.selection_roots();
  if (roots.size() <= 1) return {roots.begin(), roots.end()};
  std::vector<EntityId> selected;
  for (const EntityId entity : session.scene().entities()) {
    if (session.selection().contains(entity)) selected.push_back(entity);
  }
  return session.scene().topmost(selected);
}

Result<> group_selection(EditorSession& session) {
  const Scene& scene = session.scene();
  const std::vector<EntityId> roots = detail::roots_in_tree_order(session);
  if (roots.empty()) return decline(session, "There is nothing to group");
  const Placement place = shared_place(scene, roots.front(), roots.back());
  std::unordered_set<std::uint32_t> seen;
  for (const EntityId root : roots) {
    for (EntityId up = scene.parent(root); up != place.parent && seen.insert(up.index).second;
         up = scene.parent(up)) {
      if (!detail::has_transform_keys(scene, up)) continue;
      const std::string ancestor = scene.display_name(up);
      return decline(session, scene.display_name(root)
                                  .append(" moves with ")
                                  .append(ancestor)
                                  .append(", and would stop in a group outside it. Select ")
                                  .append(ancestor)
                                  .append(" too"));
    }
  }
  return session.group(detail::step_label(scene, "Group", roots), [&]() -> Result<> {
    Bounds all;
    const detail::ShapesInWorld shapes(session);
    for (const EntityId root : roots) all.add(shapes.box_of(root));
    const glm::dvec4 foot(all.center().x, all.min.y, all.center().z, 1);
    const Trs local{.translation = glm::inverse(scene.world(place.parent)) * foot};
    return session.create({"Group", place.parent, is_finite(local) ? local : Trs()})
        .and_then([&](EntityId group) {
          return session.reparent({&group, 1}, place).and_then([&] {
            return session.reparent(roots, {group});
          });
        });
  });
}

Result<> align_selection(EditorSession& session, WorldAxis axis, BoxSide side) {
  const auto along = static_cast<int>(axis);
  return move_roots(session, "Align", [&](std::vector<Mover>& movers) {
    const glm::dvec3 line =
        side_of(measure(session.scene(), detail::ShapesInWorld(session), movers), side);
    for (Mover& mover : movers) mover.offset[along] = (line - side_of(mover.box, side))[along];
  });
}

Result<> distribute_selection(EditorSession& session, WorldAxis axis) {
  const auto along = static_cast<int>(axis);
  return move_roots(session, "Distribute", [&](std::vector<Mover>& movers) {
    if (movers.size() < 3) return;
    measure(session.scene(), detail::ShapesInWorld(session), movers);
    const std::vector<Mover*> order = ordered(movers, along, BoxSide::Center);
    const auto width = [&](const Mover* mover) { return (mover->box.max - mover->box.min)[along]; };
    const auto between = std::span(order).subspan(1, order.size() - 2);
    double edge = order.front()->box.max[along];
    double spare = order.back()->box.min[along] - edge;
    for (const Mover* mover : between) spare -= width(mover);
    const double gap = spare / static_cast<double>(order.size() - 1);
    for (Mover* mover : between) {
      mover->offset[along] = edge + gap - mover->box.min[along];
      edge += gap + width(mover);
    }
  });
}

Result<> drop_selection(EditorSession& session) {
  return move_roots(session, "Drop", [&](std::vector<Mover>& movers) {
    detail::ShapesInWorld shapes(session);
    shapes.survey(measure(session.scene(), shapes, movers));
    for (Mover* mover : ordered(movers, 1, BoxSide::Min)) {
      const double floor =
          shapes.support_under(mover->box).value_or(session.scene().grid().origin.y);
      mover->offset.y = floor - mover->box.min.y;
      for (const EntityId entity : mover->entities) shapes.settle(entity, mover->offset.y);
    }
  });
}

Result<> nudge_selection(EditorSession& session, const glm::dvec3& offset) {
  return move_roots(session, "Nudge", [&](std::vector<Mover>& movers) {
    for (Mover& mover : movers) mover.offset = offset;
  });
}

Result<> quarter_turn_selection(EditorSession& session, const glm::dvec3& axis,
                                const glm::dvec3& pivot) {
  auto step = session.begin_transform("Turn", session.selection_roots());
  if (!step) return fail(step.error());
  const Scene& scene = session.scene();
  // With no sine or cosine, a turn about a world axis is exact.
  const glm::dvec3 unit = glm::normalize(axis);
  glm::dmat3 turn(1);
  for (int i = 0; i < 3; ++i) turn[i] = unit * unit[i] + glm::cross(unit, turn[i]);

  std::vector<Trs> locals(step->before().begin(), step->before().end());
  for (std::size_t at = 0; at < locals.size(); ++at) {
    const EntityId entity = step->targets()[at];
    const glm::dmat3 parent(scene.world(scene.parent(entity)));
    const glm::dmat3 inverse = glm::inverse(parent);
    const glm::dvec3 arm = glm::dvec3(scene.world(entity)[3]) - pivot;
    Trs& local = locals[at];
    // With its size left out, an entity that is scaled to nothing turns too.
    const glm::dvec3 sign(std::copysign(1, local.scale.x), std::copysign(1, local.scale.y),
                          std::copysign(1, local.scale.z));
    const glm::dmat3 own(to_matrix({.rotation = local.rotation, .scale = sign}));
    const Decomposition turned = decompose(glm::dmat4(inverse * turn * parent * own), sign);
    const glm::dvec3 ratio = turned.trs.scale * sign;
    local.translation += inverse * (turn * arm - arm);
    local.rotation = turned.trs.rotation;
    if (glm::distance(ratio, glm::dvec3(1)) > 1e-9) local.scale *= ratio;
    if (turned.sheared || !is_finite(local) || !detail::keys_can_stretch(scene, entity, ratio)) {
      return decline(session, "Turning " + scene.display_name(entity) +
                                  " would take shear, as its parent is scaled unevenly. Turn it "
                                  "with the Rotate tool in local space, or turn the parent");
    }
  }
  return finish(session, *step, locals);
}

NudgeAxes nudge_axes(const Camera& camera, const SceneGridSettings& grid) {
  const glm::dmat3 axes = glm::mat3_cast(grid.rotation);
  const double u = glm::dot(camera.right, axes[0]);
  const double v = glm::dot(camera.right, axes[2]);
  const glm::dvec3 right = std::abs(u) >= std::abs(v) ? axes[0] * std::copysign(1.0, u)
                                                      : axes[2] * std::copysign(1.0, v);
  return {right, glm::cross(axes[1], right), axes[1]};
}

}  // namespace zui
