#pragma once

#include <span>

#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/widgets/viewport.hpp>

namespace zui::gizmo {

/// Options for manipulate().
struct ManipulateOptions {
  /// Identifies the gizmo. Pass the object's ID if one call edits different objects over time.
  BoxKey key{};
  Settings settings{};         ///< The tool, the space, snapping and so on.
  glm::dmat4 parent_world{1};  ///< For a single Trs: its parent's world matrix.
  /// Enables vertex and surface snapping. Not kept after the call.
  const HostScene* scene = nullptr;
  /// A view that you show after this call. The handles are added to it, and dim behind geometry.
  /// Default: they are painted over what the viewport has shown so far.
  SceneView* view = nullptr;
};

/// What happened to a gizmo's handles in this pass. While `hovered` or `held` is set, do not pick
/// objects or move the camera.
struct ManipulateResponse : Response {
  Edit edit{};  ///< The transforms before and after, for an undo step on `committed`.
};

/// Shows a gizmo that edits `transform` during a drag, and restores it on a cancel. Call it in the
/// body of viewport(). If you stop calling it during a drag, `transform` keeps its last value.
///
///     viewport(ui, "Scene", {}, [&](const Viewport& area) {
///       if (gizmo::manipulate(ui, area, scene_view.camera, transform).committed) save();
///     });
ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              Trs& transform, const ManipulateOptions& options = {},
                              CallSite site = CallSite::current());

/// Edits several targets, of which the last is active. It writes Target::local of the selection's
/// roots: the targets that have no selected ancestor.
ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              std::span<Target> targets, const ManipulateOptions& options = {},
                              CallSite site = CallSite::current());

}  // namespace zui::gizmo
