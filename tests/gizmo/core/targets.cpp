// Roots, pivots, spaces, parents, shear and the grid.

#include "rig.hpp"

namespace zui::gizmo::test {
namespace {

Target at_x(std::uint64_t id, double x) { return object(id, {.translation = {x, 0, 0}}); }

Target under(std::uint64_t parent, Target target) {
  target.parent = TargetId{parent};
  return target;
}

/// Each object is the child of the one numbered before it.
struct Chain : HostScene {
  TargetId parent_of(TargetId id) const override {
    ++questions;
    return id == TargetId{0} ? TargetId::None : TargetId{static_cast<std::uint64_t>(id) - 1};
  }
  mutable int questions = 0;
};

}  // namespace

TEST_CASE("A selected child is carried by its selected parent, once") {
  Rig rig(Tool::Translate, {object(0), under(0, at_x(1, 1))});
  rig.grab(Handle::MoveX);
  const Edit edit = rig.move_by(200, 0);
  REQUIRE(edit.ids.size() == 1);
  CHECK(near(rig.position(0), {2, 0, 0}));
  CHECK(same_bits(rig.local(1), {.translation = {1, 0, 0}}));
  CHECK(near(*rig.gizmo.pivot(), {3, 0, 0}));
}

TEST_CASE("Roots are found through unselected ancestors, asking about each once") {
  std::vector<Target> targets;
  for (std::uint64_t id = 20'000; id >= 10'000; id -= 2)
    targets.push_back(under(id - 1, object(id)));
  const Chain chain;
  Gizmo gizmo;
  REQUIRE(gizmo.set_targets(targets, chain));
  const Result<Edit> edit = gizmo.apply(Handle::MoveX, 1);
  REQUIRE(edit->ids.size() == 1);
  CHECK(edit->ids[0] == TargetId{10'000});
  CHECK(chain.questions == 15'000);
}

TEST_CASE("Faulty targets are refused with the cause, and leave no handles") {
  const auto [targets, cause] = GENERATE(table<std::vector<Target>, std::string>(
      {{{object(4), object(5), object(4)}, "Target 4 is given twice"},
       {{under(2, object(1)), under(1, object(2))}, "its own ancestor"},
       {{at_x(7, std::nan(""))}, "Target 7 holds a number that is not finite"},
       {{object(0, {}, {.scale = {1, HUGE_VAL, 1}})}, "not finite"},
       {{object(0), {.id = TargetId{1}, .kind = TargetKind::Grid}}, "alone"}}));
  Rig rig;
  rig.step();
  CHECK(contains(rig.gizmo.set_targets(targets).error().message, cause));
  CHECK_FALSE(rig.gizmo.pivot());
  CHECK_FALSE(rig.gizmo.grab_point(Handle::MoveX));
}

TEST_CASE("A turn and a scale act about each kind of pivot") {
  const auto [pivot, shown_at, acts_at] =
      GENERATE(table<Pivot, double, double>({{Pivot::Active, 8, 8},
                                             {Pivot::Median, 3, 3},
                                             {Pivot::Bounds, 4, 4},
                                             {Pivot::Individual, 8, 0},
                                             {Pivot::Custom, -1, -1}}));
  Rig rig(Tool::Rotate, {at_x(0, 0), at_x(1, 1), at_x(2, 8)}, perspective());
  rig.settings.pivot = pivot;
  rig.settings.custom_pivot = {-1, 0, 0};
  rig.grab(Handle::RotateZ, "180");
  CHECK(*rig.gizmo.pivot() == dvec3{shown_at, 0, 0});
  CHECK(rig.position() == dvec3{2 * acts_at, 0, 0});
  CHECK(near(rig.local(1).rotation, turn(180, {0, 0, 1})));
  rig.escape();

  rig.settings.tool = Tool::Scale;
  rig.grab(Handle::ScaleX, "3");
  CHECK(near(rig.position(), {-2 * acts_at, 0, 0}));
  CHECK(rig.local(1).scale == dvec3{3, 1, 1});
  CHECK(rig.measurement().warnings.empty());
}

TEST_CASE("The bounds pivot takes meshes by their bounds and the rest by their origins") {
  Rig rig(Tool::Rotate, {at_x(0, -1), at_x(1, 2)});
  rig.targets[1].bounds = {{1, 0, -1}, {5, 2, 1}};
  rig.settings.pivot = Pivot::Bounds;
  rig.step();
  CHECK(*rig.gizmo.pivot() == dvec3{2, 1, 0});
}

TEST_CASE("A root on the pivot keeps the bits of every channel that is not dragged") {
  const Trs start{{0.1, -0.0, 0.7}, turn(40, {1, 2, 3}), {0.3, -2, 5}};
  Rig rig(Tool::Rotate, {object(0, start, {{0.3, 0.1, 0}, turn(25, {3, 1, 2}), dvec3{0.7}})});
  rig.targets[0].bounds = transform_bounds(world_of(rig.targets[0]), {dvec3{-1}, dvec3{1}});
  rig.settings.pivot = GENERATE(Pivot::Active, Pivot::Median, Pivot::Bounds, Pivot::Individual);
  rig.grab(Handle::RotateZ, "33");
  CHECK(same_bits(rig.local(), {start.translation, rig.local().rotation, start.scale}));
  CHECK(rig.local().rotation != start.rotation);
  rig.escape();
  rig.settings.tool = Tool::Scale;
  rig.grab(Handle::ScaleY, "3");
  CHECK(same_bits(rig.local(), {start.translation, start.rotation, {0.3, -6, 5}}));
}

TEST_CASE("With individual pivots in local space, each root uses its own axes") {
  const glm::dquat lean = turn(30, {0, 0, 1});
  Rig rig(Tool::Rotate, {object(0, {{2, 0, 0}, lean}), object(1)});
  rig.settings.pivot = Pivot::Individual;
  rig.settings.space = Space::Local;
  rig.grab(Handle::RotateX, "50");
  CHECK(near(rig.local().rotation, lean * turn(50, {1, 0, 0})));
  rig.escape();
  rig.settings.tool = Tool::Scale;
  rig.grab(Handle::ScaleX, "2");
  CHECK(same_bits(rig.local(), {{2, 0, 0}, lean, {2, 1, 1}}));
  CHECK(rig.measurement().warnings.empty());
}

TEST_CASE("Local axes are the orthonormal part of a stretched parent's") {
  Rig rig(Tool::Translate, {object(0, {.rotation = turn(45, {0, 0, 1})},
                                   {.rotation = turn(15, {0, 0, 1}), .scale = {4, 1, 1}})});
  rig.settings.space = Space::Local;
  rig.grab(Handle::MoveX, "2");
  CHECK(near(rig.position(), {1, std::sqrt(3), 0}));
}

TEST_CASE("Under a mirrored parent the object still follows the pointer") {
  Rig rig(Tool::Translate, {object(0, {}, {.scale = {-1, 1, 1}})});
  rig.settings.space = Space::Local;
  CHECK(rig.hover({340, 400}) == "move-x");
  rig.press({340, 400});
  rig.move_by(100, 0);
  CHECK(near(rig.position(), {1, 0, 0}));
  CHECK(rig.measurement().text == "X -1.000 m");
  rig.escape();

  rig.settings.tool = Tool::Rotate;
  rig.press(around(45));
  rig.move(around(135));
  CHECK(near(dvec3(world_of(rig.targets[0])[1]), {-1, 0, 0}));
  CHECK(rig.measurement().warnings.empty());
}

TEST_CASE("A single object scales on its own axes in world space too") {
  const glm::dquat rotation(dvec3{20, 35, 50} * degree);
  Rig rig(Tool::Scale, {object(0, {.rotation = rotation})});
  SECTION("uniformly") {
    rig.grab(Handle::ScaleUniform, "2");
    CHECK(same_bits(rig.local(), {.rotation = rotation, .scale = {2, 2, 2}}));
  }
  SECTION("along the handle, which is drawn on that axis") {
    rig.press(rig.pixel(rotation * dvec3{0.8, 0, 0}));
    rig.move(rig.pixel(rotation * dvec3{2.4, 0, 0}));
    CHECK(near(rig.local().scale, {3, 1, 1}));
  }
  CHECK(rig.measurement().warnings.empty());
}

TEST_CASE("An object of zero scale can be moved and turned") {
  Rig rig(Tool::All, {object(0, {.scale = {0, 0, 0}})});
  rig.settings.space = Space::Local;
  rig.grab(Handle::RotateZ, "90");
  rig.release();
  rig.grab(Handle::MoveX, "1");
  CHECK(near(rig.position(), {0, 1, 0}));
}

TEST_CASE("A turn under an uneven parent warns, or is rejected for the whole batch") {
  Rig rig(Tool::Rotate, {at_x(0, 1), object(1, {}, {.scale = {2, 1, 1}})});
  SECTION("warn") {
    rig.settings.shear = Shear::Warn;
    rig.grab(Handle::RotateZ, "45");
    CHECK(near(rig.local(1).rotation, turn(45, {0, 0, 1})));
    CHECK(rig.local(1).scale == dvec3{1});
    CHECK(contains(rig.measurement().warnings.at(0), "shear"));
  }
  SECTION("reject, which is the default") {
    rig.grab(Handle::RotateZ, "45");
    CHECK(contains(rig.measurement().warnings.at(0), "Rejected"));
    CHECK(contains(rig.measurement().warnings.at(0), "local space"));
    CHECK(rig.release().phases.cancelled);
    CHECK(same_bits(rig.local(0), at_x(0, 1).local));
    CHECK(same_bits(rig.local(1), {}));
    CHECK_FALSE(rig.gizmo.apply(Handle::RotateZ, 45, rig.settings));
  }
  SECTION("a typed angle that is rejected does not commit the one before it") {
    rig.grab(Handle::RotateZ, "180");
    rig.type("+5");
    rig.input.confirm = true;
    const Edit edit = rig.step();
    CHECK((edit.phases.cancelled && contains(edit.refusal, "shear")));
    CHECK(same_bits(rig.local(1), {}));
  }
  SECTION("turns that need no shear pass") {
    const bool half_turn = GENERATE(true, false);
    rig.grab(half_turn ? Handle::RotateZ : Handle::RotateX, half_turn ? "180" : "45");
    CHECK(rig.measurement().warnings.empty());
    CHECK(rig.release().phases.committed);
  }
}

TEST_CASE("One root in local space turns and scales on its own channel under any parent") {
  const glm::dquat lean = turn(30, {0, 0, 1});
  Rig rig(Tool::Rotate, {object(0, {.rotation = lean}, {.scale = {2, 1, 1}})});
  rig.settings.space = Space::Local;
  rig.grab(Handle::RotateZ, "45");
  CHECK(rig.measurement().warnings.empty());
  CHECK(rig.release().phases.committed);
  CHECK(near(rig.local().rotation, turn(75, {0, 0, 1})));
  CHECK(rig.gizmo.apply(Handle::ScaleX, 4, rig.settings)->after[0].scale == dvec3{4, 1, 1});
}

TEST_CASE("A negative ratio mirrors a group, each member along the axis that lies that way") {
  // As a file gives a quarter turn: to seven digits.
  const glm::dquat quarter(0.7071068, 0, 0, 0.7071067);
  Rig rig(Tool::Scale, {object(0, {{3, 1, 0}, quarter}), object(1)});
  rig.grab(Handle::ScaleX, "-2");
  CHECK(rig.measurement().warnings.empty());
  CHECK(near(rig.position(), {-6, 1, 0}));
  CHECK(near(rig.local().scale, {1, -2, 1}, 1e-6));
  CHECK(rig.local(1).scale == dvec3{-2, 1, 1});
  rig.escape();
  rig.grab(Handle::ScaleXY, "-1");
  CHECK(near(rig.local().scale, {-1, -1, 1}));
}

TEST_CASE("A parent that is uneven by less than the tolerance gives no warning") {
  const double excess = GENERATE(5e-6, 5e-5);
  Rig rig(Tool::Rotate, {object(0, {}, {.scale = {1 + excess, 1, 1}})});
  rig.grab(Handle::RotateZ, "90");
  CHECK(rig.measurement().warnings.empty() == (excess < 1e-5));
}

TEST_CASE("A group scaled across a member's axes takes the lengths that they would have") {
  Rig rig(Tool::Scale, {object(0, {{1, 1, 0}, turn(30, {0, 0, 1}), {1, -2, 5}}), object(1)});
  rig.settings.shear = Shear::Warn;
  rig.grab(Handle::ScaleX, "2");
  CHECK(near(rig.position(), {2, 1, 0}));
  CHECK(near(rig.local().scale, {std::sqrt(3.25), -2 * std::sqrt(1.75), 5}));
  CHECK(rig.measurement().warnings.size() == 1);
  rig.escape();

  rig.settings.shear = Shear::Reject;
  rig.grab(Handle::ScaleX, "2");
  CHECK(rig.release().phases.cancelled);
  rig.grab(Handle::ScaleXY, "2");
  CHECK(rig.local().scale == dvec3{2, -4, 5});
}

TEST_CASE("A singular parent refuses the drag, with the reason") {
  const auto [scale, refused] = GENERATE(table<dvec3, bool>({{{1, 0, 1}, true},
                                                             {{1, 0, 0}, true},
                                                             {{0, 0, 0}, true},
                                                             {{1, 5e-13, 1}, true},
                                                             {{1, 2e-12, 1}, false},
                                                             {{1e-15, 1e-15, 1e-15}, false}}));
  Rig rig(Tool::Translate, {object(0), object(1)});
  rig.targets[0].parent_world = to_matrix({.rotation = turn(40, {1, 2, 3}), .scale = scale}) *
                                to_matrix({.rotation = turn(70, {3, 1, 1})});
  const Edit edit = rig.press({460, 400});
  CHECK(edit.phases.began != refused);
  CHECK(contains(edit.refusal, "scaled flat") == refused);
  CHECK(rig.gizmo.active().has_value() != refused);
}

TEST_CASE("The grid moves and turns in U, N and V, and is never scaled") {
  Rig rig(Tool::All, {{.local = {.rotation = turn(90, {0, 0, 1})}, .kind = TargetKind::Grid}});
  rig.settings.snap.enabled = true;
  rig.grab(Handle::MoveX);
  rig.move_by(0, -105);
  CHECK(rig.measurement().text == "U +1.000 m");
  CHECK(near(rig.position(), {0, 1, 0}));
  rig.escape();
  rig.grab(Handle::RotateY, "30");
  CHECK(rig.measurement().text == "N +30.0°");
  CHECK(near(rig.local().rotation, turn(30, {-1, 0, 0}) * turn(90, {0, 0, 1})));
  rig.escape();

  for (const Tool tool : {Tool::All, Tool::Scale}) {
    rig.settings.tool = tool;
    CHECK_FALSE(rig.grab_point(Handle::ScaleX));
    CHECK_FALSE(rig.grab_point(Handle::ScaleUniform));
  }
  CHECK(rig.gizmo.apply(Handle::ScaleX, 2).error().message == "The grid cannot be scaled.");
}

}  // namespace zui::gizmo::test
