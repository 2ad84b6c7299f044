#pragma once

#include <cstdint>
#include <optional>

#include <zui/editor_session/detail/pick_tracker.hpp>
#include <zui/editor_session/picking.hpp>
#include <zui/editor_session/view_camera.hpp>
#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "scene/markers.hpp"

namespace zui::gizmo::detail {

/// Turns the clicks and drags that miss the handles into selections.
class Selecting {
 public:
  /// Applies the renderer's answers to earlier clicks.
  void take_answers(Ui& ui, EditorSession& session, const Viewport& viewport,
                    const ViewCamera& camera);
  /// Runs one pass. `navigating` says that a press in it belongs to the camera, and `edit` is what
  /// the gizmo made of it. `markers` may be null.
  void update(Ui& ui, EditorSession& session, const Viewport& viewport, const ViewCamera& camera,
              const Markers* markers, bool navigating, const Edit& edit);
  void paint_box(Ui& ui, const Viewport& viewport) const;
  /// Forgets the gesture, the scene and the clicks that are waiting, whose answers may still come.
  void reset();

  bool boxing() const { return press_ && press_->boxing; }
  bool waiting() const { return tracker_.pending() > 0; }

 private:
  struct Press {
    Vec2d position{};
    Modifiers modifiers{};
    Revision epoch = 0;
    bool second = false;
    bool on_handle = false;
    bool boxing = false;
  };

  int pick_radius(const Scene& scene, float scale);

  std::optional<Press> press_;
  PickTracker tracker_;
  std::uint64_t last_request_ = 0;
  /// Whether the assets of that revision have lines or points.
  std::optional<Revision> assets_;
  bool thin_shapes_ = false;
};

}  // namespace zui::gizmo::detail
