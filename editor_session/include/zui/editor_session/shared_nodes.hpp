#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <zui/editor_session/scene.hpp>

// A file may show one tree of nodes in several scenes. A change to their values shows in all of
// those. Once the tree changes shape, it is this scene's alone, and the others keep it as it was
// just before.

namespace zui {

/// Trees that are shared together or not at all, such as a skinned mesh and its skeleton.
struct SharedTrees {
  struct Member {
    NodeNumber node = NodeNumber::None;
    NodeNumber parent = NodeNumber::None;
  };
  /// As they were loaded.
  std::vector<Member> members{};
};

/// A built-in component that a loader gives to each root that other scenes show too.
struct SharedComponent {
  NodeNumber root = NodeNumber::None;
  std::vector<std::string> scenes{};
  std::shared_ptr<const SharedTrees> trees{};
};

/// Whether no member has been deleted or reparented, and none has gained a child.
bool has_same_shape(const Scene& scene, const SharedTrees& trees);

/// Once an EditorSession has made the tree at `root` this scene's own: the values that its members
/// last shared, as entities with their node numbers. Otherwise null.
const Scene* kept_for_others(const Scene& scene, NodeNumber root);

/// The names of the other scenes that show `entity`. It reads all that is shared along with it.
std::span<const std::string> scenes_sharing(const Scene& scene, EntityId entity);

}  // namespace zui
