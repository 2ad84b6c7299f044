#include <algorithm>

#include <zui/gizmo/scene_viewport.hpp>
#include <zui/ui/state.hpp>

#include "scene/markers.hpp"
#include "scene/scene_queries.hpp"
#include "viewport/editing.hpp"
#include "viewport/navigation.hpp"
#include "viewport/selecting.hpp"
#include "viewport/shared.hpp"

namespace zui::gizmo {
namespace detail {

struct ViewportState {
  ViewCamera camera{};
  Rectd bounds{};
  Vec2d pointer{};

  // All that follows is about one session, in one box.
  std::weak_ptr<const bool> session{};
  Id box = Id::None;
  std::shared_ptr<ViewportStatus> presence{};
  Editing editing{};
  Navigation navigation{};
  Selecting selecting{};
  Markers markers{};
  Revision assets = 0;

  /// Cancels whatever is going on, and forgets the session.
  void withdraw() {
    session.reset();
    box = Id::None;
    presence.reset();
    editing = {};
    navigation = {};
    selecting.reset();
    markers = {};
  }
};

namespace {

/// Kept by the box. When that goes or shows another view, nothing is left to end a drag.
class DragGuard {
 public:
  DragGuard() = default;
  DragGuard(const DragGuard&) = delete;
  DragGuard& operator=(const DragGuard&) = delete;
  ~DragGuard() { end(); }

  void renew(const std::shared_ptr<ViewportState>& view, Id box, const Shared& shared) {
    if (view_.lock() != view) end();
    view_ = view;
    box_ = box;
    if (view->box == box && view->session.lock() == shared.identity) return;
    view->withdraw();
    view->box = box;
    view->session = shared.identity;
    view->presence = std::make_shared<ViewportStatus>();
  }

 private:
  void end() {
    const std::shared_ptr<ViewportState> view = view_.lock();
    if (view && view->box == box_) view->withdraw();
  }

