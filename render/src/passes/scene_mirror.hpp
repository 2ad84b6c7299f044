#pragma once

#include <array>
#include <list>
#include <map>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/scene_view.hpp>

#include "gpu/uploader.hpp"
#include "passes/cluster_tree.hpp"

namespace zui::render {

/// The instances of one mesh that have one winding, in a vertex buffer of their own.
struct InstanceGroup {
  using Member = ClusterTree::Member;

  MeshId mesh = MeshId::None;
  bool mirrored = false;
  Bounds bounds{};
  std::vector<Member> members{};
  Buffer buffer{};
  std::size_t capacity = 0;
  ClusterTree tree{};
  /// For each cluster, a bit for each member that is still to be measured and sent; and the
  /// clusters that have any.
  std::vector<std::uint64_t> unsent{};
  std::vector<std::uint32_t> changed{};
};

/// Consecutive members of a group, which one instanced draw covers.
struct InstanceRun {
  const InstanceGroup* group = nullptr;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

/// As mesh.vert reads it.
struct GpuInstance {
  std::array<glm::vec4, 3> axes_and_high{};
  glm::vec3 low{0};
  std::uint32_t token = 0;
};
constexpr VkDeviceSize instance_stride = 64;
static_assert(sizeof(GpuInstance) == instance_stride);

/// A snapshot's instances on the device. Following the next snapshot uploads only what differs, and
/// nothing in it depends on a camera.
class SceneMirror {
 public:
  SceneMirror(Gpu& gpu, Uploader& uploader) : gpu_(gpu), uploader_(uploader) {}

  bool holds(const SceneSnapshot& scene) const {
    return assets_ == scene.assets && instances_.same_as(scene.instances);
  }
  /// At most once a frame.
  void follow(const SceneSnapshot& scene);

  /// The instances that may show through `lens`: all of them, those that `wanted` accepts by slot,
  /// or those in `slots`, which ascend.
  std::vector<InstanceRun> visible(const Lens& lens) const;
  std::vector<InstanceRun> visible(const Lens& lens, std::span<const std::uint32_t> slots) const;
  std::vector<InstanceRun> visible(const Lens& lens, FunctionRef<bool(std::uint32_t)> wanted) const;
  /// A rectangle of the lens's pixels that holds `runs`, with `margin` around them.
  PixelRect screen_area(const Lens& lens, std::span<const InstanceRun> runs, int margin) const;

  /// Null for an ID that the assets lack.
  const Mesh* mesh(MeshId id) const;
  const SceneAssets* assets() const { return assets_.get(); }

 private:
  using GroupKey = std::pair<MeshId, bool>;
  struct Place {
    InstanceGroup* group = nullptr;
    std::uint32_t index = 0;
  };

  void place(std::uint32_t slot);
  void remove(std::uint32_t slot);
  void mark(InstanceGroup& group, std::uint32_t index);
  void measure_all(InstanceGroup& group) const;
  void grow(InstanceGroup& group);
  void send(InstanceGroup& group);
  void send_cluster(InstanceGroup& group, std::uint32_t cluster, std::uint64_t unsent);
  void send_run(InstanceGroup& group, std::size_t first, std::size_t count);
  Bounds bounds_of(MeshId id) const;

  Gpu& gpu_;
  Uploader& uploader_;
  std::shared_ptr<const SceneAssets> assets_;
  ChunkedArray<MeshInstance> instances_;
  std::map<GroupKey, InstanceGroup> groups_;
  std::vector<Place> places_;
  std::vector<InstanceGroup*> touched_;
  std::array<GpuInstance, ClusterTree::fan_out> packed_{};
};

/// Shares mirrors among a frame's views and picks, and carries them on to the next frame's.
class SceneMirrors {
 public:
  SceneMirrors(Gpu& gpu, Uploader& uploader) : gpu_(gpu), uploader_(uploader) {}

  /// Keeps a mirror that already holds `scene`, if any does, from following another this frame.
  const SceneMirror* reserve(const SceneSnapshot& scene);
  const SceneMirror& acquire(const SceneSnapshot& scene);
  /// Drops the mirrors that no frame has used for `frames` frames.
  void drop_idle(std::uint64_t frames);

 private:
  struct Entry {
    SceneMirror mirror;
    std::uint64_t last_frame = 0;
  };

  Gpu& gpu_;
  Uploader& uploader_;
  std::list<Entry> entries_;
};

}  // namespace zui::render
