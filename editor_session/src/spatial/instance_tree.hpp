#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include <zui/editor_session/detail/geometry_tree.hpp>
#include <zui/editor_session/detail/spatial_queries.hpp>
#include <zui/render_data/scene_view.hpp>

namespace zui::detail {

/// Divides a scene's drawn instances into a few to try one by one, and a tree over the rest.
/// Instances leave the tree when they change, and it is built again once many have.
class InstanceTree {
 public:
  /// Brings it up to date, and returns the slots to try one by one.
  std::span<const std::uint32_t> prepare(const SceneSnapshot& scene, Meshes among);

  /// Visits the slots that prepare() did not return, as GeometryTree::search() visits elements.
  /// `least` is given boxes in the world.
  void search(const double& limit, FunctionRef<double(const Bounds&)> least,
              FunctionRef<void(std::uint32_t)> visit) const;

 private:
  bool is_selected(std::uint32_t slot) const;
  bool has_left(std::uint32_t slot) const;
  void list_selected();
  void list_unselected_strays();
  void build();

  // As of the last prepare().
  std::weak_ptr<const SceneAssets> assets_;
  ChunkedArray<MeshInstance> instances_;
  ChunkedArray<Highlight> highlights_;
  Meshes among_ = Meshes::All;
  std::vector<std::uint32_t> selected_;
  std::vector<std::uint32_t> singles_;

  // As of the last build(). Each box is held as the line along its diagonal.
  ChunkedArray<MeshInstance> built_;
  Geometry boxes_;
  std::vector<std::uint32_t> slot_of_box_;
  /// Those whose box is too large for floats, in order.
  std::vector<std::uint32_t> boundless_;
  std::optional<GeometryTree> tree_;
};

}  // namespace zui::detail
