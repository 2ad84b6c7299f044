#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include <zui/editor_session/scene.hpp>

/// @file
/// A file may show one tree of nodes in several scenes. A change to their values shows in all of
/// those. Once the tree changes shape, it is this scene's alone, and the others keep it as it was
/// just before.

namespace zui {

/// Node trees that other scenes share all together or not at all, such as a mesh and its skeleton.
struct SharedTrees {
  struct Member {
    NodeNumber node = NodeNumber::None;
    NodeNumber parent = NodeNumber::None;
  };
  std::vector<Member> members{};  ///< Every node and its parent, as they were loaded.
};

/// Marks a root that the file's other scenes also show. Loaders add it.
struct SharedComponent {
  NodeNumber root = NodeNumber::None;          ///< The root's node number.
  std::vector<std::string> scenes{};           ///< The names of the other scenes.
  std::shared_ptr<const SharedTrees> trees{};  ///< Everything that is shared along with the root.
};

namespace detail {
/// Whether no member has been deleted or reparented, and none has gained a child.
bool has_same_shape(const Scene& scene, const SharedTrees& trees);

/// Once an EditorSession has made the tree at `root` this scene's own: the values that its members
/// last shared, as entities with their node numbers. Otherwise null.
const Scene* kept_for_others(const Scene& scene, NodeNumber root);
}  // namespace detail

/// Returns the names of the other scenes that show `entity`. It visits every member of its trees.
std::span<const std::string> scenes_sharing(const Scene& scene, EntityId entity);

}  // namespace zui
