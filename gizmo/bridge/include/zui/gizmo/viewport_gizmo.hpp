#pragma once

#include <memory>
#include <string>
#include <vector>

#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/widgets/viewport.hpp>

namespace zui::gizmo {

/// A Gizmo that takes its input from a viewport. It is what manipulate() is made of, for an adapter
/// that sets its targets only when they change, or must cancel from outside.
///
/// Whatever takes a Ui must be called in the body of viewport().
class ViewportGizmo {
 public:
  /// For setting the targets and for questions. Leave updating and cancelling to this class.
  Gizmo& gizmo() { return gizmo_; }
  const Gizmo& gizmo() const { return gizmo_; }

  /// Gives the gizmo this pass's input, and returns all that it did as one edit. With Alt down, a
  /// press is left to navigation. Of several gizmos under the pointer, the first to update has it.
  Edit update(Ui& ui, const Viewport& viewport, const Camera& camera, const Settings& settings,
              const HostScene& scene = {});
  /// Ends a live drag now, and lets go of the pointer.
  Edit cancel();
  /// Whether a drag holds the pointer's capture.
  bool captured() const { return capture_.held(); }
  /// Why the press that is being held began no drag, or empty.
  std::string_view refusal() const { return refusal_; }

  /// Appends the handles to a scene view's overlays.
  void add_handles(std::vector<OverlayInstance>& overlays);
  /// Paints them into the current box instead.
  void paint_handles(Ui& ui);
  /// Declares the measurement of a live drag, or why a press began none, beside the pointer.
  void show_measurement(Ui& ui, CallSite site = CallSite::current()) const;

 private:
  Edit hover_or_begin(Ui& ui, const Viewport& viewport, const Settings& settings,
                      const HostScene& scene);
  Edit follow_drag(Ui& ui, const Viewport& viewport, const Settings& settings,
                   const HostScene& scene);

  Gizmo gizmo_;
  PointerCapture capture_;
  View view_;
  /// The last update's, without its text.
  Input input_;
  /// From the pivot to the last press on a handle, on the screen.
  Vec2d outward_;
  /// Kept while the refused press lasts.
  std::string refusal_;
  /// Where the pointer was, while it is on a handle. The viewport's other gizmos watch it.
  std::shared_ptr<Vec2d> claim_;
  std::vector<Instance> instances_;
};

}  // namespace zui::gizmo
