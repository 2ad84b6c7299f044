#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

#include <zui/editor_session/animation.hpp>
#include <zui/editor_session/scene.hpp>

namespace zui::detail {

struct SceneData;

/// Derives a mesh for each entity with a DeformComponent, in the entity's own coordinates. So
/// moving it together with its joints bends nothing again, and equal poses share one mesh.
class DeformationSystem {
 public:
  /// Call it after the hierarchy is up to date.
  void update(SceneData& scene);
  /// The mesh as it is drawn, or null.
  const Mesh* mesh_of(const SceneData& scene, std::uint32_t slot) const;
  /// The scene's assets, followed by the deformed meshes.
  const std::shared_ptr<const SceneAssets>& assets(const SceneData& scene) const;

 private:
  struct Pose {
    std::shared_ptr<const Deformer> deformer{};
    MeshId rest = MeshId::None;
    std::vector<glm::dmat4> joints{};
    std::vector<double> weights{};
    Mesh mesh{};

    bool same_as(const Pose& other) const;
  };
  using Poses = std::map<std::uint32_t, std::shared_ptr<const Pose>>;

  Poses find_poses(const SceneData& scene) const;
  void publish(SceneData& scene, bool changed);

  Poses poses_;
  std::shared_ptr<const SceneAssets> assets_;
  SceneRevisions seen_;
};

/// Has the deformed meshes within `copies` follow the copies of their joints. The two lists are the
/// tops of subtrees that are alike.
void rebind_copies(Scene& scene, std::span<const EntityId> originals,
                   std::span<const EntityId> copies);

}  // namespace zui::detail
