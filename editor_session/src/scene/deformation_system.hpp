#pragma once

#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <unordered_map>
#include <utility>
#include <vector>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

namespace zui::detail {

struct SceneData;

/// Derives a mesh for each entity with a DeformComponent, in the entity's own coordinates. So
/// moving it together with its joints bends nothing again, and equal poses share one mesh. An
/// update visits only the rigs that a change has reached.
class DeformationSystem {
 public:
  /// Says that a deformed entity or a joint has changed, moved in the world or gone.
  void note(std::uint32_t slot);
  /// Call it after the hierarchy is up to date.
  void update(SceneData& scene);
  /// The mesh as it is drawn, or null.
  const Mesh* mesh_of(const SceneData& scene, std::uint32_t slot) const;
  /// The scene's assets, followed by the deformed meshes.
  std::shared_ptr<const SceneAssets> publish(const SceneData& scene);

 private:
  struct Pose {
    std::shared_ptr<const Deformer> deformer{};
    MeshId rest = MeshId::None;
    std::vector<glm::dmat4> joints{};
    std::vector<double> weights{};
    Mesh mesh{};

    bool same_as(const Pose& other) const;
    /// Nearly always equal for poses that are the same.
    std::size_t hash() const;
  };
  /// A place among the deformed meshes. With no users, it is free.
  struct SharedPose {
    std::shared_ptr<const Pose> pose{};
    std::size_t hash = 0;
    std::size_t users = 0;
  };
  struct Rig {
    /// An index into `poses_`.
    std::size_t pose = 0;
    /// Slots, with zero for a joint that is not in the scene.
    std::vector<std::uint32_t> joints{};
  };

  /// The deformed entities that may need another pose, once each.
  std::vector<std::uint32_t> take_stale(SceneData& scene);
  void refresh(SceneData& scene, std::uint32_t slot);
  void follow(SceneData& scene, std::uint32_t slot, Rig& rig, std::vector<std::uint32_t> joints);
  std::size_t use_pose(Pose pose, const Mesh& rest);
  void release_pose(std::size_t index);

  std::unordered_map<std::uint32_t, Rig> rigs_;
  /// Each joint with each entity that it bends.
  std::set<std::pair<std::uint32_t, std::uint32_t>> followers_;
  std::vector<std::uint32_t> noted_;
  /// By slot.
  std::vector<bool> is_noted_;

  std::vector<SharedPose> poses_;
  std::vector<std::size_t> free_poses_;
  std::unordered_map<std::size_t, std::size_t> pose_by_hash_;

  /// Null when it is to be made again.
  std::shared_ptr<const SceneAssets> published_;
  std::shared_ptr<const SceneAssets> seen_assets_;
  Revision seen_structure_ = 0;
};

/// Has the deformed meshes within `copies` follow the copies of their joints. The two lists are the
/// tops of subtrees that are alike.
void rebind_copies(Scene& scene, std::span<const EntityId> originals,
                   std::span<const EntityId> copies);

}  // namespace zui::detail
