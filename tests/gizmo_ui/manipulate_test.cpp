#include <cmath>
#include <numbers>
#include <string>
#include <vector>

#include <zui/gizmo/manipulate.hpp>
#include <zui/testing/harness.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "support/catch.hpp"

namespace zui::gizmo {
namespace {

Approx about(double value) { return Approx(value).epsilon(0).margin(1e-9); }

/// An 800 by 800 viewport at (100, 0), with 100 pixels to a unit.
constexpr Camera ortho{.projection = Projection::Orthographic, .half_height = 4};
constexpr Vec2d middle{500, 400};
constexpr Vec2d on_x{560, 400};

struct Stage {
  void declare(Ui& ui) {
    for (const Chord chord : {Chord("2"), Chord("enter"), Chord("backspace"), Chord("-"),
                              Chord("v"), Chord("m"), Chord("ctrl+c"), Chord("ctrl+z")}) {
      if (command(ui, {.shortcut = chord})) shortcuts += to_string(chord) + " ";
    }
    row(ui, {}, [&] {
      if (button(ui, "Panel", {.width = 100})) ++panel_clicks;
      viewport(ui, "View", {.width = 800, .height = 800}, [&](const Viewport& view) {
        if (shown) gizmos(ui, view);
      });
    });
    modal(ui, "Question", asking, {}, [&] { button(ui, "Yes"); });
  }

  void gizmos(Ui& ui, const Viewport& view) {
    SceneView picture;
    options.view = with_scene_view ? &picture : nullptr;
    last = targets.empty() ? manipulate(ui, view, ortho, transform, options)
                           : manipulate(ui, view, ortho, targets, options);
    if (last.began) phases += "b";
    if (last.changed && !phases.ends_with('~')) phases += "~";
    if (last.committed) phases += "C";
    if (last.cancelled) phases += "x";
    if (last.committed) before.assign(last.edit.before.begin(), last.edit.before.end());
    if (second) manipulate(ui, view, ortho, *second);
    if (with_scene_view) show_scene(ui, view, std::move(picture));
  }

  void grab_and_move(Vec2d by) { ui.drag(on_x, on_x + by, {.release = false}); }

