#pragma once

#include <span>

#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/widgets/viewport.hpp>

namespace zui::gizmo {

struct ManipulateOptions {
  /// Another key is another gizmo, so give the object's ID if one call serves several in turn.
  BoxKey key{};
  Settings settings{};
  /// For a single TRS: the world matrix of its parent.
  glm::dmat4 parent_world{1};
  /// Answers vertex and surface snapping. It is only borrowed for the call.
  const HostScene* scene = nullptr;
  /// Adds the handles to this view, to be shown after the call, where they dim behind geometry.
  /// Without one they are painted over whatever the viewport has shown so far.
  SceneView* view = nullptr;
};

/// `hovered` and `held` are about the handles. While either is set, do not pick or navigate.
struct ManipulateResponse : Response {
  /// The roots and their transforms before and after, for an undo step on `committed`.
  Edit edit{};
};

/// A gizmo on `transform`, which follows the drag and is put back by a cancel. Call it in the body
/// of viewport(). If the call stops being made during a drag, the last preview stays.
ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              Trs& transform, const ManipulateOptions& options = {},
                              CallSite site = CallSite::current());

/// The same on several targets, of which the last is active. It writes the roots' `local`.
ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              std::span<Target> targets, const ManipulateOptions& options = {},
                              CallSite site = CallSite::current());

}  // namespace zui::gizmo
