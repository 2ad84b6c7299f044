#pragma once

#include <optional>

#include <zui/editor_session/detail/spatial_queries.hpp>
#include <zui/gizmo/target.hpp>

namespace zui::gizmo::detail {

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

  TargetId parent_of(TargetId id) const override {
    return to_target(session_.scene().parent(entity_of(id)));
  }
  std::optional<glm::dvec3> nearest_vertex(const View& view, Vec2d pointer,
                                           Among among) const override {
    return zui::detail::nearest_vertex(
        session_, view.camera, view.viewport, pointer,
        among == Among::Selected ? Meshes::Selected : Meshes::Unselected);
  }
  std::optional<glm::dvec3> surface_hit(const ScreenRay& ray) const override {
    const auto hit = cast_ray(session_, ray, Meshes::Unselected);
    return hit ? std::optional(hit->point) : std::nullopt;
  }

 private:
  using Meshes = zui::detail::Meshes;

  EditorSession& session_;
};

}  // namespace zui::gizmo::detail
