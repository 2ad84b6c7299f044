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

struct SceneViewportOptions {
  BoxKey key{};
  Size width = grow();
  Size height = grow();
  /// Its accessible name.
  std::string_view name = "Viewport";
  SceneColors colors{};
  /// Whether lights, cameras and empties show, in Edit mode.
  bool markers = true;
  bool axis_ball = true;
  /// Shapes of your own, under the handles. They are only borrowed for the call.
  const DebugDraw* debug = nullptr;
};

/// One view of a session: its camera, and what the pointer is doing there. Keep one for each
/// viewport that you want to steer or question. It answers as of the last frame that showed it.
class SceneViewport {
 public:
  explicit SceneViewport(const ViewCamera& camera = {});
  SceneViewport(SceneViewport&&) noexcept = default;
  SceneViewport& operator=(SceneViewport&&) noexcept = default;

  /// Change it at any time. A live drag keeps the camera that it began with.
  ViewCamera& camera();
  const ViewCamera& camera() const;

  /// The 3D image's rectangle and the pointer, in logical window pixels.
  Rectd bounds() const;
  Vec2d pointer() const;
  /// For hovered(), active(), pivot() and measurement(), which has the warnings.
  const Gizmo& gizmo() const;
  /// Whether a drag of a handle holds the pointer's capture.
  bool captured() const;
  /// Why the press that is being held on a handle began no drag, or empty.
  std::string_view refusal() const;
  /// Whether a click is still waiting for the renderer's answer.
  bool picking() const;

  /// Where the pointer grabs `handle`. Fails, with the cause, if it cannot be grabbed.
  Result<Vec2d> handle_point(Handle handle) const;
  /// Where `world` shows, which may be outside bounds(). Fails for a point behind the camera.
  Result<Vec2d> screen_point(const glm::dvec3& world) const;

 private:
  friend Response scene_viewport(Ui& ui, EditorSession& session, SceneViewport& view,
                                 const SceneViewportOptions& options, CallSite site);
  std::shared_ptr<detail::ViewportState> state_;
};

/// Shows the session's scene, with the gizmo on its selection, picking and navigation. The edit
/// phases are those of a drag, which the session has already applied.
///
/// The viewport that was used last declares the commands "Frame selection", "Frame all",
/// "Front view", "Back view", "Right view", "Left view", "Top view", "Bottom view" and
/// "Orthographic".
Response scene_viewport(Ui& ui, EditorSession& session, SceneViewport& view,
                        const SceneViewportOptions& options = {},
                        CallSite site = CallSite::current());

/// The same with a camera of its own, which lasts for as long as the viewport is declared.
Response scene_viewport(Ui& ui, EditorSession& session, const SceneViewportOptions& options = {},
                        CallSite site = CallSite::current());

}  // namespace zui::gizmo
