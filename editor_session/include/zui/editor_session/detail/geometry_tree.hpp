#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <unordered_map>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/assets.hpp>

namespace zui::detail {

/// A bounding volume hierarchy over one Geometry's triangles, lines or points.
class GeometryTree {
 public:
  /// Takes linear time.
  explicit GeometryTree(const Geometry& geometry);

  /// Visits the elements in every box whose `least` cost is at most `limit`, cheapest box first.
  /// `visit` gets an element's indices into the positions, and may lower `limit`.
  void search(const Geometry& geometry, const double& limit,
              FunctionRef<double(const Bounds&)> least,
              FunctionRef<void(std::span<const std::uint32_t>)> visit) const;

 private:
  struct Node {
    glm::vec3 min{0};
    glm::vec3 max{0};
    /// A leaf's run of `order_`. Otherwise `count` is zero, `first` is the second child, and the
    /// first child comes next.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  std::uint32_t build(const Geometry& geometry, std::span<const std::uint64_t> keys);

  std::size_t corners_;
  std::vector<Node> nodes_;
  std::vector<std::uint32_t> order_;
};

/// A session's trees, as an attachment. Each is built when a query first reaches its geometry.
class GeometryTrees {
 public:
  const GeometryTree& of(const std::shared_ptr<const Geometry>& geometry);
  /// Frees the trees whose geometry is gone.
  void prune();

 private:
  struct Entry {
    std::weak_ptr<const Geometry> geometry;
    GeometryTree tree;
  };
  std::unordered_map<const Geometry*, Entry> entries_;
};

}  // namespace zui::detail
