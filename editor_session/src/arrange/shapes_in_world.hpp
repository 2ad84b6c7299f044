#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <zui/editor_session/detail/geometry_tree.hpp>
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
  std::optional<double> support_under(const Bounds& box);
  /// Makes a selected subtree a support, `rise` above where it is.
  void settle(EntityId root, double rise);

 private:
  enum class Support : std::uint8_t { Fixed, Settled };
  struct Shape {
    EntityId entity{};
    Bounds rough{};
    /// Nothing while it is selected and has yet to settle.
    std::optional<Support> support{};
    /// How far above its place it has settled.
    double rise = 0;
  };
  /// A node of a binary tree that halves `shapes_` by where they stand. The root is number 1.
  struct Node {
    std::size_t number = 1;
    std::size_t first = 0;
    std::size_t count = 0;

    bool leaf() const { return count <= 4; }
    Node lower() const { return {2 * number, first, count / 2}; }
    Node upper() const { return {2 * number + 1, first + count / 2, count - count / 2}; }
  };
  class SpaceBelow;

  /// Null for an entity that is not drawn.
  const Mesh* mesh_of(EntityId entity) const;
  void build_tree(const Node& node);
  void add_support(std::size_t place, Support kind, double rise);
  void search(const Node& node, Support kind, SpaceBelow& below) const;

  const Scene& scene_;
  SceneSnapshot snapshot_;
  GeometryTrees& trees_;
  std::vector<Shape> shapes_;
  /// By EntityId::index: the place in `shapes_`, or else one past its end.
  std::vector<std::size_t> places_;
  /// By Node::number and Support: around the supports in it, where they now are.
  std::vector<std::array<Bounds, 2>> boxes_;
  /// See SpaceBelow::count_in_heap(). It starts with enough for any 400 shapes, and each search
  /// adds some.
  std::size_t spare_tries_ = 400 * 400 / 2;
};

}  // namespace zui::detail
