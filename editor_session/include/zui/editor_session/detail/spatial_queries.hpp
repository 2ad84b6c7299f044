#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <zui/base/camera.hpp>
#include <zui/editor_session/editor_session.hpp>

// Rays and nearest vertices among a session's visible meshes. The trees that these search are built
// on demand, and kept with the session.

namespace zui::detail {

enum class Meshes : std::uint8_t { All, Selected, Unselected };

struct RayHit {
  glm::dvec3 point{0};
  std::array<glm::dvec3, 3> triangle{};
};

/// Where `ray` first meets a mesh.
std::optional<RayHit> cast_ray(EditorSession& session, const ScreenRay& ray,
                               Meshes among = Meshes::All);

/// The vertex that shows nearest to `pointer`. One in plain sight wins if it is nearly as close.
std::optional<glm::dvec3> nearest_vertex(EditorSession& session, const Camera& camera,
                                         const Rectd& viewport, Vec2d pointer, Meshes among);

/// Whether a mesh lies between the camera and `point`.
bool is_occluded(EditorSession& session, const Camera& camera, const Rectd& viewport,
                 const glm::dvec3& point, Meshes among = Meshes::All);

/// Frees the trees that only an earlier scene needed.
void release_spatial_trees(EditorSession& session);

}  // namespace zui::detail
