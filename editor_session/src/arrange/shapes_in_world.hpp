#pragma once

#include <optional>
#include <span>
#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui::detail {

/// A session's visible meshes as they are drawn, for measuring. The session must not change.
class ShapesInWorld {
 public:
  explicit ShapesInWorld(EditorSession& session);

  /// The tightest box around `root` and its descendants, or else its origin.
  Bounds box_of(EntityId root) const;

  /// Gathers what lies above or below `region`, for the two calls that follow.
  void survey(const Bounds& region);
  /// The height of the highest triangle, of those that are not selected or have been settled, that
  /// is under `box` and no higher there than its middle.
  std::optional<double> support_under(const Bounds& box) const;
  /// Makes a selected subtree a support, `rise` above where it is.
  void settle(EntityId root, double rise);

 private:
  struct Shape {
    EntityId entity{};
    Bounds rough{};
  };
  /// A node of a binary tree that halves `shapes_` by where they stand. The root is number 1.
  struct Node {
    std::size_t number = 1;
    std::size_t first = 0;
    std::size_t count = 0;

    bool leaf() const { return count <= 8; }
    Node lower() const { return {2 * number, first, count / 2}; }
    Node upper() const { return {2 * number + 1, first + count / 2, count - count / 2}; }
  };

  /// Null for an entity that is not drawn.
  const Mesh* mesh_of(EntityId entity) const;
  void build_tree();
  void try_support(const Shape& shape, const Bounds& shaft, std::optional<double>& best) const;

  const Scene& scene_;
  SceneSnapshot snapshot_;
  std::vector<Shape> shapes_;
  /// By Node::number. Shapes only rise and fall, so these hold as seen from above.
  std::vector<Bounds> boxes_;
  /// By EntityId::index: how far above its place a support is. Nothing until it has settled.
  std::vector<std::optional<double>> rises_;
};

}  // namespace zui::detail
