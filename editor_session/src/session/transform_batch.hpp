#pragma once

#include <span>
#include <vector>

#include <zui/editor_session/operation.hpp>

#include "session/rig_mover.hpp"

namespace zui::detail {

/// New local transforms for several entities. It holds only the values that the scene does not, and
/// trades them with the scene's on each undo and redo.
class TransformBatch final : public Operation {
 public:
  /// Starts out applied, with no change yet. Every target must be in the scene.
  TransformBatch(const Scene& scene, std::span<const EntityId> targets);

  std::span<const EntityId> targets() const { return targets_; }
  std::span<const Trs> before() const { return other_; }
  /// Writes one transform for each target into an up-to-date scene, and carries their rigs
  /// along. If that fails, the last preview stays.
  Result<> preview(Scene& scene, std::span<const Trs> locals);
  /// Forgets the targets that are as they were.
  void trim(const Scene& scene);

  Result<> apply(Scene& scene) override;
  void revert(Scene& scene) override;
  std::size_t bytes() const override;
  bool changed() const override { return !targets_.empty(); }

 private:
  void write(Scene& scene, std::span<const Trs> locals) const;
  void trade(Scene& scene, std::size_t target);

  std::vector<EntityId> targets_;
  std::vector<Trs> other_;
  /// No target is inside another.
  bool independent_;
  RigMover rig_mover_;
  /// Made after the targets' own change.
  TreeEdit rigs_;
};

}  // namespace zui::detail
