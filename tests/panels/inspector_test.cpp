// The panels that are forms: the inspector and the grid's.

#include <cmath>
#include <numbers>
#include <random>

#include <zui/editor_session/transform_math.hpp>
#include <zui/ui/box.hpp>

#include "panel_fixture.hpp"

namespace zui::test {
namespace {

struct Inspector : PanelFixture {
  explicit Inspector(const Names& names = {"Crate 2"}) : PanelFixture(inspector_panel) {
    select(names);
  }

  Trs local(std::string_view name = "Crate 2") const { return scene().local(id(name)); }
  Names angles() const {
    return {ui.value("Rotation/X"), ui.value("Rotation/Y"), ui.value("Rotation/Z")};
  }
};

glm::dquat about_y(double degrees) {
  const double half = degrees * std::numbers::pi / 360;
  return {std::cos(half), 0, std::sin(half), 0};
}

bool same_turn(const glm::dquat& a, const glm::dquat& b) {
  return std::abs(glm::dot(a, b)) > 1 - 1e-12;
}

TEST_CASE("a typed position is one step that writes one channel") {
  Inspector f({"Crate 1"});
  Trs expected = f.local("Crate 1");
  f.ui.expect("Position/X", "-1.25");
  f.enter("Position/X", "25 cm");
  expected.translation.x = 0.25;
  CHECK(same_bits(f.local("Crate 1"), expected));
  REQUIRE(f.steps() == 1);
  CHECK(f.session.history().label(0) == "Move Crate 1");
  f.session.undo();
  f.ui.settle();
  f.ui.expect("Position/X", "-1.25");
}

TEST_CASE("a typed operation changes each selected object from its own value, in one step") {
  Inspector f({"Crate 1", "Crate 2"});
  const Trs first = f.local("Crate 1");
  const Trs second = f.local("Crate 2");
  f.ui.expect("Position/X", "mixed");
  f.enter("Position/X", "+=50 cm");
  CHECK(f.local("Crate 1").translation.x == first.translation.x + 0.5);
  CHECK(f.local("Crate 2").translation.x == second.translation.x + 0.5);
  CHECK(f.steps() == 1);
  f.enter("Scale/Y", "*=2");
  CHECK(f.local("Crate 1").scale.y == first.scale.y * 2);
  CHECK(f.local("Crate 2").scale.y == second.scale.y * 2);
  f.enter("Rotation/Y", "-=10");
  CHECK(same_turn(f.local("Crate 1").rotation, about_y(-10) * first.rotation));
  CHECK(same_turn(f.local("Crate 2").rotation, about_y(-10) * second.rotation));
  REQUIRE(f.steps() == 3);
  for (int step = 0; step < 3; ++step) f.session.undo();
  CHECK(same_bits(f.local("Crate 1"), first));
  CHECK(same_bits(f.local("Crate 2"), second));
}

TEST_CASE("Tab walks the inspector's fields and commits each") {
  Inspector f;
  f.ui.click("Position/Z");
  f.ui.type("3");
  f.ui.key("tab");
  f.ui.key("tab");
  f.ui.type("90");
  f.ui.key("shift+tab");
  CHECK(f.local().translation.z == 3);
  CHECK(same_turn(f.local().rotation, about_y(90)));
  CHECK(f.steps() == 2);
}

TEST_CASE("a drag in the inspector previews, and ends as one step or none") {
  Inspector f({"Crate 1"});
  const char* field = GENERATE("Position/Y", "Rotation/Y", "Rotation/Z", "Scale/Z");
  const Trs before = f.local("Crate 1");
  const std::string shown = f.ui.value(field);
  f.ui.drag_by(field, {40, 0}, {.release = false});
  CHECK(f.local("Crate 1") != before);
  CHECK(f.session.transaction_live());
  CHECK(f.steps() == 0);

  SECTION("released") {
    f.ui.release();
    CHECK(f.steps() == 1);
    f.session.undo();
    f.ui.settle();
  }
  SECTION("Escape") { f.ui.key("escape"); }
  SECTION("focus lost") { f.ui.blur(); }
  SECTION("brought back to the start") {
    f.ui.move_by({-40, 0});
    f.ui.release();
  }
  SECTION("cancelled by the session") {
    f.session.undo();
    f.ui.move_by({30, 0});
    CHECK(same_bits(f.local("Crate 1"), before));
    f.ui.release();
  }
  SECTION("the selection changes") {
    const Trs other = f.local("Bench");
    f.select({"Bench"});
    f.ui.move_by({30, 0});
    f.ui.release();
    CHECK(same_bits(f.local("Bench"), other));
    f.select({"Crate 1"});
  }
  CHECK(same_bits(f.local("Crate 1"), before));
  CHECK(f.ui.value(field) == shown);
  CHECK(f.steps() == 0);
  CHECK_FALSE(f.session.transaction_live());
}

TEST_CASE("typing what is already there records nothing") {
  Inspector f({"Crate 1"});
  f.enter("Position/Y", "0.5");
  f.enter("Rotation/Y", "20");
  f.enter("Scale/X", "abc");
  f.ui.key("escape");
  f.enter("Name", "Crate 1");
  CHECK(f.steps() == 0);
}

TEST_CASE("text being typed never lands on another object") {
  Inspector f;
  f.ui.click(GENERATE("Name", "Position/X"));
  f.ui.type("7");
  f.select({"Bench"});
  f.ui.key("enter");
  CHECK(f.steps() == 0);
  f.ui.expect("Name", "Bench");
  f.ui.expect("Position/X", "-3.75");
}

TEST_CASE("Euler angles stay as typed, follow a turn, and come back with undo") {
  Inspector f;
  f.enter("Rotation/Y", "80");
  auto turn = f.session.begin_transform("Rotate", f.session.selection().entities());
  Trs turned = f.local();
  turned.rotation = about_y(100);
  REQUIRE(turn->preview({&turned, 1}));
  turn->commit();
  f.ui.settle();
  CHECK(f.angles() == Names{"0.0°", "100.0°", "0.0°"});

  f.enter("Rotation/Y", "90");
  f.enter("Rotation/X", "30");
  f.enter("Rotation/Z", "400");
  CHECK(f.angles() == Names{"30.0°", "90.0°", "400.0°"});
  f.session.jump_to(0);
  f.ui.settle();
  CHECK(f.angles() == Names{"0.0°", "0.0°", "0.0°"});
}

TEST_CASE("several entities show mixed values and keep their other channels") {
  Inspector f({"Crate 1", "Crate 2"});
  CHECK(f.ui.exists("2 objects"));
  f.ui.expect("Position/X", "mixed");
  f.ui.expect("Position/Y", "0.5");
  CHECK(f.angles() == Names{"0.0°", "mixed", "0.0°"});

  f.enter("Position/X", "1.75");
  CHECK(f.local("Crate 1").translation == glm::dvec3(1.75, 0.5, 2.75));
  CHECK(f.local("Crate 2").translation == glm::dvec3(1.75, 0.5, 1.5));
  f.enter("Rotation/X", "180");
  CHECK(same_turn(f.local("Crate 1").rotation, about_y(20) * glm::dquat(0, 1, 0, 0)));
  CHECK(f.angles() == Names{"180.0°", "mixed", "0.0°"});
  REQUIRE(f.steps() == 2);
  CHECK(f.session.history().label(0) == "Move 2 objects");

  f.ui.click("Reset transform");
  CHECK(f.local("Crate 1") == Trs{});
  CHECK(f.angles() == Names{"0.0°", "0.0°", "0.0°"});
  f.ui.click("Reset transform");
  CHECK(f.steps() == 3);
}

TEST_CASE("a narrow inspector stacks its vectors, and keeps what is being typed") {
  Inspector f;
  f.ui.click("Position/X");
  f.ui.type("4");
  f.ui.resize({190, 600});
  CHECK(f.ui.rect("Position/Y").y >= f.ui.rect("Position/X").bottom());
  CHECK(f.ui.rect("Position/Y").width >= 80);
  f.ui.key("enter");
  CHECK(f.local().translation.x == 4);
  f.ui.resize({320, 600});
  CHECK(f.ui.rect("Position/Y").y == f.ui.rect("Position/X").y);
}

TEST_CASE("the name field renames once, and follows undo") {
  Inspector f;
  f.enter("Name", "Box of %s");
  CHECK(f.selected() == Names{"Box of %s"});
  CHECK(f.steps() == 1);
  f.session.undo();
  f.ui.settle();
  f.ui.expect("Name", "Crate 2");
}

TEST_CASE("the inspector is disabled in Play mode, and calm with no selection") {
  Inspector f;
  f.session.set_mode(EditorMode::Play);
  f.ui.settle();
  CHECK(f.ui.find("Position/X").disabled);
  CHECK(f.ui.find("Name").disabled);
  f.select({});
  CHECK(f.ui.exists("Nothing is selected"));
}

TEST_CASE("the mesh's facts add up over the selection, and Visible hides it all") {
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Die", make_geometry(BasicShape::Cube), MaterialId{0}),
                             make_mesh("", make_geometry(BasicShape::Cube))},
                  .materials = {Material{.name = "Ivory"}}}));
  for (int made = 0; made < 99; ++made) scene.create({.name = "Die", .mesh = MeshId{0}});
  scene.create({.name = "Plain", .mesh = MeshId{1}});
  PanelFixture f(inspector_panel, std::move(scene));
  f.select({"Die"});
  f.ui.expect("Mesh/Source", "Die");
  f.ui.expect("Triangles", "12");
  f.ui.expect("Materials", "Ivory");

  f.session.select_all();
  f.session.set_hidden(f.id("Die"), true);
  f.ui.settle();
  CHECK(f.ui.value("Triangles") == "1,200");
  f.ui.expect("Materials", "Ivory, Default");
  f.ui.expect("Visible", "mixed");
  CHECK(f.steady_allocations() == 0);
  f.ui.click("Visible");
  CHECK_FALSE(f.scene().hidden(f.id("Die")));
  f.ui.key("space");
  CHECK(f.scene().hidden(f.id("Die")));
  CHECK(f.scene().hidden(f.id("Plain")));
}

