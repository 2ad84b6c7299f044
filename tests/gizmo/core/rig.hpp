#pragma once

#include <cmath>
#include <cstring>
#include <numbers>
#include <string>
#include <vector>

#include <zui/gizmo/gizmo.hpp>

#include "support/catch.hpp"

namespace zui::gizmo::test {

using glm::dvec3;
using zui::test::contains;

inline constexpr double degree = std::numbers::pi / 180;

/// 100 pixels to a unit, with the origin at pixel (400, 400).
inline View orthographic() {
  return {{.projection = Projection::Orthographic, .half_height = 4}, {0, 0, 800, 800}};
}
/// 40 pixels to a unit at z = 0.
inline View perspective() { return {{.half_height = 1}, {0, 0, 800, 800}}; }

/// `view`, looking at the origin from `eye` with Y up.
inline View from_eye(View view, const dvec3& eye) {
  Camera& camera = view.camera;
  camera.eye = eye;
  camera.forward = -glm::normalize(eye);
  camera.right = glm::normalize(glm::cross(camera.forward, dvec3{0, 1, 0}));
  camera.up = glm::cross(camera.right, camera.forward);
  return view;
}

inline glm::dquat turn(double degrees, const dvec3& axis) {
  return glm::angleAxis(degrees * degree, glm::normalize(axis));
}
inline Target object(std::uint64_t id, const Trs& local = {}, const Trs& parent = {}) {
  return {.id = TargetId{id}, .local = local, .parent_world = to_matrix(parent)};
}
inline glm::dmat4 world_of(const Target& target) {
  return target.parent_world * to_matrix(target.local);
}
/// The pixel at `radius` from the middle of the viewport, `degrees` counter-clockwise from right.
inline Vec2d around(double degrees, double radius = 80) {
  return {400 + radius * std::cos(degrees * degree), 400 - radius * std::sin(degrees * degree)};
}

inline bool near(const dvec3& a, const dvec3& b, double within = 1e-9) {
  return glm::distance(a, b) <= within;
}
inline bool near(const glm::dquat& a, const glm::dquat& b) {
  return std::min(glm::length(a - b), glm::length(a + b)) <= 1e-9;
}
inline Approx exactly(double value) { return Approx(value).epsilon(0).margin(1e-9); }
template <class T>
bool same_bits(const T& a, const T& b) {
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): the bits are what is being compared
  return std::memcmp(&a, &b, sizeof(T)) == 0;
}

/// A host with a gizmo: it stores every edit in its targets, and counts the phases.
struct Rig {
  explicit Rig(Tool tool = Tool::Translate, std::vector<Target> selected = {object(0)},
               const View& seen_from = orthographic())
      : view(seen_from), settings{.tool = tool}, targets(std::move(selected)) {}

  /// One frame. Keys that were pressed in it are then forgotten; held ones stay in `input`.
  Edit step() {
    const HostScene empty;
    const HostScene& asked = scene != nullptr ? *scene : empty;
    if (const Result<> set = gizmo.set_targets(targets, asked); !set) FAIL(set.error().message);
    const Edit edit = gizmo.update(view, input, settings, asked);
    input.pressed = input.confirm = input.cancel = false;
    input.typed = {};
    return take(edit);
  }
  Edit take(const Edit& edit) {
    for (std::size_t i = 0; edit.phases.changed && i < edit.ids.size(); ++i) {
      for (Target& target : targets) {
        if (target.id == edit.ids[i]) target.local = edit.after[i];
      }
    }
    begun += edit.phases.began ? 1 : 0;
    commits += edit.phases.committed ? 1 : 0;
    cancels += edit.phases.cancelled ? 1 : 0;
    return edit;
  }

  Edit move(Vec2d to) {
    input.pointer = to;
    return step();
  }
  Edit move_by(double x, double y) { return move(input.pointer + Vec2d{x, y}); }
  Edit press(Vec2d at) {
    input.pressed = input.down = true;
    return move(at);
  }
  Edit release() {
    input.down = false;
    return step();
  }
  Edit type(std::string_view text) {
    input.typed = text;
    return step();
  }
  Edit escape() {
    input.cancel = true;
    return step();
  }
  std::optional<Vec2d> grab_point(Handle handle) {
    step();
    return gizmo.grab_point(handle);
  }
  void grab(Handle handle) {
    press(grab_point(handle).value());
    REQUIRE(gizmo.active() == handle);
  }
  /// Grabs a handle and types how far it goes, leaving the drag live.
  void grab(Handle handle, std::string_view number) {
    grab(handle);
    type(number);
  }
  /// The name of the handle hovered at a pixel, or an empty one.
  std::string hover(Vec2d at) {
    move(at);
    return std::string(gizmo.hovered() ? to_string(*gizmo.hovered()) : "");
  }

  Trs& local(std::size_t i = 0) { return targets[i].local; }
  dvec3 position(std::size_t i = 0) const { return world_of(targets[i])[3]; }
  Measurement measurement() const { return gizmo.measurement().value(); }
  double value() const { return measurement().readings.at(0).value; }
  Vec2d pixel(const dvec3& point) const {
    return project(view.camera, view.viewport, point).value();
  }

  Gizmo gizmo;
  View view;
  Settings settings;
  Input input;
  std::vector<Target> targets;
  const HostScene* scene = nullptr;
  int begun = 0;
  int commits = 0;
  int cancels = 0;
};

}  // namespace zui::gizmo::test
