#include <zui/gizmo/viewport_gizmo.hpp>
#include <zui/ui/state.hpp>

namespace zui::gizmo {
namespace {

/// The viewport's record of which of its gizmos has the pointer.
struct PointerClaim {
  std::weak_ptr<Vec2d> holder;
};

// Other keys are left to the shortcuts, so that undo, saving and the tools work during a drag.
bool belongs_to_drag(Chord chord, bool typing) {
  const Key key = chord.key;
  if (key == Key::Backspace || key == Key::Enter || key == Key::V || key == Key::C) return true;
  if (key >= Key::Digit0 && key <= Key::Digit9) return true;
  // Ctrl with Alt is how some systems report AltGr.
  if (chord.modifiers.super || chord.modifiers.ctrl != chord.modifiers.alt) {
    return key >= Key::Minus && key <= Key::Period;
  }
  if (key >= Key::Minus && key <= Key::RightBracket) return true;
  return typing && (key == Key::Space || (key >= Key::A && key <= Key::Z));
}

Key take_drag_key(Ui& ui, const Gizmo& gizmo) {
  const std::optional<Chord> chord = pending_key(ui);
  if (!chord || !belongs_to_drag(*chord, !gizmo.measurement()->typed.empty())) return Key::None;
  take_key(ui, *chord);
  return chord->key;
}

}  // namespace

Edit ViewportGizmo::update(Ui& ui, const Viewport& viewport, const Camera& camera,
                           const Settings& settings, const HostScene& scene) {
  view_ = {camera, viewport.bounds};
  const Edit edit = gizmo_.active() ? follow_drag(ui, viewport, settings, scene)
                                    : hover_or_begin(ui, viewport, settings, scene);
  if (!gizmo_.active()) capture_ = {};

  if (!gizmo_.hovered()) {
    claim_.reset();
  } else {
    if (!claim_) claim_ = std::make_shared<Vec2d>();
    *claim_ = viewport.pointer.position;
    state<PointerClaim>(ui).holder = claim_;
  }
  return edit;
}

Edit ViewportGizmo::cancel() {
  capture_ = {};
  return gizmo_.cancel();
}

Edit ViewportGizmo::hover_or_begin(Ui& ui, const Viewport& viewport, const Settings& settings,
                                   const HostScene& scene) {
  const PointerInput& pointer = viewport.pointer;
  const Modifiers held = modifiers(ui);
  // A claim that was made somewhere else is out of date, whatever the order of the gizmos.
  const std::shared_ptr<Vec2d> claim = state<PointerClaim>(ui).holder.lock();
  const bool taken = claim && claim != claim_ && *claim == pointer.position;
  // Elsewhere, V and C may be typed to find a row.
  const bool pointed = viewport.response.hovered || pointer.captured;
  input_ = {.pointer = pointer.position,
            .blocked = !viewport.response.hovered || held.alt || taken,
            .pressed = viewport.response.pressed,
            .down = pointer.captured,
            .ctrl = held.ctrl,
            .shift = held.shift,
            .snap_to_vertex = pointed && key_held(ui, Key::V),
            .snap_to_surface = pointed && key_held(ui, Key::C)};
  const Edit edit = gizmo_.update(view_, input_, settings, scene);
  input_.pressed = false;
  if (edit.phases.began) capture_ = capture_pointer(ui);
  if (edit.phases.began || !edit.refusal.empty()) {
    const std::optional<Vec2d> pivot = project(view_.camera, view_.viewport, *gizmo_.pivot());
    outward_ = pointer.position - pivot.value_or(pointer.position);
  }
  if (!edit.refusal.empty() || !pointer.captured) refusal_ = edit.refusal;
  return edit;
}

Edit ViewportGizmo::follow_drag(Ui& ui, const Viewport& viewport, const Settings& settings,
                                const HostScene& scene) {
  const PointerInput& pointer = viewport.pointer;
  const bool released = pointer.ended == CaptureEnd::Released;
  if (pointer.pressed == PointerButton::Right || !(capture_.held() || released)) return cancel();

  // The path came before this pass's key, so V and C are still as the last update had them.
  std::span<const PointerSample> path = pointer.path;
  const bool searches = (input_.snap_to_vertex || input_.snap_to_surface) &&
                        motion_of(*gizmo_.active()) == Motion::Move;
  // Each point would search the scene, and only the last one decides where the move lands.
  if (searches && !path.empty()) path = path.last(1);
  for (const PointerSample& sample : path) {
    input_.pointer = sample.position;
    input_.ctrl = sample.modifiers.ctrl;
    input_.shift = sample.modifiers.shift;
    Input passing = input_;
    passing.more_follows = true;
    const Edit step = gizmo_.update(view_, passing, settings, scene);
    if (!gizmo_.active()) return step;
  }

  input_.ctrl = modifiers(ui).ctrl;
  input_.shift = modifiers(ui).shift;
  input_.snap_to_vertex = key_held(ui, Key::V);
  input_.snap_to_surface = key_held(ui, Key::C);
  const Key key = take_drag_key(ui, gizmo_);
  Input last = input_;
  last.blocked = !viewport.response.hovered;
  last.down = !released;
  last.typed = key == Key::Backspace ? "\b" : typed_text(ui);
  last.confirm = key == Key::Enter;
  return gizmo_.update(view_, last, settings, scene);
}

}  // namespace zui::gizmo