TEST_CASE("Visible hides every link of a chain 100,000 deep") {
  Scene scene;
  EntityId last;
  for (int made = 0; made < 100'000; ++made) last = scene.create({.parent = last});
  PanelFixture f(inspector_panel, std::move(scene));
  f.session.select_all();
  f.ui.settle();
  f.ui.click("Visible");
  CHECK(f.scene().hidden(last));
  CHECK(f.scene().hidden(f.scene().first_child({})));
}

TEST_CASE("a light's field writes one member of each selected light") {
  Scene scene;
  scene.set(scene.create({"A"}), LightComponent{.intensity = 2, .range = 5});
  scene.create({"Dark"});
  scene.set(scene.create({"B"}), LightComponent{.intensity = 3, .range = 7});
  PanelFixture f(inspector_panel, std::move(scene));
  const auto light = [&](const char* name) { return *f.scene().get<LightComponent>(f.id(name)); };
  f.select({"A", "Dark", "B"});
  f.ui.expect("Intensity", "mixed");
  f.enter("Intensity", "9");
  CHECK(light("A") == LightComponent{.intensity = 9, .range = 5});
  CHECK(light("B") == LightComponent{.intensity = 9, .range = 7});
  CHECK(f.scene().get<LightComponent>(f.id("Dark")) == nullptr);

  f.ui.click({Role::ColorField, "Colour"});
  f.enter("Hex", "#FF80FF");
  CHECK(glm::distance(light("A").color, {1, 0.21586, 1}) < 1e-5);
  CHECK(light("B").color == light("A").color);
  f.ui.click(Vec2d{4, 596});
  f.session.undo();
  CHECK(light("A").color == glm::dvec3(1));
  f.ui.click("Kind");
  f.ui.click("Spot");
  f.enter("Outer cone", "30");
  CHECK(light("A").outer_cone_radians == Approx(std::numbers::pi / 6));
  CHECK(f.steps() == 3);
}

TEST_CASE("a camera changes its projection, and a refused value says why") {
  Scene scene;
  scene.set(scene.create({"Eye"}), CameraComponent{});
  PanelFixture f(inspector_panel, std::move(scene));
  const auto camera = [&] { return *f.scene().get<CameraComponent>(f.id("Eye")); };
  f.select({"Eye"});
  f.enter("View angle", "90");
  CHECK(camera().fov_radians == Approx(std::numbers::pi / 2));
  f.ui.click("Projection");
  f.ui.click("Orthographic");
  CHECK(camera().projection == Projection::Orthographic);
  f.enter("Far", "0.05");
  CHECK(f.steps() == 2);
  REQUIRE(f.session.messages().size() == 1);
  CHECK(contains(f.session.messages()[0].text, "far depth"));
}

TEST_CASE("each of the grid's fields is one step, in its panel and in the inspector") {
  const bool own_panel = GENERATE(true, false);
  PanelFixture f(own_panel ? grid_panel : Panel(inspector_panel), Scene());
  if (own_panel) {
    f.ui.click("Select grid");
  } else {
    f.session.select_grid();
    f.ui.settle();
  }
  CHECK(f.session.selection().target() == SceneTarget::Grid);
  f.enter("Origin/Y", "2");
  f.enter("Spacing", "0,25");
  f.enter("Major lines", "1");
  f.ui.click("Shown");
  CHECK(f.scene().grid() ==
        SceneGridSettings{.shown = false, .origin = {0, 2, 0}, .spacing = 0.25, .major_every = 2});
  f.ui.drag_by("Orientation/Y", {60, 0});
  CHECK(same_turn(f.scene().grid().rotation, about_y(30)));
  f.ui.drag_by("Orientation/X", {60, 0}, {.release = false});
  f.ui.move_by({-60, 0});
  f.ui.release();
  CHECK(f.steps() == 5);
  f.ui.click("Reset grid");
  CHECK(f.scene().grid() == SceneGridSettings{});
}

void all_panels(Ui& ui, EditorSession& session, CallSite site) {
  row(ui, {.width = grow(), .height = grow()}, [&] {
    for (const Panel panel :
         {outliner_panel, inspector_panel, grid_panel, history_panel, messages_panel}) {
      panel(ui, session, site);
    }
  });
}

void random_input(PanelFixture& f, std::mt19937& random) {
  constexpr auto keys = std::to_array<Chord>({"up", "down", "left", "right", "end", "shift+up",
                                              "f2", "enter", "escape", "tab", "shift+tab", "menu",
                                              "delete", "ctrl+d", "ctrl+a", "space", "5", "e"});
  const auto below = [&](unsigned limit) { return static_cast<double>(random() % limit); };
  const Vec2d point{below(random() % 3 == 0 ? 1400 : 560), below(400)};
  switch (random() % 16) {
    case 0: return f.ui.double_click(point);
    case 1: return f.ui.click(point, PointerButton::Right);
    case 2: return f.ui.drag(point, point + Vec2d{below(80) - 40, below(80) - 40});
    case 3: return f.ui.wheel({0, below(7) - 3});
    case 4: f.session.undo(); return f.ui.settle();
    case 5:
      f.session.select(f.scene().find(static_cast<NodeNumber>(random() % 20)));
      return f.ui.settle();
    case 6:
    case 7:
    case 8: return f.ui.click(point);
    default: return f.ui.key(keys[random() % keys.size()]);
  }
}

TEST_CASE("random input leaves no edit open, and undo takes all of it back") {
  std::mt19937 random(GENERATE(range(1U, 9U)));
  PanelFixture f(all_panels);
  f.ui.resize({1400, 400});
  for (int turn = 0; turn < 400; ++turn) {
    random_input(f, random);
    REQUIRE_FALSE(f.session.transaction_live());
  }
  f.session.jump_to(0);
  const Scene first = make_courtyard();
  REQUIRE(f.scene().entities().to_vector() == first.entities().to_vector());
  for (const EntityId entity : first.entities()) {
    CHECK(f.scene().name(entity) == first.name(entity));
    CHECK(same_bits(f.scene().local(entity), first.local(entity)));
  }
}

}  // namespace
}  // namespace zui::test
