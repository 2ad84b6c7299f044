#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/view_camera.hpp>
#include <zui/gizmo/debug_draw.hpp>
#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui::gizmo {

namespace detail {
struct ViewportState;
}

/// Options for scene_viewport().
struct SceneViewportOptions {
  BoxKey key{};                 ///< Identity among siblings. Default: from the call site.
  Size width = grow();          ///< Default: fills the available width.
  Size height = grow();         ///< Default: fills the available height.
  OwnedText name = "Viewport";  ///< The accessible name.
  SceneColors colors{};         ///< The background, the grid and the selection outlines.
  bool markers = true;          ///< Shows lights, cameras and empties in Edit mode.
  bool axis_ball = true;        ///< Shows the orientation widget in the corner.
  /// Your own shapes, drawn under the handles. Not kept after the call.
  const DebugDraw* debug = nullptr;
};

/// The state of one scene_viewport(): its camera, and what the pointer is doing there. Keep one for
/// each viewport that you want to control or query. Queries describe the last frame that showed it.
class SceneViewport {
 public:
  explicit SceneViewport(const ViewCamera& camera = {});
  SceneViewport(SceneViewport&&) noexcept = default;
  SceneViewport& operator=(SceneViewport&&) noexcept = default;

  /// You can change the camera at any time. A drag keeps the camera that it began with.
  ViewCamera& camera();
  const ViewCamera& camera() const;

  Rectd bounds() const;   ///< The 3D image's rectangle, in logical window pixels.
  Vec2d pointer() const;  ///< The pointer's position, in logical window pixels.
  /// The gizmo, for queries such as Gizmo::hovered() and Gizmo::measurement().
  const Gizmo& gizmo() const;
  /// Whether a drag of a handle has captured the pointer.
  bool captured() const;
  /// Why the current press on a handle did not start a drag. Empty otherwise.
  std::string_view refusal() const;
  /// Whether a click is still waiting for the renderer's pick result.
  bool picking() const;

  /// Returns a pointer position that grabs `handle`, or the reason why there is none.
  Result<Vec2d> handle_point(Handle handle) const;
  /// Projects `world` to the window, possibly outside bounds(). Fails behind the camera.
  Result<Vec2d> screen_point(const glm::dvec3& world) const;

 private:
  friend Response scene_viewport(Ui& ui, EditorSession& session, SceneViewport& view,
                                 const SceneViewportOptions& options, CallSite site);
  std::shared_ptr<detail::ViewportState> state_;
};

/// Shows the session's scene, with picking, camera navigation and a gizmo on the selection. The
/// response has the edit phases of a drag, which is already applied to the session.
///
/// The most recently used viewport declares the commands "Frame selection", "Frame all", "Front
/// view", "Back view", "Right view", "Left view", "Top view", "Bottom view" and "Orthographic".
Response scene_viewport(Ui& ui, EditorSession& session, SceneViewport& view,
                        const SceneViewportOptions& options = {},
                        CallSite site = CallSite::current());

/// Like the viewport above, with its own camera, which lasts while the viewport is declared.
///
///     gizmo::scene_viewport(ui, session);
Response scene_viewport(Ui& ui, EditorSession& session, const SceneViewportOptions& options = {},
                        CallSite site = CallSite::current());

}  // namespace zui::gizmo
