#include <functional>
#include <map>

#include "desk.hpp"

namespace zui::test {
namespace {

TEST_CASE_METHOD(Desk, "A drag previews in the session, and its release is one named step") {
  select({"A"});
  ui.move(pixel(0.6));
  CHECK(view.gizmo().hovered() == Handle::MoveX);
  CHECK_FALSE(view.captured());
  ui.press();
  ui.move_by({150, 0});
  CHECK(view.bounds() == Rectd{200, 100, 800, 800});
  CHECK(view.pointer() == Vec2d{810, 500});
  CHECK(view.captured());
  CHECK(near(view.gizmo().pivot().value(), {1.5, 0, 0}));
  CHECK(ui.value("Measurement") == "X +1.500 m");
  CHECK(local("A").translation.x == about(1.5));
  CHECK(history.size() == 0);
  ui.release();
  REQUIRE(history.size() == 1);
  CHECK(history.label(0) == "Move A");
  CHECK_FALSE(view.captured());
  CHECK_FALSE(view.gizmo().measurement());
  CHECK(selection() == "A");
  ui.key("ctrl+z");
  CHECK(same_bits(local("A"), {}));
  CHECK(view.gizmo().pivot() == glm::dvec3(0));

  select({"B", "C", "A"});
  use(Tool::Scale);
  type_into(Handle::ScaleUniform, "2");
  CHECK(history.label(0) == "Scale 3 objects");
  CHECK(near(origin("C"), {-4, 4, 0}));
}

TEST_CASE_METHOD(Desk, "The frame that takes a move shows it, in every viewport") {
  two = true;
  select({"A"});
  grab(Handle::MoveX);
  ui.push(PointerMoveEvent{view.pointer() + Vec2d{100, 0}});
  const Frame& frame = ui.frame().frame;
  REQUIRE(frame.views.size() == 2);
  for (const SceneView& shown_view : frame.views) {
    CHECK(shown_view.scene.instances[0].translation.x == about(1));
    CHECK(shown_view.overlays.back().translation.x == Approx(1).margin(0.9));
  }
  CHECK(near(back.gizmo().pivot().value(), {1, 0, 0}));
}

TEST_CASE_METHOD(Desk, "A drag in a second viewport follows that viewport's camera") {
  two = true;
  select({"A"});
  const Vec2d from = back.handle_point(Handle::MoveX).value();
  ui.drag(from, from + Vec2d{100, 0});
  CHECK(local("A").translation.x == about(-1));
  CHECK(history.size() == 1);
  ui.key("e");
  CHECK(view.handle_point(Handle::RotateZ));
  CHECK(back.handle_point(Handle::RotateZ));
}

TEST_CASE_METHOD(Desk, "Steps follow presses and releases, never the clock") {
  select({"A"});
  grab(Handle::MoveX);
  for (int i = 0; i < 200; ++i) {
    ui.move_by({0.5, 0});
    if (i == 100) ui.advance(Seconds(5));
  }
  ui.release();
  CHECK(history.size() == 1);
  drag(Handle::MoveX, {10, 0});
  ui.advance(Seconds(0.018));
  drag(Handle::MoveX, {10, 0});
  CHECK(history.size() == 3);
  CHECK(local("A").translation.x == about(1.2));
}

TEST_CASE_METHOD(Desk, "A drag that changes nothing records nothing, and keeps redo") {
  select({"A"});
  drag(Handle::MoveY, {0, -50});
  ui.key("ctrl+z");
  use(Tool::Scale);
  grab(Handle::ScaleX);
  const Vec2d press = view.pointer();
  SECTION("held still") {
    for (int i = 0; i < 1000; ++i) ui.frame();
  }
  SECTION("there and back") {
    ui.move(pixel(0));
    CHECK(local("A").scale.x == about(0.01));
    ui.move(press);
  }
  ui.release();
  CHECK(same_bits(local("A"), {}));
  CHECK(history.undo_count() == 0);
  CHECK(history.redo_count() == 1);
}

TEST_CASE("Each interruption restores every bit, records nothing and frees the pointer") {
  const std::map<std::string, std::function<void(Desk&)>> interruptions{
      {"Escape", [](Desk& d) { d.ui.key("escape"); }},
      {"the right button", [](Desk& d) { d.ui.press(PointerButton::Right); }},
      {"lost focus", [](Desk& d) { d.ui.blur(); }},
      {"a dialog", [](Desk& d) { d.asking = true; }},
      {"a closed viewport", [](Desk& d) { d.shown = false; }},
      {"a replaced viewport", [](Desk& d) { d.view = Desk::looking_from(10); }},
      {"another selection", [](Desk& d) { d.select({"B"}); }},
      {"Play mode", [](Desk& d) { d.ui.key("f5"); }},
      {"the Select tool", [](Desk& d) { d.ui.key("q"); }},
      {"undo", [](Desk& d) { d.ui.key("ctrl+z"); }},
      {"redo", [](Desk& d) { d.ui.key("ctrl+shift+z"); }},
      {"saving", [](Desk& d) {
         CHECK(d.session.save([](const Scene& saved) {
           CHECK(saved.local(saved.find("A")).translation.x == 0);
           return Result<>();
         }));
       }}};
  for (const auto& [name, interrupt] : interruptions) {
    for (const bool grid : {false, true}) {
      INFO(name << (grid ? ", on the grid" : ""));
      Desk desk;
      desk.select({"A"});
      desk.drag(Handle::MoveY, {0, -33});
      desk.drag(Handle::MoveY, {0, -33});
      desk.ui.key("ctrl+z");
      const Trs before = desk.local("A");
      if (grid) desk.session.select_grid();
      desk.ui.settle();
      desk.grab(Handle::MoveX);
      desk.ui.move_by({70, 0});
      REQUIRE((grid ? desk.scene.grid().origin.x : desk.local("A").translation.x) == about(0.7));

      interrupt(desk);
      desk.ui.settle();
      CHECK_FALSE(desk.ui.captured());
      CHECK_FALSE(desk.view.captured());
      CHECK_FALSE(desk.view.gizmo().active());
      CHECK_FALSE(desk.ui.exists("Measurement"));
      const Ids selected = desk.selected();
      desk.ui.move_by({30, 0});
      desk.ui.release();
      CHECK(same_bits(desk.local("A"), before));
      CHECK(desk.scene.grid() == SceneGridSettings{});
      CHECK(desk.history.undo_count() == 1);
      CHECK(desk.history.redo_count() == 1);
      CHECK(desk.selected() == selected);
    }
  }
}

TEST_CASE_METHOD(Desk, "Deleting a target or loading a scene ends the drag without its preview") {
  select({"A"});
  grab(Handle::MoveX);
  ui.move_by({70, 0});
  SECTION("delete") {
    ui.key("delete");
    CHECK(history.size() == 1);
    ui.key("ctrl+z");
  }
  SECTION("load, where the same ID is selected again") {
    session.load(three_cubes());
    select({"A"});
  }
  CHECK_FALSE(ui.captured());
  ui.move_by({30, 0});
  ui.release();
  CHECK(same_bits(local("A"), {}));
  CHECK(history.undo_count() == 0);
}

TEST_CASE_METHOD(Desk, "Focus lost with Ctrl down leaves the next drag unsnapped") {
  select({"A"});
  grab(Handle::MoveX);
  ui.key_down(Key::Ctrl);
  ui.move_by({33, 0});
  CHECK(local("A").translation.x == 0.25);
  ui.blur();
  CHECK(same_bits(local("A"), {}));
  ui.focus();
  drag(Handle::MoveX, {33, 0});
  CHECK(local("A").translation.x == about(0.33));
}

TEST_CASE_METHOD(Desk, "Settings, the camera and the size affect the next drag only") {
  select({"A"});
  grab(Handle::MoveX);
  ui.key("e");
  settings.snap.enabled = true;
  settings.pivot = gizmo::Pivot::Custom;
  view.camera().set_orthographic({0, 0, 10}, {0, 0, 0}, 16);
  width = 500;
  ui.set_scale(2);
  ui.move_by({33, 0});
  ui.release();
  CHECK(local("A").translation.x == about(0.33));
  CHECK(history.label(0) == "Move A");
  CHECK(view.handle_point(Handle::RotateZ));
}

TEST_CASE_METHOD(Desk, "A press on a popup that lies over a handle starts nothing") {
  select({"A"});
  ui.click("Gizmo settings");
  const Vec2d covered = ui.point_on("Reject shear");
  ui.key("escape");
  const glm::dvec3 eye{(660 - covered.x) / 100, (covered.y - 500) / 100, 10};
  REQUIRE(view.camera().set_orthographic(eye, {eye.x, eye.y, 0}, 8));
  ui.move(covered);
  REQUIRE(view.gizmo().hovered() == Handle::MoveX);
  ui.click("Gizmo settings");
  ui.move(covered);
  ui.press();
  CHECK_FALSE(view.gizmo().hovered());
  ui.release();
  CHECK(settings.shear == gizmo::Shear::Warn);

  // The press that closes the popup does nothing else.
  ui.click(pixel(3, -3));
  CHECK_FALSE(ui.exists("Reject shear"));
  CHECK(selection() == "A");
}

TEST_CASE_METHOD(Desk, "At scale 2 the pointer is logical, and picks and pictures are physical") {
  ui.set_scale(2);
  CHECK(view.screen_point({1, 0, 0}).value() == Vec2d{700, 500});
  ui.move({700, 500});
  ui.press();
  ui.push(ButtonEvent{.down = false});
  CHECK(ui.frame().frame.picks.at(0).region == PixelRect{1000, 800, 1, 1});
  ui.settle();
  select({"A"});
  CHECK(picture().size == PixelVec{1600, 1600});
  double tip = 0;
  for (const OverlayInstance& overlay : picture().overlays) {
    if (overlay.face_color != settings.palette.x) continue;
    for (const glm::vec3& corner : overlay.mesh->triangles) {
      tip = std::max(tip, overlay.translation.x + (overlay.basis * corner).x);
    }
  }
  CHECK(tip * 100 * picture().scale == Approx(160).margin(0.01));
}

TEST_CASE_METHOD(Desk, "A selected descendant is carried by its root, however far below it") {
  Scene family = scene_with_assets();
  const EntityId middle = family.create({"Middle", family.create({"Parent"})});
  family.create({"Child", middle, at(1), cube});
  load(std::move(family));
  select({"Child", "Parent"});
  drag(Handle::MoveX, {200, 0});
  CHECK(origin("Child").x == about(3));
  CHECK(same_bits(local("Child"), at(1)));
  CHECK(history.label(0) == "Move Parent");
}

TEST_CASE_METHOD(Desk, "Each pivot turns the roots about its own point") {
  const auto [pivot, first_ends_at] =
      GENERATE(table<gizmo::Pivot, double>({{gizmo::Pivot::Active, 16},
                                            {gizmo::Pivot::Median, 6},
                                            {gizmo::Pivot::Bounds, 8},
                                            {gizmo::Pivot::Individual, 0},
                                            {gizmo::Pivot::Custom, 10}}));
  Scene line = scene_with_assets();
  line.create({"A", {}, at(0), cube});
  line.create({"B", {}, at(1), cube});
  line.create({"C", {}, at(8), cube});
  load(std::move(line));
  view.camera().set_orthographic({0, 0, 10}, {0, 0, 0}, 32);
  select({"A", "B", "C"});
  settings.pivot = pivot;
  settings.custom_pivot = {5, 0, 0};
  use(Tool::Rotate);
  type_into(Handle::RotateZ, "180");
  CHECK(origin("A").x == about(first_ends_at));
  CHECK(history.label(0) == "Rotate 3 objects");
}

TEST_CASE_METHOD(Desk,
                 "Shear warns or holds still, and a singular parent refuses with its reason") {
  Scene family = scene_with_assets();
  family.create({"Child", family.create({"Wide", {}, {.scale = {2, 1, 1}}}), {}, cube});
  family.create({"Lost", family.create({"Flat", {}, {.scale = {1, 0, 1}}}), {}, cube});
  load(std::move(family));
  select({"Child"});
  use(Tool::Rotate);
  for (const gizmo::Shear policy : {gizmo::Shear::Reject, gizmo::Shear::Warn}) {
    settings.shear = policy;
    grab(Handle::RotateZ);
    ui.type("45");
    CHECK(view.gizmo().measurement()->warnings == std::vector{ui.value("Warning")});
    ui.release();
    const double turned = policy == gizmo::Shear::Warn ? 45 : 0;
    CHECK(near(to_euler_degrees(local("Child").rotation), {0, 0, turned}));
  }

  select({"Lost"});
  const Vec2d ring = view.handle_point(Handle::RotateZ).value();
  ui.drag(ring, ring + Vec2d{90, 90}, {.release = false});
  REQUIRE_FALSE(session.messages().empty());
  CHECK(session.messages().back().text == ui.value("Warning"));
  ui.release();
  CHECK(selection() == "Lost");
  CHECK(history.size() == 1);
}

TEST_CASE_METHOD(Desk, "The grid moves and turns on its own axes, and has no scale") {
  session.select_grid();
  use(Tool::Rotate);
  type_into(Handle::RotateZ, "90");
  use(Tool::Translate);
  settings.snap.enabled = true;
  grab(Handle::MoveX);
  ui.move_by({40, -110});
  CHECK(ui.value("Measurement") == "U +1.000 m");
  CHECK(near(picture().grid.origin, {0, 1, 0}));
  ui.release();
  REQUIRE(history.size() == 2);
  CHECK(history.label(0) == "Rotate grid");
  CHECK(history.label(1) == "Move grid");
  use(Tool::Scale);
  CHECK_FALSE(view.handle_point(Handle::ScaleX));
  session.jump_to(0);
  CHECK(scene.grid() == SceneGridSettings{});
}

TEST_CASE_METHOD(Desk, "Absolute snapping lands on the scene's own grid") {
  REQUIRE(session.apply("Grid", set_grid({.origin = {0.3, 0, 0}})));
  settings.snap = {.enabled = true, .metres = 1, .absolute = true};
  select({"A"});
  drag(Handle::MoveX, {140, 0});
  CHECK(local("A").translation.x == about(1.3));
}

TEST_CASE_METHOD(Desk, "An actor hears of each preview, commit, cancel and undo") {
  struct Listener final : Actor {
    void on_edit(ActorEvent event, const Scene& edited, EntityId entity) override {
      heard.emplace_back(event, std::round(edited.local(entity).translation.x));
    }
    std::vector<std::pair<ActorEvent, double>> heard;
  };
  const auto actor = std::make_shared<Listener>();
  session.bind_actor(scene.find("A"), actor);
  select({"A"});
  drag(Handle::MoveX, {100, 0});
  grab(Handle::MoveX);
  ui.move_by({100, 0});
  ui.key("escape");
  ui.key("ctrl+z");
  using enum ActorEvent;
  const decltype(actor->heard) expected{
      {Preview, 1}, {Commit, 1}, {Preview, 2}, {Cancel, 1}, {Undo, 0}};
  CHECK(actor->heard == expected);
}

TEST_CASE_METHOD(Desk, "Play hides the gizmo, and Stop brings it back") {
  select({"A"});
  ui.click("Play");
  CHECK(picture().overlays.empty());
  CHECK(contains(view.handle_point(Handle::MoveX).error().message, "Play"));
  REQUIRE(session.simulate([](Scene& live) { live.set_local(live.find("A"), at(3)); }));
  ui.click("Stop");
  CHECK(view.gizmo().pivot() == glm::dvec3(0));
  drag(Handle::MoveX, {100, 0});
  CHECK(local("A").translation.x == about(1));
}

TEST_CASE("A viewport needs nothing but a session, and survives another in its place") {
  auto session = std::make_unique<EditorSession>(Desk::three_cubes());
  session->select(session->scene().find("A"));
  Response ended;
  testing::Harness ui([&](Ui& u) {
    if (const Response response = gizmo::scene_viewport(u, *session); response.committed) {
      ended = response;
    }
  });
  ui.drag({400, 300}, {450, 300});
  CHECK(ended.committed);
  CHECK(session->history().size() == 1);

  ui.press();
  ui.move_by({10, 0});
  REQUIRE(session->transaction_live());
  session = std::make_unique<EditorSession>(Desk::three_cubes());
  ui.move_by({10, 0});
  CHECK_FALSE(ui.captured());
  ui.release();
  CHECK(session->history().size() == 0);
}

}  // namespace
}  // namespace zui::test