  Trs transform;
  std::optional<Trs> second;
  std::vector<Target> targets;
  ManipulateOptions options;
  bool shown = true;
  bool with_scene_view = false;
  bool asking = false;
  ManipulateResponse last;
  std::string phases;
  std::vector<Trs> before;
  std::string shortcuts;
  int panel_clicks = 0;
  testing::Harness ui{[this](Ui& u) { declare(u); }, {.size = {1000, 900}}};
};

TEST_CASE_METHOD(Stage, "A drag moves the caller's TRS and reports each phase once") {
  transform.scale = {1, -3, 1};
  ui.move(on_x);
  CHECK(last.hovered);
  grab_and_move({150, 30});
  CHECK(last.held);
  CHECK(ui.captured());
  ui.release();
  CHECK(transform.translation.x == about(1.5));
  CHECK(transform.translation.y == 0);
  CHECK(transform.scale == glm::dvec3(1, -3, 1));
  CHECK(phases == "b~C");
  CHECK(before == std::vector{Trs{.scale = {1, -3, 1}}});
  CHECK_FALSE(ui.captured());
}

TEST_CASE_METHOD(Stage, "A whole drag between two frames is one edit") {
  ui.push(PointerMoveEvent{on_x});
  ui.push(ButtonEvent{});
  for (int i = 1; i <= 1000; ++i) ui.push(PointerMoveEvent{on_x + Vec2d{i / 10.0, 0}});
  ui.push(ButtonEvent{.down = false});
  ui.push(PointerMoveEvent{{0, 0}});
  ui.frame();
  CHECK(transform.translation.x == about(1));
  CHECK(phases == "b~C");
}

TEST_CASE_METHOD(Stage, "Every point of a frame counts, so a ring adds up its turns") {
  options.settings.tool = Tool::Rotate;
  const auto on_ring = [](int degrees) {
    const double radians = (45 + degrees) * std::numbers::pi / 180;
    return middle + Vec2d{std::cos(radians), -std::sin(radians)} * 80;
  };
  ui.move(on_ring(0));
  ui.press();
  for (int step = 1; step <= 45; ++step) ui.push(PointerMoveEvent{on_ring(10 * step)});
  ui.frame();
  CHECK(ui.value("Measurement") == "Z +450.0°");
  CHECK((transform.rotation * glm::dvec3(1, 0, 0)).y == about(1));
}

TEST_CASE_METHOD(Stage, "Each point has the modifiers that were down when it was made") {
  grab_and_move({0, 0});
  ui.push(PointerMoveEvent{on_x + Vec2d{100, 0}});
  ui.push(KeyEvent{.key = Key::Shift});
  ui.push(PointerMoveEvent{on_x + Vec2d{200, 0}});
  ui.push(KeyEvent{.key = Key::Shift, .down = false});
  ui.frame();
  CHECK(transform.translation.x == about(1.1));
  ui.key_down(Key::Ctrl);
  CHECK(transform.translation.x == about(1));
}

TEST_CASE_METHOD(Stage, "Whatever takes the capture away puts the value back") {
  transform.translation.z = 0.1;
  grab_and_move({150, 0});
  SECTION("Escape") { ui.key("escape"); }
  SECTION("the right button") { ui.press(PointerButton::Right); }
  SECTION("lost focus") { ui.blur(); }
  SECTION("a dialog") { asking = true; }
  SECTION("the Select tool") { options.settings.tool = Tool::Select; }
  ui.settle();
  CHECK_FALSE(ui.captured());
  CHECK_FALSE(ui.exists("Measurement"));
  ui.move_by({20, 0});
  ui.release();
  CHECK(transform == Trs{.translation = {0, 0, 0.1}});
  CHECK(phases == "b~x");
}

TEST_CASE_METHOD(Stage, "A gizmo that is no longer called lets go of the pointer") {
  grab_and_move({50, 0});
  shown = false;
  ui.settle();
  CHECK_FALSE(ui.captured());
  shown = true;
  ui.move_by({50, 0});
  CHECK(transform.translation.x == about(0.5));
}

TEST_CASE_METHOD(Stage, "A typed value sets the drag, and its keys reach no shortcut") {
  grab_and_move({10, 0});
  for (const Chord chord : {Chord("v"), Chord("2"), Chord("."), Chord("2"), Chord("backspace"),
                            Chord("5"), Chord("-"), Chord("ctrl+c")}) {
    ui.key(chord);
  }
  CHECK(ui.value("Typed") == "2.5-");
  CHECK(ui.value("Measurement") == "X -2.500 m");
  ui.key("ctrl+z");
  ui.key("enter");
  CHECK(transform.translation.x == -2.5);
  CHECK(phases == "b~C");
  CHECK(shortcuts == "Ctrl+Z ");
  CHECK_FALSE(ui.captured());
  ui.release();
  ui.key("2");
  CHECK(shortcuts == "Ctrl+Z 2 ");
}

TEST_CASE_METHOD(Stage, "Letters are keys until a number has begun, and then they are text") {
  grab_and_move({10, 0});
  ui.play("key m\nkey shift+9\nkey 5\nkey 0\nkey /\nkey 2\nkey enter");
  CHECK(ui.captured());
  CHECK(test::contains(ui.value("Warning"), "bracket"));
  ui.play("key shift+0\nkey space\nkey c\nkey m");
  CHECK(ui.value("Typed") == "(50/2) cm");
  ui.key("enter");
  CHECK(transform.translation.x == 0.25);
  CHECK(shortcuts == "M ");
}

TEST_CASE_METHOD(Stage, "Only a plain left press on a handle begins a drag") {
  SECTION("sliding on from a panel") { ui.drag(ui.point_on("Panel"), on_x, {.release = false}); }
  SECTION("sliding on from the scene") { ui.drag({700, 600}, on_x, {.release = false}); }
  SECTION("the middle button") {
    ui.move(on_x);
    ui.press(PointerButton::Middle);
    ui.press();
  }
  SECTION("Alt") {
    ui.key_down(Key::Alt);
    grab_and_move({1, 0});
  }
  CHECK_FALSE(last.hovered);
  ui.move_by({50, 0});
  CHECK(phases.empty());
}

TEST_CASE_METHOD(Stage, "A drag goes on over a panel and outside the window") {
  grab_and_move({-510, -390});
  CHECK(transform.translation.x == about(-5.1));
  ui.move({-440, 2000});
  ui.release();
  CHECK(transform.translation.x == about(-10));
  CHECK(panel_clicks == 0);
}

TEST_CASE_METHOD(Stage, "The measurement stays inside the viewport and takes no input") {
  options.settings.tool = Tool::Rotate;
  options.parent_world = to_matrix({.scale = {2, 1, 1}});
  ui.move(middle + Vec2d{56, -56});
  ui.press();
  const Rect view = ui.rect("View");
  for (const Vec2d to : {Vec2d{890, 700}, {-300, -50}, {1e7, 1e6}, {120, 700}, {600, 450}}) {
    ui.move(to);
    for (const Rect shown_at : {ui.rect("Measurement"), ui.rect("Warning")}) {
      CHECK(view.contains(shown_at.origin()));
      CHECK(view.contains(shown_at.origin() + shown_at.size()));
      CHECK(ui.context().node_at(shown_at.center().as<double>()) == ui.find("View").id);
    }
  }
  CHECK(ui.rect("Warning").y >= ui.rect("Measurement").bottom());
  CHECK(ui.rect("Measurement").x == Approx(600).margin(32));
  CHECK(test::contains(ui.value("Warning"), "shear"));
  ui.release();
  CHECK_FALSE(ui.exists("Measurement"));
  CHECK_FALSE(ui.exists("Warning"));
}

TEST_CASE_METHOD(Stage, "The measurement keeps to the side of the pointer away from the pivot") {
  options.settings.tool = Tool::Rotate;
  const Vec2d outward = Vec2d{GENERATE(-56.0, 56.0), GENERATE(-56.0, 56.0)};
  ui.move(middle + outward);
  ui.press();
  const Vec2d beyond = ui.rect("Measurement").center().as<double>() - middle - outward;
  CHECK(beyond.x * outward.x > 0);
  CHECK(beyond.y * outward.y > 0);
}

TEST_CASE_METHOD(Stage, "A refused press says why while it lasts") {
  options.parent_world = to_matrix({.scale = {1, 0, 1}});
  grab_and_move({50, 0});
  CHECK(phases.empty());
  CHECK(ui.exists("Warning"));
  ui.release();
  CHECK_FALSE(ui.exists("Warning"));
}

TEST_CASE_METHOD(Stage, "Of several targets, only the roots are written") {
  const Trs at_one{.translation = {1, 0, 0}};
  targets = {
      {TargetId{7}, TargetId{3}, at_one}, {TargetId{5}, TargetId::None, at_one}, {TargetId{3}}};
  grab_and_move({200, 0});
  CHECK(targets[0].local == at_one);
  CHECK(targets[1].local.translation.x == about(3));
  CHECK(targets[2].local.translation.x == about(2));

  SECTION("another order is another selection, and each gets its own value back") {
    std::swap(targets[1], targets[2]);
    ui.settle();
    CHECK(phases == "b~x");
    CHECK(targets[1].local == Trs{});
    CHECK(targets[2].local == at_one);
  }
}

TEST_CASE_METHOD(Stage, "Bad targets are diagnosed") {
  targets = {{TargetId{1}}, {TargetId{1}}};
  const auto diagnostics = ui.take_diagnostics([&] { ui.settle(); });
  REQUIRE_FALSE(diagnostics.empty());
  CHECK(test::contains(diagnostics[0].message, "twice"));
}

TEST_CASE_METHOD(Stage, "One press drags one of two gizmos in a viewport") {
  second = Trs{.translation = {0.1, 0, 0}};
  ui.drag(on_x, on_x + Vec2d{-200, 0});
  CHECK(transform.translation.x == about(-2));
  CHECK(second->translation.x == 0.1);

  ui.move(on_x);
  ui.push(PointerMoveEvent{on_x + Vec2d{-200, 0}});
  ui.push(ButtonEvent{});
  ui.move_by({-100, 0});
  ui.release();
  CHECK(transform.translation.x == about(-3));

  ui.drag(on_x, on_x + Vec2d{100, 0});
  CHECK(second->translation.x == about(1.1));
  CHECK(transform.translation.x == about(-3));
}

TEST_CASE_METHOD(Stage, "V and C ask the caller's scene") {
  struct Fixed final : HostScene {
    std::optional<glm::dvec3> nearest_vertex(const View&, Vec2d, Among) const override {
      return glm::dvec3{3, 1, 1};
    }
    std::optional<glm::dvec3> surface_hit(const ScreenRay&) const override {
      ++rays;
      return glm::dvec3{-2, 1, 1};
    }
    mutable int rays = 0;
  } const scene;
  options.scene = &scene;
  grab_and_move({10, 0});
  ui.key_down(Key::V);
  CHECK(transform.translation == glm::dvec3(3, 0, 0));
  ui.key_up(Key::V);
  CHECK(transform.translation.x == about(0.1));
  ui.key_down(Key::C);
  CHECK(transform.translation == glm::dvec3(-2, 0, 0));

  scene.rays = 0;
  for (int i = 1; i <= 100; ++i) ui.push(PointerMoveEvent{on_x + Vec2d{0, i * 1.0}});
  ui.frame();
  CHECK(scene.rays == 1);
}

TEST_CASE_METHOD(Stage, "The handles are painted, or given to the scene view") {
  const auto painted = [&](Color color) {
    return std::ranges::count(ui.output().frame.ui.quads, color, &Quad::color);
  };
  const Palette palette;
  CHECK(painted(palette.x) > 0);
  CHECK(painted(palette.active) == 0);
  ui.move(on_x);
  CHECK(painted(palette.active) > 0);

  with_scene_view = true;
  ui.settle();
  CHECK(painted(palette.active) == 0);
  const std::vector<OverlayInstance> overlays = ui.output().frame.views.at(0).overlays;
  CHECK(std::ranges::count(overlays, palette.active, &OverlayInstance::line_color) > 0);
  ui.move_by({1, 0});
  CHECK(ui.output().frame.views.at(0).overlays == overlays);
}

TEST_CASE("The snapping keys still find a row in a list beside the viewport") {
  Trs transform;
  RowIndex chosen = -1;
  testing::Harness harness([&](Ui& ui) {
    const ListResponse asked = list_box(ui, "Objects", 2, {.height = 100}, [](RowIndex row) {
      return ListItem{.text = row == 0 ? "Lamp" : "Cube"};
    });
    if (asked.action != SelectAction::None) chosen = asked.to;
    viewport(ui, "Scene", {},
             [&](const Viewport& area) { manipulate(ui, area, ortho, transform); });
  });
  harness.click("Lamp");
  harness.key("c");
  CHECK(chosen == 1);
}

}  // namespace
}  // namespace zui::gizmo
