#pragma once

#include <memory>
#include <span>
#include <vector>

#include <zui/base/function_ref.hpp>

#include "scene/rigs.hpp"
#include "session/tree_edit.hpp"

namespace zui::detail {

/// Does to the loose rigs of some targets what new local transforms do to their skinned meshes.
class RigMover {
 public:
  RigMover(const Scene& scene, std::span<const EntityId> targets)
      : rigs_(loose_rigs(scene, targets)), helper_nodes_(rigs_.size(), NodeNumber::None) {}

  bool empty() const { return rigs_.empty(); }
  /// Calls `write`, which must give the targets the transforms `after`, and then moves the rigs
  /// from where they were with the targets at `before`. If it fails, it has changed nothing.
  Result<TreeEdit> carry(Scene& scene, std::span<const EntityId> targets,
                         std::span<const Trs> before, std::span<const Trs> after,
                         FunctionRef<void()> write);

 private:
  std::vector<RigTop> rigs_;
  /// Kept from one preview to the next, so that a long drag uses up no node numbers.
  std::vector<NodeNumber> helper_nodes_;
};

/// Applies `operation` for the first time, and carries the rigs of whatever it gave another local
/// transform in the same parent. The result does both, and stays applied.
Result<std::unique_ptr<Operation>> apply_with_rigs(Scene& scene,
                                                   std::unique_ptr<Operation> operation);

}  // namespace zui::detail
