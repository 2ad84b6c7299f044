#pragma once

#include <unordered_map>
#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui::detail {

/// A session's visible meshes as they are drawn, for measuring. The session must not change.
class ShapesInWorld {
 public:
  explicit ShapesInWorld(EditorSession& session);

  /// The tightest box around `root` and its descendants, or else its origin.
  Bounds box_of(EntityId root) const;
  /// The height of the highest triangle, of those that are not selected or have been settled, that
  /// is under `box` and no higher there than its middle.
  std::optional<double> support_under(const Bounds& box) const;
  /// Makes a selected subtree a support, `rise` above where it is.
  void settle(EntityId root, double rise);

 private:
  struct Shape {
    const Mesh* mesh = nullptr;
    glm::dmat4 world{1};
    Bounds rough{};
  };

  const Scene& scene_;
  SceneSnapshot snapshot_;
  /// By EntityId::bits().
  std::unordered_multimap<std::uint64_t, Shape> selected_;
  std::vector<Shape> supports_;
};

}  // namespace zui::detail
