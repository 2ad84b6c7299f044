#include "session/transform_batch.hpp"

#include <zui/editor_session/transform_math.hpp>

#include "scene/scene_data.hpp"

namespace zui::detail {
namespace {

// The session updates the scene before anything reads it, so no world transform has to be held.
void write_local(SceneData& scene, EntityId target, const Trs& local) {
  if (same_bits(scene.locals[target.index], local)) return;
  scene.locals[target.index] = local;
  scene.invalidate(target.index);
  scene.revise(&SceneRevisions::transforms, target.index);
}

}  // namespace

TransformBatch::TransformBatch(const Scene& scene, std::span<const EntityId> targets)
    : targets_(targets.begin(), targets.end()),
      independent_(scene.topmost(targets).size() == targets.size()),
      rig_mover_(scene, targets) {
  other_.reserve(targets.size());
  for (const EntityId target : targets) other_.push_back(scene.local(target));
}

Result<> TransformBatch::preview(Scene& scene, std::span<const Trs> locals) {
  if (rig_mover_.empty()) {
    write(scene, locals);
    return {};
  }
  rigs_.revert(scene);
  Result<TreeEdit> carried = rig_mover_.carry(scene, targets_, other_, locals, [&] {
    for (std::size_t i = 0; i < targets_.size(); ++i) scene.set_local(targets_[i], locals[i]);
  });
  if (!carried) {
    rigs_.apply(scene);
    return fail(std::move(carried.error()));
  }
  rigs_ = std::move(*carried);
  return {};
}

void TransformBatch::write(Scene& scene, std::span<const Trs> locals) const {
  SceneData& data = SceneData::of(scene);
  if (!independent_) {
    for (std::size_t i = 0; i < targets_.size(); ++i) write_local(data, targets_[i], locals[i]);
    return;
  }
  if (!data.hierarchy.move(data, targets_, locals)) return;
  if (targets_.size() > SceneData::remembered_changes) {
    return data.revise_many(&SceneRevisions::transforms);
  }
  for (const EntityId target : targets_) data.revise(&SceneRevisions::transforms, target.index);
}

void TransformBatch::trim(const Scene& scene) {
  // A rig may have put a target back, and undoing that needs the target's own change to follow.
  if (rigs_.changed()) return;
  std::size_t kept = 0;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    if (same_bits(scene.local(targets_[i]), other_[i])) continue;
    targets_[kept] = targets_[i];
    other_[kept++] = other_[i];
  }
  targets_.resize(kept);
  targets_.shrink_to_fit();
  other_.resize(kept);
  other_.shrink_to_fit();
}

void TransformBatch::trade(Scene& scene, std::size_t target) {
  const Trs shown = scene.local(targets_[target]);
  write_local(SceneData::of(scene), targets_[target], other_[target]);
  other_[target] = shown;
}

// The two run in opposite directions, which keeps a target that is listed twice right.
Result<> TransformBatch::apply(Scene& scene) {
  for (std::size_t i = targets_.size(); i-- > 0;) trade(scene, i);
  return rigs_.apply(scene);
}

void TransformBatch::revert(Scene& scene) {
  rigs_.revert(scene);
  for (std::size_t i = 0; i < targets_.size(); ++i) trade(scene, i);
}

std::size_t TransformBatch::bytes() const {
  return sizeof(*this) + targets_.size() * (sizeof(EntityId) + sizeof(Trs)) + rigs_.bytes();
}

}  // namespace zui::detail
