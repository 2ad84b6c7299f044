#pragma once

#include <memory>
#include <vector>

#include <zui/editor_session/operation.hpp>
#include <zui/editor_session/shared_nodes.hpp>

namespace zui::detail {

/// Notices the edits that make a shared tree this scene's own, or shared again.
class UnshareTracker {
 public:
  explicit UnshareTracker(const Scene& scene);

  /// Takes each applied operation on its way into the history. For any trees that it parts from
  /// the other scenes, what comes back also keeps the values that they had before it.
  std::unique_ptr<Operation> follow(Scene& scene, std::unique_ptr<Operation> operation);

 private:
  std::vector<std::shared_ptr<const SharedTrees>> shared_;
  Revision structure_ = 0;
};

}  // namespace zui::detail
