#include "scene/deformation_system.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include "scene/scene_data.hpp"

namespace zui::detail {
namespace {

/// Equal but for the rounding that moving a whole skeleton brings.
bool nearly_same(const glm::dmat4& a, const glm::dmat4& b) {
  for (int column = 0; column < 4; ++column) {
    if (!(glm::length(a[column] - b[column]) <= 1e-9 * (1 + glm::length(a[column])))) return false;
  }
  return true;
}

void add_scaled(std::vector<glm::vec3>& to, const std::vector<glm::vec3>& change, double weight) {
  if (weight == 0 || change.size() != to.size()) return;
  for (std::size_t i = 0; i < to.size(); ++i) to[i] += change[i] * static_cast<float>(weight);
}

glm::mat4 blend(const Deformer::Part& part, std::size_t vertex, std::span<const glm::mat4> joints) {
  glm::mat4 sum(0);
  for (const Deformer::Influences& set : part.influences) {
    if (vertex >= std::min(set.joints.size(), set.weights.size())) continue;
    for (int i = 0; i < 4; ++i) {
      const float weight = set.weights[vertex][i];
      const std::size_t joint = set.joints[vertex][i];
      if (weight > 0 && joint < joints.size()) sum += joints[joint] * weight;
    }
  }
  // The corner holds the sum of the weights, which files do not always bring to 1.
  return sum[3].w > 0 ? sum / sum[3].w : glm::mat4(1);
}

Geometry bend(const Deformer::Part& part, std::span<const glm::mat4> joints,
              std::span<const double> weights) {
  Geometry geometry = *part.geometry;
  for (std::size_t i = 0; i < std::min(part.targets.size(), weights.size()); ++i) {
    add_scaled(geometry.positions, part.targets[i].positions, weights[i]);
    add_scaled(geometry.normals, part.targets[i].normals, weights[i]);
  }
  for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
    const glm::mat4 matrix = blend(part, i, joints);
    const glm::vec3 position(matrix * glm::vec4(geometry.positions[i], 1));
    if (std::isfinite(position.x + position.y + position.z)) geometry.positions[i] = position;
    if (i >= geometry.normals.size()) continue;
    const glm::vec3 normal = geometry.normals[i] * glm::inverse(glm::mat3(matrix));
    if (const float length = glm::length(normal); std::isnormal(length)) {
      geometry.normals[i] = normal / length;
    }
  }
  return geometry;
}

Mesh bend(Mesh mesh, const Deformer& deformer, std::span<const glm::dmat4> joints,
          std::vector<double> weights) {
  const std::vector<glm::mat4> matrices(joints.begin(), joints.end());
  for (std::size_t i = 0; i < std::min(weights.size(), deformer.rest_weights.size()); ++i) {
    weights[i] -= deformer.rest_weights[i];
  }
  mesh.bounds = {};
  for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
    auto geometry = std::make_shared<const Geometry>(bend(deformer.parts[i], matrices, weights));
    for (const glm::vec3& position : geometry->positions) mesh.bounds.add(glm::dvec3(position));
    mesh.primitives[i].geometry = std::move(geometry);
  }
  return mesh;
}

std::vector<glm::dmat4> joint_matrices(const SceneData& scene, std::uint32_t slot,
                                       const DeformComponent& deform) {
  const std::vector<glm::dmat4>& binds = deform.deformer->inverse_binds;
  std::vector<glm::dmat4> matrices(std::min(binds.size(), deform.joints.size()), glm::dmat4(1));
  const glm::dmat4x3 own = scene.hierarchy.world(scene, slot);
  if (!std::isnormal(glm::determinant(glm::dmat3(own)))) return matrices;
  const glm::dmat3 into_own = glm::inverse(glm::dmat3(own));
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    const auto node = static_cast<std::size_t>(deform.joints[i]);
    if (node >= scene.slot_of_node.size() || scene.slot_of_node[node] == 0) continue;
    glm::dmat4x3 joint = scene.hierarchy.world(scene, scene.slot_of_node[node]);
    joint[3] -= own[3];
    matrices[i] = glm::dmat4(into_own * joint) * binds[i];
  }
  return matrices;
}

const Mesh* rest_mesh(const SceneData& scene, std::uint32_t slot) {
  const auto index = static_cast<std::size_t>(scene.slots[slot].mesh.mesh);
  return index < scene.assets->meshes.size() ? &scene.assets->meshes[index] : nullptr;
}

