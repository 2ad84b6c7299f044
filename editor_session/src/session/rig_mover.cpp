#include "session/rig_mover.hpp"

#include <unordered_map>
#include <unordered_set>
#include <utility>

#include <zui/editor_session/helper.hpp>
#include <zui/editor_session/transform_math.hpp>

#include "scene/scene_data.hpp"
#include "session/refit.hpp"

namespace zui::detail {
namespace {

/// The world transforms of a scene in which some entities have other local ones.
class TrialTransforms {
 public:
  TrialTransforms(const Scene& scene, std::span<const EntityId> entities,
                  std::span<const Trs> locals)
      : scene_(scene) {
    for (std::size_t i = 0; i < entities.size(); ++i) locals_[entities[i].index] = locals[i];
  }

  glm::dmat4 world(EntityId entity) const {
    glm::dmat4 world(1);
    for (; entity; entity = scene_.parent(entity)) {
      const auto other = locals_.find(entity.index);
      world = to_matrix(other == locals_.end() ? scene_.local(entity) : other->second) * world;
    }
    return world;
  }

 private:
  const Scene& scene_;
  std::unordered_map<std::uint32_t, Trs> locals_;
};

/// `from` and `to` are the world transforms of the rig's mesh.
Result<Refit> plan_carry(const Scene& scene, const TrialTransforms& was, const RigTop& rig,
                         const glm::dmat4& from, const glm::dmat4& to) {
  const glm::dmat4 parent = was.world(scene.parent(rig.top));
  // A mesh that is flat has no turn or scale to tell, and its rig only moves with it.
  if (glm::dmat3(from) == glm::dmat3(to) || is_singular(from)) {
    Trs local = scene.local(rig.top);
    local.translation += glm::inverse(glm::dmat3(parent)) * glm::dvec3(to[3] - from[3]);
    if (is_finite(local)) return Refit{rig.top, placement_of(scene, rig.top), local};
    return fail("The rig of " + scene.display_name(rig.mesh) + " cannot move: its parent is flat");
  }
  if (is_singular(to)) {
    return fail(scene.display_name(rig.mesh) +
                " cannot be scaled flat, since its rig could not be scaled back");
  }
  const glm::dmat3 change = glm::dmat3(to) * glm::inverse(glm::dmat3(from));
  const glm::dvec3 origin =
      glm::dvec3(to[3]) + change * glm::dvec3(was.world(rig.top)[3] - from[3]);
  const EntityId outer = helper_or_self(scene, rig.top);
  return plan_refit(scene, rig.top, {scene.parent(outer), outer}, was.world(scene.parent(outer)),
                    change * glm::dmat3(parent), origin);
}

class WithRigs final : public Operation {
 public:
  WithRigs(std::unique_ptr<Operation> operation, TreeEdit rigs)
      : operation_(std::move(operation)), rigs_(std::move(rigs)) {}

  Result<> apply(Scene& scene) override {
    return operation_->apply(scene).and_then([&] { return rigs_.apply(scene); });
  }
  void revert(Scene& scene) override {
    rigs_.revert(scene);
    scene.update();
    operation_->revert(scene);
  }
  std::size_t bytes() const override { return operation_->bytes() + rigs_.bytes(); }

 private:
  std::unique_ptr<Operation> operation_;
  TreeEdit rigs_;
};

/// Has a scene note its moves for as long as this lives.
class MoveWatch {
 public:
  MoveWatch(Scene& scene, std::vector<SceneData::Move>& moves) : scene_(scene) {
    if (may_have_rigs(scene)) SceneData::of(scene).moves = &moves;
  }
  MoveWatch(const MoveWatch&) = delete;
  MoveWatch& operator=(const MoveWatch&) = delete;
  ~MoveWatch() { SceneData::of(scene_).moves = nullptr; }

 private:
  Scene& scene_;
};

}  // namespace

Result<TreeEdit> RigMover::carry(Scene& scene, std::span<const EntityId> targets,
                                 std::span<const Trs> before, std::span<const Trs> after,
                                 FunctionRef<void()> write) {
  const TrialTransforms was(scene, targets, before);
  const TrialTransforms now(scene, targets, after);
  std::vector<Refit> plans;
  std::vector<NodeNumber*> numbers;
  std::unordered_set<std::uint32_t> carried;
  for (std::size_t i = 0; i < rigs_.size(); ++i) {
    const glm::dmat4 from = was.world(rigs_[i].mesh);
    const glm::dmat4 to = now.world(rigs_[i].mesh);
    if (from == to) continue;
    Result<Refit> plan = plan_carry(scene, was, rigs_[i], from, to);
    if (!plan) return fail(std::move(plan.error()));
    plans.emplace_back(*plan).helper_node = *numbers.emplace_back(&helper_nodes_[i]);
    carried.insert(rigs_[i].top.index);
  }
  write();
  TreeEdit edit;
  // A target that is inside a rig would otherwise move twice.
  for (std::size_t i = 0; i < targets.size() && !carried.empty(); ++i) {
    EntityId above = targets[i];
    while (above && !carried.contains(above.index)) above = scene.parent(above);
    if (above) edit.set(scene, targets[i], before[i]);
  }
  // Each stays in its parent, so nothing can be refused.
  refit(scene, plans, edit);
  for (std::size_t i = 0; i < plans.size(); ++i) *numbers[i] = plans[i].helper_node;
  return edit;
}

Result<std::unique_ptr<Operation>> apply_with_rigs(Scene& scene,
                                                   std::unique_ptr<Operation> operation) {
  std::vector<SceneData::Move> moves;
  {
    const MoveWatch watch(scene, moves);
    if (Result<> applied = operation->apply(scene); !applied) return fail(applied.error());
  }
  std::unordered_set<std::uint64_t> seen;
  for (const auto& [entity, local] : moves) {
    if (!local) seen.insert(entity.bits());
  }
  std::vector<EntityId> targets;
  std::vector<Trs> before;
  std::vector<Trs> after;
  for (const auto& [entity, local] : moves) {
    if (!scene.contains(entity) || !seen.insert(entity.bits()).second) continue;
    targets.push_back(entity);
    before.push_back(*local);
    after.push_back(scene.local(entity));
  }
  Result<TreeEdit> rigs = RigMover(scene, targets).carry(scene, targets, before, after, [] {});
  if (!rigs) {
    operation->revert(scene);
    scene.update();
    return fail(std::move(rigs.error()));
  }
  if (!rigs->changed()) return operation;
  return std::make_unique<WithRigs>(std::move(operation), std::move(*rigs));
}

}  // namespace zui::detail
