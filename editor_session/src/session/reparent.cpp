#include <algorithm>
#include <utility>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/helper.hpp>

#include "scene/key_map.hpp"
#include "scene/rigs.hpp"
#include "session/refit.hpp"
#include "session/session_state.hpp"

namespace zui {
namespace {

using detail::placement_of;
using detail::Refit;

// Entities cannot go in front of one of themselves, so this finds the next sibling that stays.
Placement past_movers(const Scene& scene, std::vector<EntityId> moving, Placement placement) {
  if (!placement.before || scene.parent(placement.before) != placement.parent) return placement;
  std::ranges::sort(moving, {}, &EntityId::bits);
  while (std::ranges::binary_search(moving, placement.before.bits(), {}, &EntityId::bits)) {
    placement.before = scene.next_sibling(placement.before);
  }
  return placement;
}

/// A helper is no place to put things: they go beside it.
Placement outside_helper(const Scene& scene, Placement placement) {
  const EntityId helper = placement.parent;
  if (!is_helper(scene, helper)) return placement;
  const bool first = placement.before == scene.first_child(helper);
  return {scene.parent(helper), first ? helper : scene.next_sibling(helper)};
}

/// What changes places when `tops` go into `parent`. A helper only ever moves among its siblings.
std::vector<EntityId> movers_of(const Scene& scene, std::span<const EntityId> tops,
                                EntityId parent) {
  std::vector<EntityId> movers;
  for (const EntityId top : tops) {
    const EntityId outer = helper_or_self(scene, top);
    if (scene.parent(outer) == parent) {
      movers.push_back(outer);
    } else if (is_helper(scene, top) && scene.first_child(top)) {
      for (const EntityId child : scene.children(top)) movers.push_back(child);
    } else {
      movers.push_back(top);
    }
  }
  // A skinned mesh rides on something that moves only if its rig does.
  EntityId moving = detail::may_have_rigs(scene) ? parent : EntityId();
  while (moving && !detail::has_transform_keys(scene, moving)) moving = scene.parent(moving);
  if (moving) {
    for (const detail::RigTop& rig : detail::loose_rigs(scene, movers)) {
      if (scene.is_within(rig.top, moving) || scene.is_within(rig.mesh, moving)) continue;
      if (!scene.is_within(parent, rig.top)) movers.push_back(rig.top);
    }
  }
  return scene.topmost(movers);
}

Result<std::vector<Refit>> plan_moves(const Scene& scene, std::span<const EntityId> movers,
                                      Placement to) {
  const glm::dmat4 parent = scene.world(to.parent);
  std::vector<Refit> plans;
  plans.reserve(movers.size());
  for (const EntityId entity : movers) {
    const glm::dmat4 old_parent = scene.world(scene.parent(entity));
    // Scene::place() says why nothing can go inside itself.
    if (old_parent == parent || scene.is_within(to.parent, entity)) {
      plans.push_back({entity, to});
      continue;
    }
    Result<Refit> plan = detail::plan_refit(scene, entity, to, parent, glm::dmat3(old_parent),
                                            glm::dvec3(scene.world(entity)[3]));
    if (!plan) return fail(std::move(plan.error()));
    plans.push_back(*plan);
  }
  return plans;
}

}  // namespace

Result<> EditorSession::reparent(std::span<const EntityId> entities, Placement placement) {
  const std::vector<EntityId> listed(entities.begin(), entities.end());
  if (Result<> started = state_->start_edit(); !started) return started;
  Scene& edited = state_->scene;
  const std::vector<EntityId> tops = edited.topmost(listed);
  placement = outside_helper(edited, placement);
  const std::vector<EntityId> movers = movers_of(edited, tops, placement.parent);
  std::vector<Placement> at_start;
  at_start.reserve(movers.size());
  for (const EntityId mover : movers) at_start.push_back(placement_of(edited, mover));
  const bool reorder_only = std::ranges::all_of(
      at_start, [&](const Placement& start) { return start.parent == placement.parent; });
  std::string label = detail::step_label(edited, reorder_only ? "Reorder" : "Reparent", tops);

  auto edit = std::make_unique<detail::TreeEdit>();
  Result<std::vector<Refit>> plans =
      plan_moves(edited, movers, past_movers(edited, movers, placement));
  const Result<> done = plans ? detail::refit(edited, *plans, *edit) : fail(plans.error());
  const auto place_now = [&](EntityId mover) { return placement_of(edited, mover); };
  if (done && !std::ranges::equal(at_start, movers, {}, {}, place_now)) {
    state_->record(std::move(label), std::move(edit));
    return {};
  }
  edit->revert(edited);
  state_->settle(ActorEvent::Cancel);
  if (done) return {};
  return state_->refuse(done.error().message);
}

}  // namespace zui