  std::weak_ptr<ViewportState> view_;
  Id box_ = Id::None;
};

Status status_in(const ViewportState& view) {
  if (view.navigation.active()) return view.navigation.status();
  if (view.selecting.boxing()) {
    return {"Box select", {{"Shift", "add"}, {"Ctrl", "toggle"}, {"Esc", "cancel"}}};
  }
  return {view.editing.dragging() ? view.editing.label() : view.editing.fault(),
          view.editing.gizmo().key_hints()};
}

// The status bar may have been declared before the viewport. After input, a pass or a frame follows
// in any case, but a drag can also end without any.
void publish_status(Ui& ui, ViewportState& view) {
  Status status = status_in(view);
  const auto same = [](const KeyHint& a, const KeyHint& b) {
    return a.key == b.key && a.action == b.action;
  };
  Status& told = view.presence->status;
  if (status.activity == told.activity && std::ranges::equal(status.hints, told.hints, same))
    return;
  told = std::move(status);
  ui.request_frame();
}

/// Returns whether this is the viewport that the session's view commands and status are about.
bool claim_current(Ui& ui, Shared& shared, const ViewportState& view, const Viewport& viewport) {
  const std::shared_ptr<ViewportStatus> current = shared.current.lock();
  if (current == view.presence) return true;
  const bool pointed = contains_pointer(ui) && (!pointer_captured(ui) || viewport.pointer.captured);
  if (current && !pointed && !viewport.response.focus_gained) return false;
  shared.current = view.presence;
  ui.request_pass();
  return true;
}

void draw_view(Ui& ui, EditorSession& session, ViewportState& view, const Viewport& viewport,
               const SceneViewportOptions& options, const Markers* markers) {
  SceneView picture{.camera = view.camera.camera(),
                    .scene = session.snapshot(),
                    .grid = session.scene().grid(),
                    .colors = options.colors};
  for (const DebugDraw* list :
       {options.debug, markers != nullptr ? &markers->drawing() : nullptr}) {
    if (list == nullptr) continue;
    picture.overlays.insert(picture.overlays.end(), list->overlays().begin(),
                            list->overlays().end());
  }
  view.editing.bridge().add_handles(picture.overlays);
  show_scene(ui, viewport, std::move(picture));
  view.selecting.paint_box(ui, viewport);
  if (options.axis_ball) {
    axis_ball(ui, view.camera, settings_of(session).palette, view.editing.dragging());
  }
  view.editing.bridge().show_measurement(ui);
}

EditPhases run_view(Ui& ui, EditorSession& session, ViewportState& view, const Viewport& viewport,
                    const SceneViewportOptions& options) {
  view.bounds = viewport.bounds;
  view.pointer = viewport.pointer.position;
  if (view.assets != session.scene().revisions().assets) {
    view.assets = session.scene().revisions().assets;
    zui::detail::release_spatial_trees(session);
  }
  view.selecting.take_answers(ui, session, viewport, view.camera);

  const bool locked = view.editing.dragging() || view.selecting.boxing();
  if (claim_current(ui, session.attachment<Shared>(), view, viewport)) {
    view_commands(ui, session, viewport, view.camera, locked);
  }
  view.navigation.update(ui, viewport, view.camera, locked);
  const Edit edit = view.editing.update(ui, session, viewport, view.camera.camera());

  const bool marked = options.markers && session.mode() == EditorMode::Edit;
  const Markers* markers = marked ? &view.markers : nullptr;
  if (marked) view.markers.update(session, {view.camera.camera(), view.bounds}, options.colors);
  view.selecting.update(ui, session, viewport, view.camera, markers, view.navigation.active(),
                        edit);

  draw_view(ui, session, view, viewport, options, markers);
  publish_status(ui, view);
  return edit.phases;
}

/// With no `given` view, the box keeps one.
Response declare_view(Ui& ui, EditorSession& session, const std::shared_ptr<ViewportState>& given,
                      const SceneViewportOptions& options, CallSite site) {
  Response response;
  const auto body = [&](const Viewport& viewport) {
    auto& own = state<std::shared_ptr<ViewportState>>(ui);
    if (!given && !own) own = std::make_shared<ViewportState>();
    const std::shared_ptr<ViewportState>& view = given ? given : own;
    state<DragGuard>(ui).renew(view, ui.id(), session.attachment<Shared>());
    response = viewport.response;
    static_cast<EditPhases&>(response) = run_view(ui, session, *view, viewport, options);
  };
  viewport(ui, options.name, {options.key, options.width, options.height}, body, site);
  return response;
}

}  // namespace
}  // namespace detail

SceneViewport::SceneViewport(const ViewCamera& camera)
    : state_(std::make_shared<detail::ViewportState>()) {
  state_->camera = camera;
}

ViewCamera& SceneViewport::camera() { return state_->camera; }
const ViewCamera& SceneViewport::camera() const { return state_->camera; }
Rectd SceneViewport::bounds() const { return state_->bounds; }
Vec2d SceneViewport::pointer() const { return state_->pointer; }
const Gizmo& SceneViewport::gizmo() const { return state_->editing.gizmo(); }
bool SceneViewport::captured() const { return state_->editing.bridge().captured(); }
std::string_view SceneViewport::refusal() const { return state_->editing.bridge().refusal(); }
bool SceneViewport::picking() const { return state_->selecting.waiting(); }

Result<Vec2d> SceneViewport::handle_point(Handle handle) const {
  const std::optional<Vec2d> point = gizmo().grab_point(handle);
  if (point && bounds().contains(*point)) return *point;
  const std::string cause =
      gizmo().pivot() ? "the tool does not offer it, or it is edge-on or out of view"
                      : "there is no gizmo, since nothing is selected or this is Play mode";
  return fail("The handle " + std::string(to_string(handle)) + " cannot be grabbed: " + cause);
}

Result<Vec2d> SceneViewport::screen_point(const glm::dvec3& world) const {
  if (bounds().empty()) return fail("The viewport is not shown");
  const std::optional<Vec2d> point = project(camera().camera(), bounds(), world);
  if (!point || !std::isfinite(point->x + point->y)) {
    return fail("The point is not in front of the camera");
  }
  return *point;
}

Response scene_viewport(Ui& ui, EditorSession& session, SceneViewport& view,
                        const SceneViewportOptions& options, CallSite site) {
  return detail::declare_view(ui, session, view.state_, options, site);
}

Response scene_viewport(Ui& ui, EditorSession& session, const SceneViewportOptions& options,
                        CallSite site) {
  return detail::declare_view(ui, session, nullptr, options, site);
}

}  // namespace zui::gizmo
