#pragma once

#include <array>
#include <optional>

#include <zui/editor_session/detail/geometry_tree.hpp>
#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/target.hpp>

namespace zui::gizmo::detail {

using zui::detail::GeometryTrees;

inline TargetId to_target(EntityId entity) {
  return entity ? TargetId{entity.bits()} : TargetId::None;
}
inline EntityId entity_of(TargetId id) {
  return to_entity(InstanceOwner{static_cast<std::uint64_t>(id)});
}

/// Answers the gizmo's questions from a session's visible meshes.
class SceneQueries final : public HostScene {
 public:
  explicit SceneQueries(EditorSession& session) : session_(session) {}

  TargetId parent_of(TargetId id) const override;
  std::optional<glm::dvec3> nearest_vertex(const View& view, Vec2d pointer,
                                           Among among) const override;
  std::optional<glm::dvec3> surface_hit(const ScreenRay& ray) const override;

  struct Hit {
    glm::dvec3 point{0};
    std::array<glm::dvec3, 3> triangle{};
  };
  /// Where `ray` first meets a mesh, selected or not.
  std::optional<Hit> any_surface_hit(const ScreenRay& ray) const { return cast(ray, std::nullopt); }
  /// Whether any mesh lies between the camera and `point`.
  bool hides(const View& view, const glm::dvec3& point) const;

 private:
  std::optional<Hit> cast(const ScreenRay& ray, std::optional<Among> among) const;
  bool hidden_among(const View& view, const glm::dvec3& point, std::optional<Among> among) const;

  EditorSession& session_;
};

}  // namespace zui::gizmo::detail
