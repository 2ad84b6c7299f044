// Steps, Ctrl, Shift, the scene's vertices and surfaces, and typed numbers.

#include "rig.hpp"

namespace zui::gizmo::test {
namespace {

/// A selected wall and another, by their corners, above a backdrop at z = -2.
struct Walls : HostScene {
  std::optional<dvec3> nearest_vertex(const View& view, Vec2d pointer, Among among) const override {
    ++questions;
    const auto pixels_to = [&](const dvec3& vertex) {
      const Vec2d gap = *project(view.camera, view.viewport, vertex) - pointer;
      return std::hypot(gap.x, gap.y);
    };
    return std::ranges::min(among == Among::Selected ? selected : others, {}, pixels_to);
  }
  std::optional<dvec3> surface_hit(const ScreenRay& ray) const override {
    if (ray.origin.x < 0) return std::nullopt;
    return dvec3{ray.origin.x, ray.origin.y, -2};
  }

  std::vector<dvec3> selected{{-1, -1, 0.5}, {1.5, -1, 0.5}};
  std::vector<dvec3> others{{3, 2, 1}, {-3, 3, 0}};
  mutable int questions = 0;
};

std::string keys_of(const Gizmo& gizmo) {
  std::string text;
  for (const KeyHint& hint : gizmo.key_hints()) {
    text.append(hint.key).append(":").append(hint.action).append(" ");
  }
  return text;
}

}  // namespace

TEST_CASE("Relative snapping rounds the distance, and absolute snapping the position") {
  const bool absolute = GENERATE(false, true);
  Rig rig(Tool::Translate, {object(0, {.translation = {0.3, 0.4, 0}})});
  rig.settings.snap = {.enabled = true, .metres = 1, .absolute = absolute};
  rig.grab(Handle::MoveX);
  rig.move_by(140, 0);
  CHECK(near(rig.position(), {absolute ? 2 : 1.3, 0.4, 0}));
}

TEST_CASE("Less than half a step moves nothing") {
  Rig rig;
  rig.settings.snap = {.enabled = true, .metres = 0.5};
  rig.grab(Handle::MoveXY);
  for (const double pixels : {0, -10}) {
    CHECK_FALSE(rig.move_by(pixels, 0).phases.any());
    CHECK(rig.measurement().text == "X +0.000 m  Y +0.000 m");
  }
  CHECK(same_bits(rig.local(), {}));
}

TEST_CASE("Halves round away from zero") {
  const double sign = GENERATE(1, -1);
  Rig rig;
  rig.settings.snap = {.enabled = true, .metres = 0.1};
  rig.grab(Handle::MoveX);
  rig.move_by(5 * sign, 0);
  for (int steps = 1; steps < 20; ++steps) {
    REQUIRE(rig.value() == exactly(0.1 * steps * sign));
    rig.move_by(10 * sign, 0);
  }
}

TEST_CASE("Absolute snapping works in the grid's frame") {
  Rig rig(Tool::Translate, {object(0, {.translation = {0.1, 0.1, 0.3}})});
  rig.settings.snap = {.enabled = true, .metres = 1, .absolute = true, .grid_origin = {0.5, 0, 0}};
  SECTION("a free move leaves the depth alone") {
    rig.grab(Handle::MoveFree);
    rig.move_by(120, -70);
    CHECK(near(rig.position(), {1.5, 1, 0.3}));
  }
  SECTION("a free move follows a turned grid") {
    rig.settings.snap.grid_rotation = turn(45, {0, 0, 1});
    rig.grab(Handle::MoveFree);
    rig.move_by(120, -70);
    CHECK(near(rig.position(), {0.5 + std::sqrt(0.5), std::sqrt(0.5), 0.3}));
  }
  SECTION("another axis rounds its distance from the grid's origin") {
    rig.local() = {{0.8, 0.4, 0}, turn(std::atan2(4, 3) / degree, {0, 0, 1})};
    rig.settings.space = Space::Local;
    rig.grab(Handle::MoveX);
    rig.move_by(72, -96);
    CHECK(near(rig.position(), {0.5 + 1.2, 1.6, 0}));
  }
}

TEST_CASE("Angles and ratios snap relatively") {
  Rig rig(Tool::Rotate, {object(0, {.rotation = turn(7, {0, 0, 1}), .scale = {0.33, 1, 1}})});
  rig.settings.snap = {.enabled = true, .ratio = 0.3, .absolute = true};
  rig.press(around(45));
  rig.move(around(45 + 23));
  CHECK(near(rig.local().rotation, turn(37, {0, 0, 1})));
  rig.escape();

  rig.settings.tool = Tool::Scale;
  rig.press(around(7));
  rig.move(around(7, 80 * 1.5));
  CHECK(rig.local().scale.x == exactly(0.33 * 1.6));
  rig.move(around(7, -50));
  CHECK(rig.value() == 0.01);
}

TEST_CASE("Ctrl inverts snapping while it is held") {
  const bool enabled = GENERATE(false, true);
  Rig rig;
  rig.settings.snap.enabled = enabled;
  rig.grab(Handle::MoveX);
  rig.move_by(30, 0);
  for (const bool ctrl : {true, false}) {
    rig.input.ctrl = ctrl;
    CHECK(rig.step().phases.changed);
    CHECK(rig.position().x == exactly(enabled != ctrl ? 0.25 : 0.3));
  }
}

TEST_CASE("A step that is not above zero rounds nothing") {
  Rig rig;
  rig.settings.snap = {.enabled = true, .metres = GENERATE(0.0, -1.0, std::nan(""), HUGE_VAL)};
  rig.grab(Handle::MoveX);
  rig.move_by(30, 0);
  CHECK(rig.position().x == exactly(0.3));
}

TEST_CASE("Shift counts further travel a tenth, with no jump") {
  Rig rig;
  rig.grab(Handle::MoveX);
  rig.move_by(100, 0);
  for (const bool shift : {true, false}) {
    rig.input.shift = shift;
    CHECK_FALSE(rig.step().phases.any());
    rig.move_by(100, 0);
    CHECK(rig.position().x == exactly(shift ? 1.1 : 2.1));
  }
}

TEST_CASE("V snaps the pivot to a vertex, within the handle's constraint") {
  const auto [handle, expected] = GENERATE(table<Handle, dvec3>(
      {{Handle::MoveX, {3, 0, 0}}, {Handle::MoveXY, {3, 2, 0}}, {Handle::MoveFree, {3, 2, 1}}}));
  const Walls walls;
  Rig rig;
  rig.scene = &walls;
  rig.grab(handle);
  rig.input.snap_to_vertex = true;
  CHECK_FALSE(rig.step().phases.any());
  rig.move_by(200, 0);
  rig.step();
  CHECK(near(rig.position(), expected));
  CHECK(walls.questions == 1);
  rig.input.snap_to_vertex = false;
  rig.step();
  CHECK(near(rig.position(), {2, 0, 0}));
}

TEST_CASE("C snaps the pivot to the surface, where there is one") {
  const Walls walls;
  Rig rig;
  rig.scene = &walls;
  rig.grab(Handle::MoveFree);
  rig.input.snap_to_surface = true;
  rig.move({500, 200});
  CHECK(near(rig.position(), {1, 2, -2}));
  rig.move({300, 200});
  CHECK(near(rig.position(), {-1, 2, 0}));
}

TEST_CASE("V before the press joins corner to corner") {
  const Walls walls;
  Rig rig;
  rig.scene = &walls;
  rig.input.snap_to_vertex = true;
  CHECK(rig.hover({302, 503}) == "move-free");
  SECTION("freely") {
    rig.press({302, 503});
    rig.move({690, 210});
    CHECK(near(rig.position(), {4, 3, 0.5}));
  }
  SECTION("along a handle that is nearer to another corner") {
    rig.grab(Handle::MoveX);
    rig.move({690, 210});
    CHECK(near(rig.position(), {4, 0, 0}));
  }
}

TEST_CASE("A typed number sets the distance exactly") {
  const std::vector<std::pair<std::string, double>> cases{
      {"1.5", 1.5},    {"1,5", 1.5},      {",25", 0.25},    {"2.", 2},        {"+007", 7},
      {"-0.1", -0.1},  {"3-", -3},        {"--3", 3},       {"3--", 3},       {"−4", -4},
      {"1e-3", 0.001}, {"-2,5E+2", -250}, {"1e−2-", -0.01}, {"4/3", 4.0 / 3}, {"4-1", 3},
      {"1+2-", -3},    {"(1+2)*3", 9},    {"2^3", 8},       {"25 cm", 0.25},  {"vм 2", 2},
      {"12\b5 m", 15}, {"2×\b", 2},       {"-1\b\b\b2", 2}};
  const auto& [typed, expected] = cases[GENERATE_COPY(range(std::size_t{0}, cases.size()))];
  CAPTURE(typed);
  Rig rig;
  rig.settings.snap.enabled = true;
  rig.grab(Handle::MoveX, typed);
  rig.move_by(-77, 0);
  rig.input.confirm = true;
  CHECK(rig.step().phases.committed);
  CHECK(rig.position().x == expected);
  CHECK_FALSE(rig.move_by(10, 0).phases.any());
  CHECK_FALSE(rig.release().phases.any());
}

TEST_CASE("Erasing a typed number gives the drag back to the pointer") {
  Rig rig;
  rig.grab(Handle::MoveX, "-2,");
  rig.move_by(40, 0);
  CHECK(rig.measurement().typed == "-2,");
  CHECK(rig.measurement().text == "X -2.000 m");
  rig.type("\b\b\b");
  CHECK(rig.position().x == exactly(0.4));
}

TEST_CASE("Text that is no number is shown, changes nothing and cannot be committed") {
  const std::string text =
      GENERATE("4/", "1.2.3", "2e", "1e999", "1e60", "1/0", "(2", "/2", "2x", "90°", "-");
  CAPTURE(text);
  Rig rig;
  rig.grab(Handle::MoveX);
  rig.move_by(100, 0);
  CHECK_FALSE(rig.type(text).phases.any());
  CHECK(rig.measurement().typed == text);
  CHECK(contains(rig.measurement().warnings.at(0), text));
  rig.input.confirm = true;
  CHECK_FALSE(rig.move_by(50, 0).phases.any());
  const Edit edit = rig.release();
  CHECK((edit.phases.cancelled && contains(edit.refusal, text)));
  CHECK(same_bits(rig.local(), {}));
}

TEST_CASE("Typed angles and ratios are exact, and a negative ratio mirrors") {
  Rig rig(Tool::All, {object(0)}, from_eye(perspective(), {-5, 4, -8}));
  rig.grab(Handle::RotateZ, "-30");
  CHECK(near(rig.local().rotation, turn(-30, {0, 0, 1})));
  rig.type("\b60");
  CHECK(rig.release().phases.cancelled);
  rig.grab(Handle::ScaleY, "-2");
  CHECK(rig.local().scale == dvec3{1, -2, 1});
  rig.type("\b\b0");
  CHECK(contains(rig.measurement().warnings.at(0), "flatten"));
  rig.type(".001");
  CHECK(rig.local().scale == dvec3{1, 0.001, 1});
  rig.escape();
  CHECK_FALSE(rig.gizmo.apply(Handle::ScaleY, 0));
  rig.grab(Handle::RotateZ, "(pi/2) rad");
  CHECK(rig.value() == exactly(90));
}

TEST_CASE("Plane and free moves ignore typing") {
  Rig rig;
  rig.grab(GENERATE(Handle::MoveXY, Handle::MoveFree), "5");
  CHECK(same_bits(rig.local(), {}));
  CHECK(rig.measurement().typed.empty());
  CHECK_FALSE(contains(keys_of(rig.gizmo), "Type"));
}

TEST_CASE("The key hints follow the drag") {
  Rig rig(Tool::Rotate);
  rig.step();
  CHECK(keys_of(rig.gizmo).empty());
  rig.grab(Handle::RotateZ);
  CHECK(keys_of(rig.gizmo) == "Ctrl:snap Shift:fine :Type an angle Esc:cancel ");
  rig.type("1");
  CHECK(keys_of(rig.gizmo).starts_with("Enter:confirm"));
}

}  // namespace zui::gizmo::test
