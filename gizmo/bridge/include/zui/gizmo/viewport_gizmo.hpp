#pragma once

#include <memory>
#include <string>
#include <vector>

#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/widgets/viewport.hpp>

namespace zui::gizmo {

/// A Gizmo that takes its input from a viewport. manipulate() is built on it. Use it directly to
/// set the targets only when they change, or to cancel a drag from outside. Call the functions that
/// take a Ui in the body of viewport().
class ViewportGizmo {
 public:
  /// For setting the targets and for queries. Update and cancel only through this class.
  Gizmo& gizmo() { return gizmo_; }
  const Gizmo& gizmo() const { return gizmo_; }

  /// Gives this pass's input to the gizmo, and returns the result as one edit. A press with Alt is
  /// left for navigation. Of several gizmos under the pointer, the first to update gets the press.
  Edit update(Ui& ui, const Viewport& viewport, const Camera& camera, const Settings& settings,
              const HostScene& scene = {});
  /// Cancels any drag, and releases the pointer.
  Edit cancel();
  /// Whether a drag has captured the pointer.
  bool captured() const { return capture_.held(); }
  /// Why the current press did not start a drag. Empty otherwise.
  std::string_view refusal() const { return refusal_; }

  /// Appends the handles to a scene view's overlays.
  void add_handles(std::vector<OverlayInstance>& overlays);
  /// Paints the handles into the current box, as an alternative to add_handles().
  void paint_handles(Ui& ui);
  /// Shows the drag's measurement, or refusal(), beside the pointer.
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
