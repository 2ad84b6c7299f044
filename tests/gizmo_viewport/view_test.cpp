#include <functional>
#include <map>

#include "desk.hpp"

namespace zui::test {
namespace {

/// Holds back the renderer's answers.
struct SlowDesk : Desk {
  SlowDesk() : Desk(false) {}

  PickResult click_for_later(Vec2d position) {
    ui.move(position);
    ui.press();
    ui.push(ButtonEvent{.down = false});
    PickResult result = draw_pick(ui.frame().frame.picks.at(0));
    result.drawn_at = result.read_at = TimelineValue{++clicks};
    return result;
  }
  void answer(PickResult result) {
    ui.context().push_pick_result(std::move(result));
    ui.settle();
  }

  std::uint64_t clicks = 0;
};

TEST_CASE_METHOD(Desk, "A click replaces, Shift adds, Ctrl toggles, and empty space clears") {
  use(Tool::Select);
  ui.click(pixel(0));
  ui.click(pixel(2));
  CHECK(selection() == "B");
  ui.key_down(Key::Shift);
  ui.click(pixel(-2, 2));
  ui.click(pixel(1, -3));
  ui.key_up(Key::Shift);
  CHECK(selection() == "BC");
  ui.key_down(Key::Ctrl);
  ui.click(pixel(2));
  ui.click(pixel(0));
  ui.key_up(Key::Ctrl);
  CHECK(selection() == "CA");
  ui.drag(pixel(2), pixel(2.02));
  CHECK(selection() == "B");
  ui.click(pixel(2.52));
  CHECK(selection().empty());
  CHECK(history.size() == 0);
}

TEST_CASE_METHOD(Desk, "A hovered handle wins over the object behind it") {
  settings.handle_length = 240;
  select({"A"});
  ui.click(pixel(2));
  CHECK(selection() == "A");
  ui.click(pixel(2, -0.4));
  CHECK(selection() == "B");
}

TEST_CASE_METHOD(Desk, "Only a scene with lines or points widens the pick") {
  Scene wires = scene_with_assets();
  const Geometry line{.topology = Topology::Lines, .positions = {{}, {1, 0, 0}}, .indices = {0, 1}};
  wires.set_assets(std::make_shared<const SceneAssets>(SceneAssets{{make_mesh("Line", line)}}));
  ui.click(pixel(0));
  load(std::move(wires));
  ui.press();
  ui.push(ButtonEvent{.down = false});
  CHECK(ui.frame().frame.picks.at(0).region == PixelRect{396, 396, 9, 9});
}

TEST_CASE_METHOD(SlowDesk, "Late answers apply in the order of the clicks") {
  PickResult first = click_for_later(pixel(2));
  ui.key_down(Key::Shift);
  PickResult second = click_for_later(pixel(0));
  ui.key_up(Key::Shift);
  answer(std::move(second));
  CHECK(view.picking());
  CHECK(selection().empty());
  ui.context().push_pick_result(std::move(first));
  ui.frame();
  CHECK(selection() == "BA");
  CHECK_FALSE(view.picking());
  CHECK(picture().scene.highlights[0] == Highlight::Active);
  CHECK(view.handle_point(Handle::MoveX));
}

TEST_CASE("An answer that is no longer valid changes nothing") {
  const std::map<std::string, std::function<void(SlowDesk&, PickResult&)>> spoilers{
      {"a load", [](auto& d, auto&) { d.load(Desk::three_cubes()); }},
      {"a change of mode", [](auto& d, auto&) { d.ui.key("f5"); }},
      {"a resize", [](auto& d, auto&) { d.width = 700; }},
      {"another view", [](auto& d, auto&) { d.view = Desk::looking_from(10); }},
      {"a zoom", [](auto& d, auto&) { d.ui.wheel(Vec2d{0, 1}); }},
      {"another selection", [](auto& d, auto&) { d.select({"C"}); }},
      {"a box", [](auto& d, auto&) { d.ui.drag(Desk::pixel(-1, -1), Desk::pixel(0)); }},
      {"a lock", [](auto& d, auto&) { d.session.set_locked(d.scene.find("B"), true); }},
      {"a deletion", [](auto& d, auto&) { d.session.remove(Ids{d.scene.find("B")}); }},
      {"an early readback", [](auto&, auto& result) { result.read_at = TimelineValue{0}; }},
      {"a live drag", [](auto& d, auto&) { d.grab(Handle::MoveY); }}};
  for (const auto& [name, spoil] : spoilers) {
    INFO(name);
    SlowDesk desk;
    desk.select({"A"});
    PickResult result = desk.click_for_later(Desk::pixel(2));
    spoil(desk, result);
    desk.ui.settle();
    const std::string selection = desk.selection();
    const bool dragging = desk.view.captured();
    desk.answer(std::move(result));
    CHECK(desk.selection() == selection);
    CHECK(desk.view.captured() == dragging);
    CHECK_FALSE(desk.view.picking());
  }
}

TEST_CASE_METHOD(Desk, "A drag that starts off the handles selects all that its box touches") {
  session.create({"Behind", {}, at(0, 0, -3), cube});
  select({"C"});
  ui.drag(pixel(1.6, -1), pixel(-1, 1), {.release = false});
  const auto outlines_box = [&](const Quad& quad) {
    return quad.x == 500 && quad.y == 400 && quad.width == 260 && quad.height == 200;
  };
  CHECK(std::ranges::any_of(ui.output().frame.ui.quads, outlines_box));
  CHECK(gizmo::status_of(session).activity == "Box select");
  std::string expected = "C";
  SECTION("released") { expected = "ABBehind"; }
  SECTION("with Shift") {
    ui.key_down(Key::Shift);
    expected = "CABBehind";
  }
  SECTION("but not what is locked or hidden") {
    session.set_locked(scene.find("A"), true);
    session.set_hidden(scene.find("B"), true);
    expected = "Behind";
  }
  SECTION("unless Escape is pressed") { ui.key("escape"); }
  SECTION("or the right button") { ui.press(PointerButton::Right); }
  ui.release();
  CHECK(selection() == expected);
  CHECK(std::ranges::none_of(ui.output().frame.ui.quads, outlines_box));
}

TEST_CASE_METHOD(Desk, "The middle button or Alt orbits, and with Shift pans") {
  const bool alt = GENERATE(false, true);
  const testing::DragOptions with{.button = alt ? PointerButton::Left : PointerButton::Middle};
  select({"A"});
  if (alt) ui.key_down(Key::Alt);
  SECTION("orbit") {
    ui.drag(pixel(0.6), pixel(1.6, -0.5), with);
    const glm::dvec3 eye = view.camera().camera().eye;
    CHECK(eye.x < -1);
    CHECK(eye.y > 1);
    CHECK(glm::length(eye) == about(10));
  }
  SECTION("pan") {
    ui.key_down(Key::Shift);
    ui.drag(pixel(0.6), pixel(1.6, -0.5), with);
    CHECK(near(view.camera().target(), {-1, 0.5, 0}));
  }
  CHECK(picture().camera == view.camera().camera());
  CHECK(selection() == "A");
  CHECK(history.size() == 0);
}

TEST_CASE_METHOD(Desk, "The wheel zooms, and keeps the point under the pointer") {
  if (GENERATE(false, true)) view.camera().set_perspective({0, 0, 4}, {0, 0, 0}, 90);
  ui.move(pixel(2, 1));
  ui.wheel(Vec2d{0, 3});
  CHECK(view.screen_point({2, 1, 0})->x == about(800));
  CHECK(view.screen_point({2, 1, 0})->y == about(400));
  CHECK(view.screen_point({0, 0, 0})->x < 550);
}

TEST_CASE_METHOD(Desk, "The right button looks around and flies, and its keys change no tool") {
  view.camera().set_perspective({0, 0, 10}, {0, 0, 0}, 60);
  const Camera& camera = view.camera().camera();
  use(Tool::Scale);
  ui.move(pixel(0));
  ui.press(PointerButton::Right);
  const std::array<std::pair<Key, glm::dvec3>, 6> flights{{{Key::W, {0, 0, -1}},
                                                           {Key::S, {0, 0, 1}},
                                                           {Key::A, {-1, 0, 0}},
                                                           {Key::D, {1, 0, 0}},
                                                           {Key::Q, {0, -1, 0}},
                                                           {Key::E, {0, 1, 0}}}};
  for (const auto& [key, direction] : flights) {
    const glm::dvec3 from = camera.eye;
    // On AZERTY the key in A's place is labelled Q.
    ui.push(KeyEvent{.key = key == Key::A ? Key::Q : key, .physical = key});
    ui.frame();
    ui.advance(Seconds(0.184));
    ui.key_up(key);
    // Held for 0.2 s, at three quarters of the distance to the target each second.
    CHECK(near(camera.eye - from, direction * 1.5));
  }
  CHECK(settings.tool == Tool::Scale);
  ui.advance(Seconds(0.1));
  CHECK_FALSE(ui.output().next_frame);

  const glm::dvec3 eye = camera.eye;
  ui.move_by({100, 0});
  CHECK(camera.forward.x > 0.1);
  ui.release(PointerButton::Right);
  ui.key("w");
  ui.advance(Seconds(0.2));
  CHECK(camera.eye == eye);
  CHECK(settings.tool == Tool::Translate);
}

TEST_CASE_METHOD(Desk, "Navigation is off during a drag") {
  select({"B"});
  const Camera before = view.camera().camera();
  grab(Handle::MoveXY);
  ui.wheel(Vec2d{0, 2});
  for (const Chord chord : {Chord("f"), Chord("home"), Chord("3"), Chord("5")}) ui.key(chord);
  ui.press(PointerButton::Middle);
  ui.key_down(Key::Alt);
  ui.move_by({50, 0});
  CHECK(view.camera().camera() == before);
  CHECK(local("B").translation.x == about(2.5));
}

TEST_CASE_METHOD(Desk, "View keys act on the viewport that was pointed at last") {
  two = true;
  select({"C"});
  ui.click(pixel(-2, 2));
  ui.move({1400, 800});
  ui.key("f");
  CHECK(near(back.camera().target(), {-2, 2, 0}));
  CHECK(view.camera().target() == glm::dvec3(0));
  select({});
  ui.move(pixel(0));
  ui.key("f");
  CHECK(near(view.camera().target(), {0, 1, 0}));

  const Camera& camera = view.camera().camera();
  const std::array<std::pair<Chord, glm::dvec3>, 6> sides{{{Chord("3"), {-1, 0, 0}},
                                                           {Chord("ctrl+3"), {1, 0, 0}},
                                                           {Chord("7"), {0, -1, 0}},
                                                           {Chord("ctrl+7"), {0, 1, 0}},
                                                           {Chord("ctrl+1"), {0, 0, 1}},
                                                           {Chord("1"), {0, 0, -1}}}};
  for (const auto& [chord, forward] : sides) {
    ui.key(chord);
    CHECK(camera.forward == forward);
  }
  ui.key("5");
  CHECK(camera.projection == Projection::Perspective);
}

TEST_CASE_METHOD(Desk, "The axis ball turns the view, and takes no press between its balls") {
  select({"A"});
  const Camera& camera = view.camera().camera();
  ui.click("View from +X");
  CHECK(camera.forward == glm::dvec3(-1, 0, 0));
  CHECK(picture().camera == camera);
  ui.click("View from +X");
  CHECK(camera.forward == glm::dvec3(1, 0, 0));
  CHECK(selection() == "A");
  ui.click(ui.point_on("View from +Y") + Vec2d{20, 6});
  CHECK(selection().empty());
}

TEST_CASE_METHOD(Desk, "The tools have keys and buttons, and a text field keeps its letters") {
  const std::array<std::pair<Chord, Tool>, 5> keys{{{Chord("q"), Tool::Select},
                                                    {Chord("w"), Tool::Translate},
                                                    {Chord("e"), Tool::Rotate},
                                                    {Chord("r"), Tool::Scale},
                                                    {Chord("t"), Tool::All}}};
  for (const auto& [chord, tool] : keys) {
    ui.key(chord);
    CHECK(settings.tool == tool);
  }
  ui.click("Rotate tool");
  CHECK(ui.find("Rotate tool").checked == true);
  ui.click("Notes");
  ui.move(pixel(0));
  for (const Chord chord : {Chord("w"), Chord("3"), Chord("f")}) ui.key(chord);
  CHECK(notes == "w3f");
  CHECK(settings.tool == Tool::Rotate);
  CHECK(view.camera().camera().eye == glm::dvec3(0, 0, 10));
}

TEST_CASE_METHOD(Desk, "The toolbar sets space, pivot and snapping") {
  select({"B"});
  ui.click("Space");
  ui.click("Local");
  CHECK(settings.space == gizmo::Space::Local);
  ui.click("Pivot");
  ui.click("Median point");
  CHECK(ui.value("Pivot") == "Median");
  ui.click("Pivot");
  ui.click("Put the custom point at the active object");
  select({"A"});
  CHECK(view.gizmo().pivot() == glm::dvec3(2, 0, 0));
  ui.click("Snap");
  ui.click("Gizmo settings");
  ui.click("Move step");
  ui.type("50 cm");
  ui.key("enter");
  ui.click("Colour-blind palette");
  ui.key("escape");
  CHECK(settings.palette == gizmo::color_blind_palette);
  CHECK(ui.value("Gizmo settings") == "0.5 m · 15° · 0.1");
  drag(Handle::MoveX, {40, 0});
  CHECK(local("A").translation.x == 0.5);
}

TEST_CASE_METHOD(Desk, "The status follows the pointer by the next frame, above the viewport too") {
  select({"B"});
  CHECK(contains(ui.value("Hints"), "Click select"));
  ui.push(PointerMoveEvent{pixel(2.6)});
  CHECK(ui.frame().passes == 1);
  CHECK_FALSE(ui.frame().next_frame);
  CHECK(contains(ui.value("Hints"), "Drag move"));
  ui.press();
  CHECK(ui.value("Hints").starts_with("Move B, Ctrl snap, Shift fine"));
  shown = false;
  ui.settle();
  CHECK(gizmo::status_of(session).activity.empty());
}

TEST_CASE_METHOD(Desk, "Hovering takes one pass, changes no picture and leaves the UI idle") {
  session.create({"Empty", {}, at(1, 2)});
  select({"A"});
  ui.move(pixel(-2, -2));
  const SceneView before = picture();
  ui.push(PointerMoveEvent{pixel(-2.5, -2)});
  CHECK(ui.frame().passes == 1);
  CHECK_FALSE(ui.frame().next_frame);
  CHECK(picture().overlays == before.overlays);
  CHECK(picture().scene.instances.same_as(before.scene.instances));
  CHECK(picture().scene.highlights.same_as(before.scene.highlights));
}

TEST_CASE_METHOD(Desk, "Points and handles that cannot be reached give a cause") {
  CHECK(contains(view.handle_point(Handle::MoveX).error().message, "nothing is selected"));
  select({"A"});
  CHECK(contains(view.handle_point(Handle::MoveZ).error().message, "move-z"));
  view.camera().set_perspective({0, 0, 10}, {0, 0, 0}, 90);
  CHECK(view.screen_point({5, 0, 0})->x == about(800));
  CHECK_FALSE(view.screen_point({1, 0, 15}));
}

}  // namespace
}  // namespace zui::test
