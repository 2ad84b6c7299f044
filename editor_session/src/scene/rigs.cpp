#include "scene/rigs.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include <zui/editor_session/helper.hpp>

#include "scene/scene_data.hpp"

namespace zui::detail {
namespace {

/// Of entities in the scene, by slot.
using EntitySet = std::unordered_set<std::uint32_t>;

std::vector<EntityId> joints_of(const Scene& scene, EntityId mesh) {
  std::vector<EntityId> joints;
  for (const NodeNumber node : scene.get<DeformComponent>(mesh)->joints) {
    if (const EntityId joint = scene.find(node)) joints.push_back(joint);
  }
  return joints;
}

bool is_skinned(const Scene& scene, EntityId entity) {
  const auto* deform = scene.get<DeformComponent>(entity);
  return deform && !deform->joints.empty() && scene.mesh(entity) != MeshId::None;
}

/// Hands out each rig once.
class RigFinder {
 public:
  explicit RigFinder(const Scene& scene) : scene_(scene) {
    for (const EntityId mesh : scene.with<DeformComponent>()) {
      for (const EntityId joint : joints_of(scene, mesh)) meshes_[joint.index].push_back(mesh);
    }
  }

  std::vector<EntityId> take_tops(EntityId mesh) {
    std::vector<EntityId> joints;
    for (std::vector<EntityId> meshes{mesh}; !meshes.empty();) {
      const EntityId next = meshes.back();
      meshes.pop_back();
      if (!taken_.insert(next.index).second) continue;
      for (const EntityId joint : joints_of(scene_, next)) {
        const std::vector<EntityId> others = std::exchange(meshes_[joint.index], {});
        meshes.insert(meshes.end(), others.begin(), others.end());
        joints.push_back(joint);
      }
    }
    return with_holders(scene_.topmost(joints));
  }

 private:
  /// An armature is the better thing to move, and the only right one if it is animated.
  std::vector<EntityId> with_holders(std::vector<EntityId> tops) const {
    EntitySet held;
    for (std::size_t i = 0; i < tops.size(); ++i) {
      held.insert(tops[i].index);
      const EntityId parent = scene_.parent(tops[i]);
      if (!parent || scene_.mesh(parent) != MeshId::None || scene_.get<LightComponent>(parent) ||
          scene_.get<CameraComponent>(parent)) {
        continue;
      }
      EntityId child = scene_.first_child(parent);
      while (child && held.contains(child.index)) child = scene_.next_sibling(child);
      if (!child) tops.push_back(parent);
    }
    std::erase_if(tops, [&](EntityId top) { return is_helper(scene_, top); });
    return scene_.topmost(tops);
  }

