#pragma once

#include <span>
#include <utility>
#include <vector>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

// The joints alone place a skinned mesh, and they need not be anywhere near it in the hierarchy.
// So what is done to the mesh's entity has to be done to its rig.

namespace zui::detail {

/// One top of the rig of a skinned mesh. A rig is the joints of all the skins that share any,
/// and the empties above that hold nothing else.
struct RigTop {
  EntityId mesh{};
  EntityId top{};
};

/// Whether any entity may have a skin. It takes no time.
bool may_have_rigs(const Scene& scene);

/// For the skinned meshes within `entities`: the tops of their rigs that are not within those too.
/// None is inside another. An entity that holds only the lower part of a skeleton is a limb to
/// pose, and has no rig to bring along.
std::vector<RigTop> loose_rigs(const Scene& scene, std::span<const EntityId> entities);

/// For entities that are not within one another: the index of the first of them that is part of the
/// same character, which is each one's own unless skins tie it to others.
std::vector<std::size_t> characters_of(const Scene& scene, std::span<const EntityId> tops);
/// Whether a skinned mesh is within it.
bool holds_skin(const Scene& scene, EntityId root);

struct Duplicates {
  /// One for each entity that was asked for.
  std::vector<EntityId> copies{};
  /// The tops of all that was added.
  std::vector<EntityId> added{};
};

/// Duplicates entities that are not within one another, and their loose rigs. A copied mesh follows
/// the copies of its joints.
Duplicates duplicate_with_rigs(Scene& scene, std::span<const EntityId> tops);

/// What the skinned meshes that stay need in order to keep their shape once `tops` are removed.
/// Vertices pass from a lost joint to the nearest one above it, or else to the mesh's own entity.
std::vector<std::pair<EntityId, DeformComponent>> skins_without(const Scene& scene,
                                                                std::span<const EntityId> tops);

}  // namespace zui::detail
