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

std::vector<std::uint32_t> joint_slots(const SceneData& scene, const DeformComponent& deform) {
  std::vector<std::uint32_t> slots;
  slots.reserve(deform.joints.size());
  for (const NodeNumber joint : deform.joints) {
    const auto node = static_cast<std::size_t>(joint);
    slots.push_back(node < scene.slot_of_node.size() ? scene.slot_of_node[node] : 0);
  }
  return slots;
}

std::vector<glm::dmat4> joint_matrices(const SceneData& scene, std::uint32_t slot,
                                       std::span<const std::uint32_t> joints,
                                       std::span<const glm::dmat4> binds) {
  std::vector<glm::dmat4> matrices(std::min(binds.size(), joints.size()), glm::dmat4(1));
  const glm::dmat4x3 own = scene.hierarchy.world(scene, slot);
  if (!std::isnormal(glm::determinant(glm::dmat3(own)))) return matrices;
  const glm::dmat3 into_own = glm::inverse(glm::dmat3(own));
  for (std::size_t i = 0; i < matrices.size(); ++i) {
    if (joints[i] == 0) continue;
    glm::dmat4x3 joint = scene.hierarchy.world(scene, joints[i]);
    joint[3] -= own[3];
    matrices[i] = glm::dmat4(into_own * joint) * binds[i];
  }
  return matrices;
}