  const Scene& scene_;
  /// By joint.
  std::unordered_map<std::uint32_t, std::vector<EntityId>> meshes_;
  EntitySet taken_;
};

/// From a lost joint to the entity that takes its place, which it finds.
glm::dmat4 pass_on(const Scene& scene, EntityId mesh, const EntitySet& staying, EntityId& joint) {
  const glm::dmat4 world = scene.world(joint);
  glm::dmat4 below(1);
  for (; joint && !staying.contains(joint.index); joint = scene.parent(joint)) {
    below = to_matrix(scene.local(joint)) * below;
  }
  if (joint) return below;
  joint = mesh;
  const glm::dmat4 own = scene.world(mesh);
  return std::isnormal(glm::determinant(own)) ? glm::inverse(own) * world : world;
}

}  // namespace

bool may_have_rigs(const Scene& scene) {
  const SparsePool* pool = SceneData::of(scene).pool(typeid(DeformComponent));
  return pool && !pool->values.empty();
}

std::vector<RigTop> loose_rigs(const Scene& scene, std::span<const EntityId> entities) {
  if (!may_have_rigs(scene)) return {};
  const std::vector<EntityId> roots = scene.topmost(entities);
  std::vector<EntityId> meshes;
  for (const EntityId root : roots) {
    for (const EntityId entity : scene.subtree(root)) {
      if (is_skinned(scene, entity)) meshes.push_back(entity);
    }
  }
  if (meshes.empty()) return {};
  std::unordered_map<std::uint32_t, EntityId> root_of;
  for (const EntityId root : roots) {
    for (const EntityId entity : scene.subtree(root)) root_of[entity.index] = root;
  }
  const auto is_inside = [&](EntityId entity) { return root_of.contains(entity.index); };

  std::optional<RigFinder> finder;
  std::vector<EntityId> tops;
  std::unordered_map<std::uint32_t, EntityId> mesh_of;
  for (const EntityId mesh : meshes) {
    const std::vector<EntityId> joints = joints_of(scene, mesh);
    const auto is_with_mesh = [&](EntityId joint) {
      return is_inside(joint) && root_of[joint.index] == root_of[mesh.index];
    };
    if (std::ranges::all_of(joints, is_with_mesh)) continue;
    if (std::ranges::any_of(joints, is_with_mesh) &&
        std::ranges::none_of(scene.topmost(joints), is_with_mesh)) {
      continue;
    }
    if (!finder) finder.emplace(scene);
    for (const EntityId top : finder->take_tops(mesh)) {
      if (is_inside(top)) continue;
      tops.push_back(top);
      mesh_of[top.index] = mesh;
    }
  }
  std::vector<RigTop> loose;
  for (const EntityId top : scene.topmost(tops)) loose.push_back({mesh_of[top.index], top});
  return loose;
}

std::vector<std::size_t> characters_of(const Scene& scene, std::span<const EntityId> tops) {
  std::vector<std::size_t> first(tops.size());
  std::iota(first.begin(), first.end(), 0);
  if (!may_have_rigs(scene)) return first;
  const auto first_of = [&](std::size_t top) {
    while (first[top] != top) top = first[top] = first[first[top]];
    return top;
  };
  // By slot: the top that holds it or, for a joint outside them all, the first that uses it.
  std::unordered_map<std::uint32_t, std::size_t> owner;
  std::vector<EntityId> meshes;
  for (std::size_t top = 0; top < tops.size(); ++top) {
    for (const EntityId entity : scene.subtree(tops[top])) {
      owner[entity.index] = top;
      if (is_skinned(scene, entity)) meshes.push_back(entity);
    }
  }
  for (const EntityId mesh : meshes) {
    for (const EntityId joint : joints_of(scene, mesh)) {
      const std::size_t a = first_of(owner[mesh.index]);
      const std::size_t b = first_of(owner.try_emplace(joint.index, a).first->second);
      first[std::max(a, b)] = std::min(a, b);
    }
  }
  for (std::size_t top = 0; top < tops.size(); ++top) first[top] = first_of(top);
  return first;
}

bool holds_skin(const Scene& scene, EntityId root) {
  for (const EntityId entity : scene.subtree(root)) {
    if (is_skinned(scene, entity)) return true;
  }
  return false;
}

Duplicates duplicate_with_rigs(Scene& scene, std::span<const EntityId> tops) {
  std::vector<EntityId> originals(tops.begin(), tops.end());
  for (const RigTop& rig : loose_rigs(scene, tops)) originals.push_back(rig.top);
  const bool with_rigs = originals.size() > tops.size();
  if (with_rigs) originals = scene.topmost(originals);
  Duplicates made;
  made.added.reserve(originals.size());
  for (const EntityId original : originals) made.added.push_back(scene.duplicate(original));
  if (originals.size() > 1) rebind_copies(scene, originals, made.added);
  if (!with_rigs) return {made.added, made.added};

  // A mesh may be inside its own rig.
  std::unordered_map<std::uint32_t, EntityId> copy_of;
  for (std::size_t i = 0; i < originals.size(); ++i) {
    EntityRange copy = scene.subtree(made.added[i]);
    for (const EntityId original : scene.subtree(originals[i])) {
      copy_of[original.index] = *copy;
      ++copy;
    }
  }
  for (const EntityId top : tops) made.copies.push_back(copy_of[top.index]);
  return made;
}

std::vector<std::pair<EntityId, DeformComponent>> skins_without(const Scene& scene,
                                                                std::span<const EntityId> tops) {
  if (!may_have_rigs(scene)) return {};
  std::vector<bool> lost(scene.node_count());
  for (const EntityId top : tops) {
    for (const EntityId entity : scene.subtree(top)) {
      lost[static_cast<std::size_t>(scene.node(entity))] = true;
    }
  }
  const auto is_lost = [&](NodeNumber node) {
    return static_cast<std::size_t>(node) < lost.size() && lost[static_cast<std::size_t>(node)];
  };
  std::vector<std::pair<EntityId, DeformComponent>> skins;
  for (const auto& [slot, value] : SceneData::of(scene).pool(typeid(DeformComponent))->values) {
    const EntityId mesh = SceneData::of(scene).id_of(slot);
    const auto& was = std::any_cast<const DeformComponent&>(value);
    if (!was.deformer || is_lost(scene.node(mesh)) || std::ranges::none_of(was.joints, is_lost)) {
      continue;
    }
    EntitySet staying;
    for (const EntityId joint : joints_of(scene, mesh)) {
      if (!is_lost(scene.node(joint))) staying.insert(joint.index);
    }
    DeformComponent deform = was;
    auto deformer = std::make_shared<Deformer>(*was.deformer);
    deformer->rebound = true;
    for (std::size_t i = 0; i < std::min(was.joints.size(), deformer->inverse_binds.size()); ++i) {
      if (!is_lost(was.joints[i])) continue;
      EntityId joint = scene.find(was.joints[i]);
      glm::dmat4& bind = deformer->inverse_binds[i];
      bind = pass_on(scene, mesh, staying, joint) * bind;
      deform.joints[i] = scene.node(joint);
    }
    deform.deformer = std::move(deformer);
    skins.emplace_back(mesh, std::move(deform));
  }
  return skins;
}

}  // namespace zui::detail
