#include "session/transform_batch.hpp"

#include <zui/editor_session/transform_math.hpp>

#include "scene/scene_data.hpp"

namespace zui::detail {

TransformBatch::TransformBatch(const Scene& scene, std::span<const EntityId> targets)
    : targets_(targets.begin(), targets.end()),
      independent_(scene.topmost(targets).size() == targets.size()) {
  other_.reserve(targets.size());
  for (const EntityId target : targets) other_.push_back(scene.local(target));
}

void TransformBatch::preview(Scene& scene, std::span<const Trs> locals) const {
  SceneData& data = SceneData::of(scene);
  if (data.change_log) {
    for (const EntityId target : targets_) data.mark_changed(target.index);
  }
  bool moved = false;
  for (std::size_t i = 0; i < targets_.size(); ++i) {
    const std::uint32_t slot = targets_[i].index;
    if (same_bits(data.locals[slot], locals[i])) continue;
    moved = true;
    data.locals[slot] = locals[i];
    // Deriving at once, while the value is in the cache, saves a second pass over memory.
    if (independent_) {
      data.hierarchy.refresh(data, slot);
    } else {
      data.invalidate(slot);
    }
  }
  if (moved) ++data.revisions.transforms;
}

void TransformBatch::trim(const Scene& scene) {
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
  if (!same_bits(shown, other_[target])) scene.set_local(targets_[target], other_[target]);
  other_[target] = shown;
}

// The two run in opposite directions, which keeps a target that is listed twice right.
Result<> TransformBatch::apply(Scene& scene) {
  for (std::size_t i = targets_.size(); i-- > 0;) trade(scene, i);
  return {};
}

void TransformBatch::revert(Scene& scene) {
  for (std::size_t i = 0; i < targets_.size(); ++i) trade(scene, i);
}

std::size_t TransformBatch::bytes() const {
  return sizeof(*this) + targets_.size() * (sizeof(EntityId) + sizeof(Trs));
}

}  // namespace zui::detail