MeshId id_after(const SceneAssets& assets, std::size_t pose) {
  return static_cast<MeshId>(assets.meshes.size() + pose);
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

std::size_t DeformationSystem::Pose::hash() const {
  std::size_t hash = std::hash<const Deformer*>()(deformer.get()) + static_cast<std::size_t>(rest);
  const glm::dvec4 point(0.31, 0.57, 0.83, 1);
  const glm::dvec4 direction(0.73, 0.41, 0.19, 0);
  // Round numbers lie far from where this grid rounds the other way.
  const auto mix = [&](double value) {
    hash = hash * 31 + std::hash<double>()(std::round(value * 27182.818));
  };
  for (const double weight : weights) mix(weight);
  for (const glm::dmat4& joint : joints) mix(glm::dot(joint * point, direction));
  return hash;
}

void DeformationSystem::note(std::uint32_t slot) {
  if (slot >= is_noted_.size()) is_noted_.resize(slot + 1);
  if (is_noted_[slot]) return;
  is_noted_[slot] = true;
  noted_.push_back(slot);
}

void DeformationSystem::update(SceneData& scene) {
  const SparsePool* pool = scene.pool(typeid(DeformComponent));
  if (!pool) return;
  for (const std::uint32_t slot : take_stale(scene)) refresh(scene, slot);
  if (seen_assets_ == scene.assets) return;
  seen_assets_ = scene.assets;
  published_.reset();
  for (const auto& [slot, value] : pool->values) {
    const auto rig = rigs_.find(slot);
    const bool bends =
        deforms(std::any_cast<const DeformComponent&>(value), rest_mesh(scene, slot));
    if (bends != (rig != rigs_.end())) {
      refresh(scene, slot);
    } else if (bends) {
      scene.hierarchy.draw_as(slot, id_after(*scene.assets, rig->second.pose));
    }
  }
}

std::vector<std::uint32_t> DeformationSystem::take_stale(SceneData& scene) {
  std::vector<std::uint32_t> stale;
  const auto add_followers = [&](std::uint32_t joint) {
    for (auto pair = followers_.lower_bound({joint, 0});
         pair != followers_.end() && pair->first == joint; ++pair) {
      stale.push_back(pair->second);
    }
  };
  for (const std::uint32_t slot : noted_) {
    is_noted_[slot] = false;
    if (scene.slots[slot].maybe_sparse) stale.push_back(slot);
    add_followers(slot);
  }
  noted_.clear();
  // A joint that was missing may have come.
  if (std::exchange(seen_structure_, scene.revisions.structure) != scene.revisions.structure) {
    add_followers(0);
  }
  std::ranges::sort(stale);
  stale.erase(std::unique(stale.begin(), stale.end()), stale.end());
  return stale;
}

void DeformationSystem::refresh(SceneData& scene, std::uint32_t slot) {
  const auto& components = scene.pool(typeid(DeformComponent))->values;
  const auto found = components.find(slot);
  const auto* deform =
      found == components.end() ? nullptr : std::any_cast<DeformComponent>(&found->second);
  const Mesh* rest = rest_mesh(scene, slot);
  if (!deform || !deforms(*deform, rest)) {
    const auto old = rigs_.find(slot);
    if (old == rigs_.end()) return;
    follow(scene, slot, old->second, {});
    release_pose(old->second.pose);
    rigs_.erase(old);
    return scene.hierarchy.draw_as(slot, scene.slots[slot].mesh.mesh);
  }
  const auto [entry, is_new] = rigs_.try_emplace(slot);
  Rig& rig = entry->second;
  follow(scene, slot, rig, joint_slots(scene, *deform));
  Pose pose{deform->deformer, scene.slots[slot].mesh.mesh,
            joint_matrices(scene, slot, rig.joints, deform->deformer->inverse_binds),
            deform->weights};
  if (is_new || !poses_[rig.pose].pose->same_as(pose)) {
    if (!is_new) release_pose(rig.pose);
    rig.pose = use_pose(std::move(pose), *rest);
  }
  scene.hierarchy.draw_as(slot, id_after(*scene.assets, rig.pose));
}

void DeformationSystem::follow(SceneData& scene, std::uint32_t slot, Rig& rig,
                               std::vector<std::uint32_t> joints) {
  if (joints == rig.joints) return;
  for (const std::uint32_t joint : rig.joints) followers_.erase({joint, slot});
  rig.joints = std::move(joints);
  for (const std::uint32_t joint : rig.joints) {
    followers_.emplace(joint, slot);
    if (joint != 0) scene.slots[joint].maybe_rigged = true;
  }
}

std::size_t DeformationSystem::use_pose(Pose pose, const Mesh& rest) {
  const std::size_t hash = pose.hash();
  if (const auto known = pose_by_hash_.find(hash);
      known != pose_by_hash_.end() && poses_[known->second].pose->same_as(pose)) {
    ++poses_[known->second].users;
    return known->second;
  }
  if (free_poses_.empty()) {
    free_poses_.push_back(poses_.size());
    poses_.emplace_back();
  }
  const std::size_t index = free_poses_.back();
  free_poses_.pop_back();
  pose.mesh = bend(rest, *pose.deformer, pose.joints, pose.weights);
  poses_[index] = {std::make_shared<const Pose>(std::move(pose)), hash, 1};
  published_.reset();
  return pose_by_hash_[hash] = index;
}

void DeformationSystem::release_pose(std::size_t index) {
  SharedPose& shared = poses_[index];
  if (--shared.users > 0) return;
  if (const auto known = pose_by_hash_.find(shared.hash);
      known != pose_by_hash_.end() && known->second == index) {
    pose_by_hash_.erase(known);
  }
  shared = {};
  free_poses_.push_back(index);
  published_.reset();
}

const Mesh* DeformationSystem::mesh_of(const SceneData& scene, std::uint32_t slot) const {
  const auto rig = scene.slots[slot].maybe_rigged ? rigs_.find(slot) : rigs_.end();
  return rig == rigs_.end() ? rest_mesh(scene, slot) : &poses_[rig->second.pose].pose->mesh;
}

std::shared_ptr<const SceneAssets> DeformationSystem::publish(const SceneData& scene) {
  if (rigs_.empty()) return scene.assets;
  if (published_) return published_;
  const auto joined = std::make_shared<SceneAssets>(*scene.assets);
  for (const SharedPose& shared : poses_) {
    Mesh& mesh = joined->meshes.emplace_back();
    if (!shared.pose) continue;
    mesh = shared.pose->mesh;
    // A pose outlasts a change of its mesh's materials.
    const Mesh& rest = scene.assets->meshes[static_cast<std::size_t>(shared.pose->rest)];
    for (std::size_t i = 0; i < mesh.primitives.size(); ++i) {
      mesh.primitives[i].material = rest.primitives[i].material;
    }
  }
  return published_ = joined;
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
