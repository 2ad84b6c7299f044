// The maths of each handle, and the life of a drag.

#include "rig.hpp"
#include "support/allocations.hpp"

namespace zui::gizmo::test {

TEST_CASE("An axis move writes translation alone, and keeps a mirror") {
  const Trs start{{0, -0.0, 0}, turn(30, {1, 2, 3}), {1, -3, 1}};
  Rig rig(Tool::Translate, {object(0, start)});
  rig.grab(Handle::MoveX);
  rig.move_by(150, 37);
  CHECK(rig.measurement().text == "X +1.500 m");
  CHECK(near(*rig.gizmo.pivot(), {1.5, 0, 0}));
  rig.release();
  CHECK(rig.local().translation.x == exactly(1.5));
  CHECK(
      same_bits(rig.local(), {{rig.local().translation.x, -0.0, 0}, start.rotation, start.scale}));
  CHECK(rig.commits == 1);
  CHECK_FALSE(rig.gizmo.measurement());
}

TEST_CASE("Every handle gives its stated value under both projections") {
  const bool flat = GENERATE(true, false);
  const double unit = flat ? 100 : 40;
  const auto rig_for = [&](Tool tool) {
    return Rig(tool, {object(0)}, flat ? orthographic() : perspective());
  };

  SECTION("plane and free moves") {
    Rig rig = rig_for(Tool::Translate);
    rig.grab(GENERATE(Handle::MoveXY, Handle::MoveFree));
    rig.move_by(2 * unit, unit);
    CHECK(near(rig.position(), {2, -1, 0}));
    CHECK(rig.measurement().text.starts_with("X +2.000 m  Y -1.000 m"));
  }
  SECTION("a ring") {
    Rig rig = rig_for(Tool::Rotate);
    rig.press(around(30));
    rig.move(around(75, 200));
    CHECK(rig.measurement().text == "Z +45.0°");
    CHECK(near(rig.local().rotation, turn(45, {0, 0, 1})));
  }
  SECTION("the view ring, about the line of sight") {
    Rig rig = rig_for(Tool::Rotate);
    rig.press(around(30, 100));
    rig.move(around(10, 100));
    CHECK(rig.measurement().text == "View +20.0°");
    CHECK(near(rig.local().rotation, turn(20, {0, 0, -1})));
  }
  SECTION("the trackball, whatever way the pointer took") {
    Rig rig = rig_for(Tool::Rotate);
    rig.press({430, 370});
    rig.move({100, 700});
    rig.move({430 + 24, 370 + 32});
    CHECK(near(rig.local().rotation, turn(0.5 / degree, {4, 3, 0})));
  }
  SECTION("an axis scale") {
    Rig rig = rig_for(Tool::Scale);
    rig.press({440, 400});
    rig.move({500, 400});
    CHECK(near(rig.local().scale, {2.5, 1, 1}));
    CHECK(rig.measurement().text == "X ×2.500");
    rig.move({500, 320});
    CHECK(near(rig.local().scale, {2.5, 1, 1}));
  }
  SECTION("a plane scale") {
    Rig rig = rig_for(Tool::Scale);
    rig.press({430, 370});
    rig.move({500, 380});
    CHECK(near(rig.local().scale, {2, 2, 1}));
  }
  SECTION("a uniform scale") {
    Rig rig = rig_for(Tool::Scale);
    rig.press({400, 400});
    rig.move(around(45, 40));
    CHECK(near(rig.local().scale, {1.5, 1.5, 1.5}));
  }
}

TEST_CASE("An axis that points into the screen ignores travel across it") {
  Rig rig(Tool::Translate, {object(0)}, from_eye(perspective(), {0, 2.7, 10}));
  rig.view.camera.half_height = std::tan(25 * degree);
  rig.grab(Handle::MoveZ);
  rig.move_by(0, -100);
  const Trs there = rig.local();
  CHECK(there.translation.z < -5);
  CHECK_FALSE(rig.move_by(200, 0).phases.any());
  CHECK(same_bits(rig.local(), there));
}

TEST_CASE("The view ring turns about the line of sight to a pivot that is off the centre") {
  Rig rig(Tool::Rotate, {object(0, {.translation = {5, 0, 0}})}, perspective());
  const dvec3 sight = glm::normalize(dvec3{5, 0, -10});
  const dvec3 spoke{0, 2.5, 0};
  rig.press(rig.pixel(rig.position() + spoke));
  REQUIRE(rig.gizmo.active() == Handle::RotateView);
  rig.move(rig.pixel(rig.position() + turn(70, sight) * spoke));
  CHECK(near(rig.local().rotation, turn(70, sight)));
  rig.escape();
  CHECK(near(rig.gizmo.apply(Handle::RotateView, 70)->after[0].rotation, turn(70, sight)));
}

TEST_CASE("A scale stops at 0.01 and comes back to exactly 1") {
  const Trs start{.scale = {GENERATE(1.0, 0.001, -2.0), 1, 1}};
  Rig rig(Tool::Scale, {object(0, start)});
  rig.press({480, 400});
  CHECK(same_bits(rig.local(), start));
  for (const double x : {400, 100}) {
    rig.move({x, 400});
    CHECK(rig.local().scale.x == start.scale.x * 0.01);
  }
  rig.move({480, 400});
  CHECK(rig.release().phases == EditPhases{.cancelled = true});
  CHECK(same_bits(rig.local(), start));
}

TEST_CASE("A handle held still changes no bit, even with absolute snapping") {
  const Trs start{{0.3, -0.0, 0.7}, turn(33, {1, 2, 3}), {1, -3, 0.7}};
  Rig rig(Tool::All, {object(0, start)}, from_eye(perspective(), {5, 4, 8}));
  rig.settings.snap = {.enabled = true, .absolute = true};
  rig.grab(GENERATE(Handle::MoveX, Handle::MoveXY, Handle::RotateY, Handle::ScaleY));
  bool any = false;
  for (int frame = 0; frame < 1000; ++frame) any = rig.step().phases.any() || any;
  rig.release();
  CHECK_FALSE(any);
  CHECK(same_bits(rig.local(), start));
  CHECK(rig.commits == 0);
}

TEST_CASE("A ring counts whole turns") {
  Rig rig(Tool::Rotate);
  rig.press(around(45));
  for (int i = 1; i <= 45; ++i) rig.move(around(45 + 10 * i));
  CHECK(rig.measurement().text == "Z +450.0°");
  CHECK(near(rig.local().rotation, turn(90, {0, 0, 1})));
}

TEST_CASE("A ring seen edge-on follows the pointer's travel") {
  Rig rig(Tool::Rotate);
  rig.press({400, 370});
  REQUIRE(rig.gizmo.active() == Handle::RotateX);
  for (int down = 1; down <= 40; ++down) {
    rig.move_by(0, 1);
    REQUIRE(rig.value() * degree == exactly(down / 80.0));
  }
  CHECK(near(rig.local().rotation, turn(0.5 / degree, {1, 0, 0})));
}

TEST_CASE("A turn goes smoothly through a right angle") {
  Rig rig(Tool::Rotate, {object(0, {.rotation = turn(80, {0, 1, 0})})});
  rig.grab(Handle::RotateY, "20");
  CHECK(glm::length(rig.local().rotation - turn(100, {0, 1, 0})) < 1e-9);
}

TEST_CASE("A drag far from the origin is as exact as one near it") {
  View view = perspective();
  view.camera.eye.x = 1e6;
  Rig far(Tool::Translate, {object(0, {.translation = {1e6, 0, 0}})}, view);
  Rig home(Tool::Translate, {object(0)}, perspective());
  std::vector<ScreenVertex> far_picture;
  std::vector<ScreenVertex> home_picture;
  for (Rig* rig : {&far, &home}) {
    rig->press({460, 400});
    rig->move_by(4, 0);
    rig->release();
    rig->gizmo.draw(rig == &far ? far_picture : home_picture);
  }
  CHECK(far.position().x - 1e6 == exactly(0.1));
  REQUIRE(far_picture.size() == home_picture.size());
  float shake = 0;
  for (std::size_t i = 0; i < far_picture.size(); ++i) {
    const Vec2 gap = far_picture[i].position - home_picture[i].position;
    shake = std::max(shake, std::hypot(gap.x, gap.y));
  }
  CHECK(shake < 1e-3);
}

TEST_CASE("A ray with no answer keeps the last preview") {
  Rig rig(Tool::Translate, {object(0)}, from_eye(perspective(), {0, 10, 10}));
  // The horizon is 45° above the middle of the view, at its top edge.
  rig.grab(GENERATE(Handle::MoveZX, Handle::MoveZ));
  rig.move({400, 200});
  const Trs last = rig.local();
  CHECK(last.translation.z < -10);
  for (const double y : {5.0, 0.0, -300.0, std::nan("")}) {
    CHECK_FALSE(rig.move({400, y}).phases.any());
    CHECK(same_bits(rig.local(), last));
  }
  CHECK(rig.move({400, 300}).phases.changed);
}

TEST_CASE("An orthographic drag may pass behind the eye") {
  Rig rig(Tool::Translate, {object(0)}, from_eye(orthographic(), {0, 1, 1}));
  rig.grab(Handle::MoveZX);
  rig.move_by(0, 300);
  CHECK(near(rig.position(), {0, 0, 3 * std::sqrt(2)}));
}

TEST_CASE("Two gizmos on one object keep apart") {
  Rig front;
  Rig back(Tool::Translate, {object(0)}, from_eye(orthographic(), {0, 0, -10}));
  back.grab(Handle::MoveX);
  back.move_by(100, 0);
  front.targets = back.targets;
  CHECK_FALSE(front.step().phases.any());
  back.release();
  CHECK(near(back.position(), {-1, 0, 0}));
  CHECK(near(*front.gizmo.pivot(), {-1, 0, 0}));
  CHECK(back.commits == 1);
}

TEST_CASE("An edit begins once, changes, and commits with its before-values") {
  Rig rig;
  CHECK(rig.press({460, 400}).phases == EditPhases{.began = true});
  for (int i = 0; i < 200; ++i) REQUIRE(rig.move_by(1, 0).phases == EditPhases{.changed = true});
  const Edit edit = rig.release();
  CHECK(edit.phases == EditPhases{.committed = true});
  CHECK(edit.handle == Handle::MoveX);
  CHECK(same_bits(edit.before[0], {}));
  CHECK(near(edit.after[0].translation, {2, 0, 0}));

  rig.grab(Handle::MoveY);
  rig.input.down = false;
  CHECK(rig.move_by(0, -100).phases == EditPhases{.changed = true, .committed = true});
  CHECK(rig.commits == 2);
  CHECK(near(rig.position(), {2, 1, 0}));
}

TEST_CASE("Each way of cancelling restores every bit") {
  const Trs start{{0.1, -0.0, 0.3}, turn(10, {1, 1, 0}), {1, 2, -3}};
  Rig rig(Tool::Rotate, {object(0, start), object(1)});
  rig.press(around(45));
  rig.move(around(100));
  REQUIRE(rig.local() != start);

  EditPhases phases;
  SECTION("Escape") { phases = rig.escape().phases; }
  SECTION("Escape together with the release") {
    rig.input.down = false;
    phases = rig.escape().phases;
  }
  SECTION("the host") { phases = rig.take(rig.gizmo.cancel()).phases; }
  SECTION("the Select tool") {
    rig.settings.tool = Tool::Select;
    phases = rig.step().phases;
  }
  SECTION("a target removed") {
    rig.targets.pop_back();
    phases = rig.step().phases;
    CHECK(*rig.gizmo.pivot() == start.translation);
  }
  CHECK(phases == EditPhases{.changed = true, .cancelled = true});
  CHECK_FALSE(rig.gizmo.active());
  CHECK_FALSE(rig.move(around(130)).phases.any());
  CHECK_FALSE(rig.release().phases.any());
  CHECK_FALSE(rig.gizmo.cancel().phases.any());
  CHECK(same_bits(rig.local(), start));
}

TEST_CASE("After focus is lost with Ctrl down and no release, the next drag is not snapped") {
  Rig rig;
  rig.input.ctrl = true;
  rig.press({460, 400});
  rig.move_by(30, 0);
  rig.escape();
  rig.input.ctrl = false;
  rig.press({460, 400});
  rig.move_by(30, 0);
  CHECK(rig.position().x == exactly(0.3));
}

TEST_CASE("Only a press on a handle in the open begins a drag") {
  Rig rig;
  SECTION("a panel is in the way") {
    rig.input.blocked = true;
    rig.press({460, 400});
  }
  SECTION("the button went down elsewhere") {
    rig.press({700, 700});
    rig.move({460, 400});
  }
  SECTION("the handle is outside the viewport") {
    rig.local().translation.x = 3.9;
    rig.press({850, 400});
  }
  CHECK_FALSE(rig.gizmo.hovered());
  CHECK(rig.begun == 0);
}

TEST_CASE("A live drag keeps its view and settings, over panels and outside the window") {
  Rig rig;
  rig.press({460, 400});
  rig.view = perspective();
  rig.view.viewport = {50, 50, 300, 200};
  rig.settings = {.tool = Tool::Rotate, .snap = {.enabled = true}};
  rig.input.blocked = true;
  rig.move({-573, 2000});
  CHECK(rig.gizmo.hovered() == Handle::MoveX);
  CHECK(near(rig.position(), {-10.33, 0, 0}));
}

TEST_CASE("A gizmo follows its own commits without being given its targets again") {
  Target child = object(1, {.translation = {1, 0, 0}});
  child.parent = TargetId{0};
  Gizmo gizmo;
  REQUIRE(gizmo.set_targets(std::vector{object(0), child}));
  REQUIRE(gizmo.apply(Handle::MoveY, 2));
  CHECK(near(*gizmo.pivot(), {1, 2, 0}));
  const Result<Edit> edit = gizmo.apply(Handle::RotateZ, 90, {.pivot = Pivot::Median});
  CHECK(edit->phases == EditPhases{.began = true, .changed = true, .committed = true});
  CHECK(near(edit->before[0].translation, {0, 2, 0}));
  CHECK(near(*gizmo.pivot(), {0, 3, 0}));
}

TEST_CASE("An edit by number refuses what it cannot do") {
  Rig rig;
  CHECK(contains(rig.gizmo.apply(Handle::MoveX, 1).error().message, "Nothing is selected"));
  rig.step();
  CHECK(contains(rig.gizmo.apply(Handle::MoveXY, 1).error().message, "move-xy"));
  CHECK(contains(rig.gizmo.apply(Handle::MoveX, std::nan("")).error().message, "not finite"));
  rig.grab(Handle::MoveX);
  CHECK(contains(rig.gizmo.apply(Handle::MoveX, 1).error().message, "in progress"));
}

TEST_CASE("points that more follow are tracked, and the targets are worked out once") {
  Rig rig(Tool::Rotate);
  rig.press(around(45));
  REQUIRE(rig.gizmo.active() == Handle::RotateZ);
  rig.input.more_follows = true;
  for (int step = 1; step <= 45; ++step)
    CHECK_FALSE(rig.move(around(45 + 10 * step)).phases.changed);
  rig.input.more_follows = false;
  CHECK(rig.step().phases.changed);
  CHECK(rig.value() == exactly(450));
  CHECK(near(rig.local().rotation, turn(90, {0, 0, 1})));

  rig.input.more_follows = true;
  rig.move(around(145));
  CHECK(rig.release().phases.committed);
  CHECK(near(rig.local().rotation, turn(100, {0, 0, 1})));
}

TEST_CASE("Idle updates and pointer moves allocate nothing") {
  std::vector<Target> targets;
  targets.reserve(50);
  for (std::uint64_t i = 0; i < 50; ++i) {
    targets.push_back(object(i, {.translation = {49 - i, 0, 0}}, {.scale = {2, 1, 1}}));
  }
  Rig rig(Tool::All, targets, from_eye(perspective(), {5, 4, 8}));
  const Vec2d grab = *rig.grab_point(GENERATE(Handle::MoveX, Handle::RotateZ, Handle::ScaleY));
  const auto allocations_in = [&](Input input) {
    const std::size_t before = zui::test::allocation_count();
    for (int i = 0; i < 20; ++i) {
      input.pointer = grab + Vec2d{1, 2} * i;
      rig.gizmo.update(rig.view, input, rig.settings);
    }
    return zui::test::allocation_count() - before;
  };
  CHECK(allocations_in({}) == 0);
  const std::size_t before_press = zui::test::allocation_count();
  REQUIRE(rig.press(grab).phases.began);
  REQUIRE(zui::test::allocation_count() > before_press);
  CHECK(allocations_in({.down = true}) == 0);
}

}  // namespace zui::gizmo::test
