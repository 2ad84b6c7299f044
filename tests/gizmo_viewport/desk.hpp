#pragma once

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "editor_session/scene_helpers.hpp"
#include "support/catch.hpp"

namespace zui::test {

using gizmo::Handle;
using gizmo::Tool;

inline Approx about(double value) { return Approx(value).epsilon(0).margin(1e-9); }

/// Stands in for the GPU, in scenes of unit cubes that are only moved and face the camera.
inline PickResult draw_pick(const PickRequest& request) {
  const Rectd view{0, 0, static_cast<double>(request.view_size.x),
                   static_cast<double>(request.view_size.y)};
  PickResult result{.id = request.id, .table = PickFrameTable(request.scene.instances)};
  for (int y = request.region.y; y < request.region.bottom(); ++y) {
    for (int x = request.region.x; x < request.region.right(); ++x) {
      const glm::dvec3 point = screen_ray(request.camera, view, {x + 0.5, y + 0.5}).origin;
      result.tokens.push_back(PickToken::Nothing);
      for (std::uint32_t slot = 0; slot < request.scene.instances.size(); ++slot) {
        const MeshInstance& instance = request.scene.instances[slot];
        const glm::dvec3 off = glm::abs(point - instance.translation);
        if (instance.mesh == cube && instance.pickable && off.x < 0.5 && off.y < 0.5) {
          result.tokens.back() = PickToken{slot + 1};
        }
      }
    }
  }
  return result;
}

/// A small editor. Its 800 by 800 viewport is at (200, 100), and shows 100 pixels to a unit from
/// +Z. A second one, from -Z, can be shown to the right of it.
struct Desk {
  /// Unit cubes: A at the origin, B at x = 2, and C at (-2, 2).
  static Scene three_cubes() {
    Scene scene = scene_with_assets();
    scene.create({"A", {}, at(0), cube});
    scene.create({"B", {}, at(2), cube});
    scene.create({"C", {}, at(-2, 2), cube});
    return scene;
  }
  static gizmo::SceneViewport looking_from(double z) {
    gizmo::SceneViewport view;
    view.camera().set_orthographic({0, 0, z}, {0, 0, 0}, 8);
    return view;
  }

  explicit Desk(bool answer_picks = true)
      : ui([this](Ui& u) { declare(u); },
           {.size = {1800, 950}, .answer_pick = answer_picks ? draw_pick : nullptr}) {}

  void declare(Ui& u) {
    gizmo::tool_commands(u, session);
    if (command(u, {.shortcut = "ctrl+z"})) session.undo();
    if (command(u, {.shortcut = "ctrl+shift+z"})) session.redo();
    if (command(u, {.shortcut = "delete"})) session.remove(selected());
    column(u, {.width = 1000, .height = 100}, [&] {
      gizmo::viewport_toolbar(u, session);
      gizmo::status_hints(u, session);
    });
    row(u, {}, [&] {
      column(u, {.width = 200}, [&] { text_field(u, "Notes", notes); });
      if (shown) {
        gizmo::scene_viewport(u, session, view, {.width = width, .height = 800, .debug = &debug});
      }
      if (two)
        gizmo::scene_viewport(u, session, back, {.width = 800, .height = 800, .name = "Back"});
    });
    modal(u, "Question", asking, {}, [&] { button(u, "Yes"); });
  }

  /// Where the first viewport shows a point, until its camera moves.
  static Vec2d pixel(double x, double y = 0) { return {600 + 100 * x, 500 - 100 * y}; }

  void load(Scene loaded) {
    session.load(std::move(loaded));
    ui.settle();
  }
  void select(std::initializer_list<std::string_view> names) {
    Ids entities;
    for (const std::string_view name : names) entities.push_back(scene.find(name));
    session.select(entities);
    ui.settle();
  }
  void use(Tool tool) {
    settings.tool = tool;
    ui.settle();
  }
  void grab(Handle handle) {
    ui.move(view.handle_point(handle).value());
    ui.press();
    REQUIRE(view.gizmo().active() == handle);
  }
  void drag(Handle handle, Vec2d by) {
    grab(handle);
    ui.move_by(by);
    ui.release();
  }
  void type_into(Handle handle, std::string_view number) {
    grab(handle);
    ui.type(number);
    ui.key("enter");
    ui.release();
  }

  const Trs& local(std::string_view name) const { return scene.local(scene.find(name)); }
  glm::dvec3 origin(std::string_view name) const { return origin_of(scene, scene.find(name)); }
  Ids selected() const {
    return {session.selection().entities().begin(), session.selection().entities().end()};
  }
  /// The selected names, run together.
  std::string selection() const {
    std::string names;
    for (const EntityId entity : selected()) names += scene.name(entity);
    return names;
  }
  const SceneView& picture() const { return ui.output().frame.views.at(0); }

  EditorSession session{three_cubes()};
  const Scene& scene = session.scene();
  const History& history = session.history();
  gizmo::Settings& settings = gizmo::settings_of(session);
  gizmo::SceneViewport view = looking_from(10);
  gizmo::SceneViewport back = looking_from(-10);
  gizmo::DebugDraw debug;
  std::string notes;
  float width = 800;
  bool shown = true;
  bool two = false;
  bool asking = false;
  testing::Harness ui;
};

}  // namespace zui::test
