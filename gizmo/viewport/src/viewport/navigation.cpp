#include "viewport/navigation.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <zui/ui/commands.hpp>

namespace zui::gizmo::detail {
namespace {

constexpr double orbit_radians_per_pixel = 0.007;
constexpr double look_radians_per_pixel = 0.0035;
constexpr double zoom_per_notch = 1.15;
constexpr double fast_flight = 3;
/// A stall longer than this does not throw the camera far off.
constexpr Seconds longest_flight_step{0.5};
constexpr Seconds flight_interval{1.0 / 120};

struct AxisView {
  std::string_view name;
  Chord shortcut;
  ViewAxis axis;
};

constexpr std::array axis_views{AxisView{"Front view", "1", ViewAxis::Front},
                                AxisView{"Back view", "ctrl+1", ViewAxis::Back},
                                AxisView{"Right view", "3", ViewAxis::Right},
                                AxisView{"Left view", "ctrl+3", ViewAxis::Left},
                                AxisView{"Top view", "7", ViewAxis::Top},
                                AxisView{"Bottom view", "ctrl+7", ViewAxis::Bottom}};

Bounds bounds_to_frame(const EditorSession& session) {
  switch (session.selection().target()) {
    case SceneTarget::Entities: return session.selection_bounds();
    case SceneTarget::Grid: return {session.scene().grid().origin, session.scene().grid().origin};
    case SceneTarget::None: break;
  }
  return session.scene().world_bounds();
}

}  // namespace

void Navigation::update(Ui& ui, const Viewport& viewport, ViewCamera& camera, bool locked) {
  const PointerInput& pointer = viewport.pointer;
  if (locked) {
    gesture_ = Gesture::None;
    return;
  }
  if (pointer.pressed == pointer.button) {
    const Modifiers held = modifiers(ui);
    if (pointer.button == PointerButton::Right) {
      gesture_ = Gesture::Fly;
    } else if (pointer.button == PointerButton::Middle || held.alt) {
      gesture_ = held.shift ? Gesture::Pan : Gesture::Orbit;
    }
    pointer_ = pointer.position;
    velocity_ = glm::dvec3{0};
  }
  for (const PointerSample& sample : pointer.path) drag_to(sample.position, viewport, camera);
  if (gesture_ != Gesture::None && viewport.response.dragged) endless_drag(ui);

  const double wheel = std::pow(zoom_per_notch, std::clamp(pointer.wheel.y, -100.0, 100.0));
  if (gesture_ == Gesture::Fly) {
    speed_ = std::clamp(speed_ * wheel, 0.01, 100.0);
    fly(ui, camera);
  } else {
    camera.zoom(wheel, pointer.position, viewport.bounds);
  }
  if (!pointer.captured) gesture_ = Gesture::None;
}

void Navigation::drag_to(Vec2d position, const Viewport& viewport, ViewCamera& camera) {
  const Vec2d travel = position - std::exchange(pointer_, position);
  switch (gesture_) {
    case Gesture::Orbit: camera.orbit(travel * orbit_radians_per_pixel); break;
    case Gesture::Pan: camera.pan(travel, viewport.bounds); break;
    case Gesture::Fly: camera.look(travel * look_radians_per_pixel); break;
    case Gesture::None: break;
  }
}

void Navigation::fly(Ui& ui, ViewCamera& camera) {
  // The keys go by position, so their labels may be those of any shortcut.
  if (const std::optional<Chord> key = pending_key(ui)) take_key(ui, *key);

  const Seconds elapsed =
      std::min(ui.now() - std::exchange(flown_at_, ui.now()), longest_flight_step);
  glm::dvec3 step = velocity_ * elapsed.count();
  double reach = camera.distance();
  if (camera.camera().projection == Projection::Orthographic) {
    // Coming closer would show nothing, so it magnifies instead.
    camera.zoom(std::exp(std::exchange(step.z, 0.0)));
    reach = 2 * camera.camera().half_height;
  }
  if (step != glm::dvec3{0}) camera.fly(step * reach);

  const auto between = [&](Key less, Key more) {
    return (key_held(ui, more) ? 1.0 : 0.0) - (key_held(ui, less) ? 1.0 : 0.0);
  };
  velocity_ = {between(Key::A, Key::D), between(Key::Q, Key::E), between(Key::S, Key::W)};
  if (velocity_ == glm::dvec3{0}) return;
  velocity_ = glm::normalize(velocity_) * (speed_ * (modifiers(ui).shift ? fast_flight : 1));
  // Flight lasts for as long as a key is held, so it is no transition for a script to wait out.
  ui.wake_at(ui.now() + flight_interval);
}

Status Navigation::status() const {
  switch (gesture_) {
    case Gesture::Orbit: return {"Orbit", {{"Wheel", "zoom"}}};
    case Gesture::Pan: return {"Pan", {{"Wheel", "zoom"}}};
    case Gesture::Fly:
      return {
          "Fly",
          {{"W A S D", "move"}, {"Q E", "down and up"}, {"Shift", "faster"}, {"Wheel", "speed"}}};
    case Gesture::None: break;
  }
  return {};
}

void view_commands(Ui& ui, const EditorSession& session, const Viewport& viewport,
                   ViewCamera& camera, bool locked) {
  const auto run = [&](Command declared) {
    declared.disabled = locked;
    declared.scope = CommandScope::FocusOrPointer;
    return command(ui, declared);
  };
  const double aspect = viewport.bounds.width / viewport.bounds.height;
  const bool frame_here = run({.name = "Frame selection", .shortcut = "f", .icon = Icon::Frame});
  // What was just selected in another panel can be framed from there.
  if (command(ui, {.shortcut = "f", .disabled = locked, .fallback = true}) || frame_here) {
    camera.frame(bounds_to_frame(session), aspect);
  }
  if (run({.name = "Frame all", .shortcut = "home", .icon = Icon::Home})) {
    camera.frame(session.scene().world_bounds(), aspect);
  }
  for (const AxisView& view : axis_views) {
    if (run({.name = view.name, .shortcut = view.shortcut})) camera.view_from(view.axis);
  }
  const bool orthographic = camera.camera().projection == Projection::Orthographic;
  if (run({.name = "Orthographic", .shortcut = "5", .checked = orthographic})) {
    camera.set_projection(orthographic ? Projection::Perspective : Projection::Orthographic);
  }
}

}  // namespace zui::gizmo::detail
