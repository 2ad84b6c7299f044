#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/target.hpp>

#include "scene/geometry_tree.hpp"

namespace zui::gizmo::detail {

inline TargetId to_target(EntityId entity) {
  return entity ? TargetId{entity.bits()} : TargetId::None;
}
inline EntityId entity_of(TargetId id) {
  return to_entity(InstanceOwner{static_cast<std::uint64_t>(id)});
}

/// A session's trees. Each is built when a query first reaches its geometry.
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

/// Answers the gizmo's questions from a session's visible meshes.
class SceneQueries final : public HostScene {
 public:
  explicit SceneQueries(EditorSession& session) : session_(session) {}

  TargetId parent_of(TargetId id) const override;
  std::optional<glm::dvec3> nearest_vertex(const View& view, Vec2d pointer,
                                           Among among) const override;
  std::optional<glm::dvec3> surface_hit(const ScreenRay& ray) const override;

  /// surface_hit(), with the selected meshes too.
  std::optional<glm::dvec3> any_surface_hit(const ScreenRay& ray) const;
  /// Whether any mesh lies between the camera and `point`.
  bool hides(const View& view, const glm::dvec3& point) const;

 private:
  struct Hit {
    glm::dvec3 point{0};
    std::array<glm::dvec3, 3> triangle{};
  };

  std::optional<Hit> cast(const ScreenRay& ray, std::optional<Among> among) const;
  bool hidden_among(const View& view, const glm::dvec3& point, std::optional<Among> among) const;

  EditorSession& session_;
};

}  // namespace zui::gizmo::detail
