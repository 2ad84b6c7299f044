#include <unordered_map>

#include <zui/gizmo/manipulate.hpp>
#include <zui/gizmo/viewport_gizmo.hpp>
#include <zui/ui/state.hpp>

namespace zui::gizmo {
namespace {

// It lives in a box of its own, so that it goes, with its capture, when the call stops being made.
ViewportGizmo& kept_gizmo(Ui& ui, BoxKey key, CallSite site) {
  const auto find = [&] {
    set_floating(ui, {.passthrough = true});
    return &state<ViewportGizmo>(ui);
  };
  return *box(ui, {.key = key}, find, site);
}

void store_locals(const Edit& edit, std::span<Target> targets) {
  std::size_t next = 0;
  for (Target& target : targets) {
    if (next < edit.ids.size() && edit.ids[next] == target.id) target.local = edit.after[next++];
  }
  if (next == edit.ids.size()) return;

  // The selection has changed under the drag, so the roots are no longer in the targets' order.
  std::unordered_map<TargetId, const Trs*> local_of;
  for (; next < edit.ids.size(); ++next) local_of.emplace(edit.ids[next], &edit.after[next]);
  for (Target& target : targets) {
    const auto found = local_of.find(target.id);
    if (found != local_of.end()) target.local = *found->second;
  }
}

}  // namespace

ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              std::span<Target> targets, const ManipulateOptions& options,
                              CallSite site) {
  const HostScene nothing;
  const HostScene& scene = options.scene != nullptr ? *options.scene : nothing;
  ViewportGizmo& bridge = kept_gizmo(ui, options.key, site);
  Gizmo& gizmo = bridge.gizmo();
  if (const Result<> set = gizmo.set_targets(targets, scene); !set) {
    ui.diagnose(set.error().message, site);
  }

  ManipulateResponse response;
  response.edit = bridge.update(ui, viewport, camera, options.settings, scene);
  const EditPhases phases = response.edit.phases;
  if (phases.changed) store_locals(response.edit, targets);
  // A drag can end with no event, when its targets change, and earlier widgets show the values.
  if (phases.cancelled) ui.request_pass(site);

  static_cast<EditPhases&>(response) = phases;
  response.id = viewport.response.id;
  response.hovered = gizmo.hovered().has_value();
  response.pressed = phases.began;
  response.held = gizmo.active().has_value();
  response.focused = viewport.response.focused;

  if (options.view != nullptr) {
    bridge.add_handles(options.view->overlays);
  } else {
    bridge.paint_handles(ui);
  }
  bridge.show_measurement(ui, site);
  return response;
}

ManipulateResponse manipulate(Ui& ui, const Viewport& viewport, const Camera& camera,
                              Trs& transform, const ManipulateOptions& options, CallSite site) {
  Target target{.local = transform, .parent_world = options.parent_world};
  const ManipulateResponse response = manipulate(ui, viewport, camera, {&target, 1}, options, site);
  transform = target.local;
  return response;
}

}  // namespace zui::gizmo