bool deforms(const DeformComponent& deform, const Mesh* mesh) {
  return mesh && deform.deformer && !(deform.joints.empty() && deform.weights.empty()) &&
         std::ranges::equal(mesh->primitives, deform.deformer->parts, {}, &Primitive::geometry,
                            &Deformer::Part::geometry);
}

}  // namespace

bool DeformationSystem::Pose::same_as(const Pose& other) const {
  return deformer == other.deformer && rest == other.rest && weights == other.weights &&
         std::ranges::equal(joints, other.joints, nearly_same);
}

void DeformationSystem::update(SceneData& scene) {
  if (seen_ == scene.revisions) return publish(scene, false);
  const bool new_assets = std::exchange(seen_, scene.revisions).assets != scene.revisions.assets;
  const Poses before = std::exchange(poses_, find_poses(scene));
  for (const auto& [slot, pose] : before) {
    if (!poses_.contains(slot)) scene.hierarchy.draw_as(slot, scene.slots[slot].mesh.mesh);
  }
  if (poses_.empty()) {
    assets_.reset();
  } else {
    publish(scene, new_assets || before != poses_);
  }
}

DeformationSystem::Poses DeformationSystem::find_poses(const SceneData& scene) const {
  Poses poses;
  const SparsePool* pool = scene.pool(typeid(DeformComponent));
  if (!pool) return poses;
  std::unordered_map<const Deformer*, std::shared_ptr<const Pose>> latest;
  for (const auto& [slot, value] : pool->values) {
    const auto& deform = std::any_cast<const DeformComponent&>(value);
    const Mesh* rest = rest_mesh(scene, slot);
    if (!deforms(deform, rest)) continue;
    Pose pose{deform.deformer, scene.slots[slot].mesh.mesh, joint_matrices(scene, slot, deform),
              deform.weights};
    std::shared_ptr<const Pose>& shared = latest[deform.deformer.get()];
    if (const auto old = poses_.find(slot); old != poses_.end() && old->second->same_as(pose)) {
      shared = old->second;
    } else if (!shared || !shared->same_as(pose)) {
      pose.mesh = bend(*rest, *deform.deformer, pose.joints, pose.weights);
      shared = std::make_shared<const Pose>(std::move(pose));
    }
    poses[slot] = shared;
  }
  return poses;
}

void DeformationSystem::publish(SceneData& scene, bool changed) {
  const auto joined = changed ? std::make_shared<SceneAssets>(*scene.assets) : nullptr;
  std::unordered_map<const Pose*, MeshId> ids;
  for (const auto& [slot, pose] : poses_) {
    const auto next = static_cast<MeshId>(scene.assets->meshes.size() + ids.size());
    const auto [entry, is_new] = ids.try_emplace(pose.get(), next);
    if (is_new && joined) {
      // A pose outlasts a change of its mesh's materials.
      const Mesh& rest = *rest_mesh(scene, slot);
      std::vector<Primitive>& parts = joined->meshes.emplace_back(pose->mesh).primitives;
      for (std::size_t i = 0; i < parts.size(); ++i)
        parts[i].material = rest.primitives[i].material;
    }
    scene.hierarchy.draw_as(slot, entry->second);
  }
  if (joined) assets_ = joined;
}

const Mesh* DeformationSystem::mesh_of(const SceneData& scene, std::uint32_t slot) const {
  const auto pose = poses_.find(slot);
  return pose == poses_.end() ? rest_mesh(scene, slot) : &pose->second->mesh;
}

const std::shared_ptr<const SceneAssets>& DeformationSystem::assets(const SceneData& scene) const {
  return assets_ ? assets_ : scene.assets;
}

void rebind_copies(Scene& scene, std::span<const EntityId> originals,
                   std::span<const EntityId> copies) {
  if (!SceneData::of(scene).pool(typeid(DeformComponent))) return;
  std::unordered_map<NodeNumber, NodeNumber> copy_of;
  std::vector<EntityId> deformed;
  for (std::size_t i = 0; i < copies.size(); ++i) {
    EntityRange original = scene.subtree(originals[i]);
    for (const EntityId copy : scene.subtree(copies[i])) {
      copy_of[scene.node(*original)] = scene.node(copy);
      if (scene.get<DeformComponent>(copy)) deformed.push_back(copy);
      ++original;
    }
  }
  for (const EntityId copy : deformed) {
    DeformComponent deform = *scene.get<DeformComponent>(copy);
    if (!std::ranges::all_of(deform.joints, [&](NodeNumber n) { return copy_of.contains(n); })) {
      continue;
    }
    for (NodeNumber& joint : deform.joints) joint = copy_of[joint];
    scene.set(copy, std::move(deform));
  }
}

}  // namespace zui::detail
