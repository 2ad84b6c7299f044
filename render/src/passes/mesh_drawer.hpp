#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "passes/backend.hpp"
#include "passes/lighting.hpp"
#include "passes/scene_mirror.hpp"

namespace zui::render {

/// Turns runs of instances into draws, for shading, masking or picking. Make it in Prepare.
class MeshDrawer {
 public:
  /// `target` gives the program and the attachments. Only Program::MeshShade uses `lighting`.
  MeshDrawer(Backend& backend, const SceneMirror& mirror, const Lens& lens,
             const PipelineKey& target, const Lighting& lighting, float point_size);

  void add(std::span<const InstanceRun> runs);
  /// Draws what was added: opaque surfaces nearest first, then blended ones farthest first.
  /// On a software rasteriser, it calls `finish_draws` between portions of a large scene.
  void record(VkCommandBuffer commands, FunctionRef<void()> finish_draws);

 private:
  struct BoundMaterial {
    const Material* material = nullptr;
    std::uint32_t features = 0;
    VkDescriptorSet set = VK_NULL_HANDLE;
  };
  struct Draw {
    VkPipeline pipeline = VK_NULL_HANDLE;
    const BoundMaterial* material = nullptr;
    const GpuGeometry* geometry = nullptr;
    InstanceRun run{};
    bool blended = false;
    /// Draws go in ascending order of this.
    double order = 0;
  };

  bool shading() const { return target_.program == Program::MeshShade; }
  const BoundMaterial& bind_material(MaterialId id);
  VkPipeline pipeline_for(const Geometry& geometry, const BoundMaterial& material);
  void add(std::span<const InstanceRun> runs, const Primitive& primitive);
  void bind_geometry(VkCommandBuffer commands, const Draw& draw) const;
  void draw_in_portions(VkCommandBuffer commands, const Draw& draw,
                        FunctionRef<void()> finish_draws);
  void draw_instances(VkCommandBuffer commands, const Draw& draw, std::uint32_t first,
                      std::uint32_t count) const;

  Backend& backend_;
  const SceneMirror& mirror_;
  const Lens& lens_;
  PipelineKey target_;
  std::uint32_t light_features_;
  Slice view_;
  Material default_material_;
  std::unordered_map<MaterialId, BoundMaterial> materials_;
  std::vector<Draw> draws_;
  std::uint64_t unfinished_indices_ = 0;
};

}  // namespace zui::render
