// The panels that are lists: the outliner, the history and the messages.

#include "panel_fixture.hpp"

namespace zui::test {
namespace {

TEST_CASE("the outliner selects by click, Ctrl, Shift and keys") {
  PanelFixture f(outliner_panel);
  f.ui.click("Crate 2");
  CHECK(f.selected() == Names{"Crate 2"});
  f.ui.key("shift+up");
  f.ui.key("shift+up");
  CHECK(f.selected() == Names{"Crate 2", "Crate 1", "Bench"});
  f.ui.key_down(Key::Ctrl);
  f.ui.click("Crate 1");
  f.ui.click("Sun");
  f.ui.key_up(Key::Ctrl);
  CHECK(f.selected() == Names{"Crate 2", "Bench", "Sun"});
  f.ui.key("ctrl+a");
  CHECK(f.selected().size() == f.scene().size());
  f.ui.click(Vec2d{100, 590});
  CHECK(f.selected().empty());
}

TEST_CASE("a selection made elsewhere is revealed in the outliner, once") {
  PanelFixture f(outliner_panel);
  f.ui.click("Courtyard/Collapse");
  f.ui.resize({320, 140});
  f.select({"Orb"});
  CHECK(f.ui.find("Orb").selected == true);
  CHECK(f.ui.find("Orb").visible.height == 24);
  f.ui.key("up");
  CHECK(f.selected() == Names{"Pedestal"});
  f.ui.wheel("Scene", {0, 50});
  f.ui.click("Courtyard/Collapse");
  CHECK(f.names_of(Role::TreeItem) == Names{"Courtyard", "Sun", "Camera"});
}

TEST_CASE("the filter shows matches under their ancestors, and leaves the tree as it was") {
  PanelFixture f(outliner_panel);
  REQUIRE(f.session.rename(f.id("Bench"), "Скамья"));
  f.ui.click("Props/Collapse");
  f.ui.click("Filter");
  f.ui.type(" cRATE ");
  CHECK(f.names_of(Role::TreeItem) == Names{"Courtyard", "Props", "Crate 1", "Crate 2"});
  f.ui.key("down");
  f.ui.key("ctrl+a");
  CHECK(f.selected() == Names{"Crate 1", "Crate 2"});
  f.select({});
  f.enter("Filter", "сКАМ");
  CHECK(f.names_of(Role::TreeItem).back() == "Скамья");
  f.enter("Filter", "zebra");
  CHECK(f.ui.exists("Nothing matches"));
  f.ui.key("escape");
  CHECK(f.ui.value("Filter").empty());
  CHECK(f.ui.find("Props").expanded == false);
}

TEST_CASE("renaming in the outliner is one step, and Escape leaves the name") {
  PanelFixture f(outliner_panel);
  const EntityId bench = f.id("Bench");
  f.ui.double_click("Bench");
  f.ui.type("Seat");
  CHECK(f.steps() == 0);
  SECTION("Enter commits, and the keys go back to the tree") {
    f.ui.key("enter");
    CHECK(f.scene().name(bench) == "Seat");
    f.ui.key("down");
    f.ui.key("f2");
    f.ui.key("escape");
    f.ui.key("f2");
    f.ui.type("Box");
    f.ui.key("escape");
    CHECK(f.selected() == Names{"Crate 1"});
    CHECK(f.ui.focused().role == Role::Tree);
  }
  SECTION("a click on another row commits") {
    f.ui.click("Sun");
    CHECK(f.scene().name(bench) == "Seat");
    CHECK(f.selected() == Names{"Sun"});
  }
  SECTION("scrolling the row away keeps the text for Enter") {
    f.ui.resize({320, 100});
    CHECK(f.ui.find("New name").visible.empty());
    f.ui.key("enter");
    CHECK(f.scene().name(bench) == "Seat");
  }
  CHECK(f.steps() == 1);
  CHECK_FALSE(f.ui.exists("New name"));
}

TEST_CASE("a name being typed is dropped when another scene is loaded") {
  PanelFixture f(outliner_panel);
  f.ui.double_click("Bench");
  f.ui.type("Seat");
  f.session.load(make_courtyard());
  f.ui.settle();
  CHECK_FALSE(f.id("Seat"));
  CHECK_FALSE(f.ui.exists("New name"));
}

TEST_CASE("Play mode keeps the outliner's expanded rows and refuses renaming") {
  PanelFixture f(outliner_panel);
  f.ui.click("Props/Collapse");
  f.session.set_mode(EditorMode::Play);
  f.ui.double_click("Sun");
  CHECK_FALSE(f.ui.exists("New name"));
  CHECK(f.ui.find("Props").expanded == false);
}

TEST_CASE("hide and lock show on hover, stay while on, and select nothing") {
  PanelFixture f(outliner_panel);
  CHECK_FALSE(f.ui.exists("Hide"));
  f.ui.hover("Bench");
  f.ui.click("Bench/Hide");
  f.ui.click("Bench/Lock");
  CHECK(f.scene().hidden(f.id("Bench")));
  CHECK(f.scene().locked(f.id("Bench")));
  CHECK(f.selected().empty());
  CHECK(f.ui.focused().role == Role::Tree);
  f.ui.hover("Filter");
  f.ui.click("Bench/Show");
  CHECK_FALSE(f.scene().hidden(f.id("Bench")));
  f.ui.hover("Filter");
  CHECK(f.ui.exists("Bench/Unlock"));
}

TEST_CASE("the outliner says what the file hides, and showing that is an undo step") {
  PanelFixture f(outliner_panel);
  f.ui.click("Bench", PointerButton::Right);
  f.ui.click("Hide in the file");
  f.ui.hover("Filter");
  CHECK((!f.scene().visible(f.id("Bench")) && !f.scene().hidden(f.id("Bench"))));
  CHECK(f.ui.exists("Bench/hidden in file"));
  f.session.set_hidden(f.id("Bench"), true);
  f.ui.click("Bench/Show");
  CHECK(f.scene().visible(f.id("Bench")));
  CHECK_FALSE(f.ui.exists("hidden in file"));
  CHECK(f.session.history().label(1) == "Show Bench in the file");
  f.session.undo();
  CHECK_FALSE(f.scene().visible(f.id("Bench")));
}

TEST_CASE("the outliner's menu acts on the selection, by mouse and by keyboard") {
  PanelFixture f(outliner_panel);
  f.ui.click("Crate 2", PointerButton::Right);
  f.ui.click("Duplicate");
  CHECK(f.selected() == Names{"Crate 3"});
  f.select({"Crate 3", "Crate 1"});
  f.ui.click("Crate 3", PointerButton::Right);
  f.ui.click({Role::MenuItem, "Hide"});
  CHECK(f.scene().hidden(f.id("Crate 1")));
  f.ui.click("Crate 3", PointerButton::Right);
  f.ui.click("Delete");
  CHECK_FALSE(f.ui.exists("Crate 1"));
  CHECK_FALSE(f.ui.exists("Crate 3"));

  f.ui.key("end");
  f.ui.key("menu");
  f.ui.key("enter");
  f.ui.type("Eye");
  f.ui.key("enter");
  CHECK(f.selected() == Names{"Eye"});
  f.ui.key("delete");
  CHECK(f.names_of(Role::TreeItem).back() == "Sun");
}

TEST_CASE("the outliner names unnamed entities, and says when there are none") {
  PanelFixture f(outliner_panel, Scene());
  CHECK(f.ui.exists("The scene is empty"));
  Scene scene;
  scene.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{.meshes = {make_mesh("Hull", make_geometry(BasicShape::Cube))}}));
  scene.create({.mesh = MeshId{0}});
  scene.create();
  f.session.load(std::move(scene));
  f.ui.settle();
  CHECK(f.names_of(Role::TreeItem) == Names{"Hull", "Node 1"});
  f.ui.double_click("Node 1");
  f.ui.key("enter");
  CHECK(f.steps() == 0);
}

TEST_CASE("the outliner reaches any of a million entities, and allocates nothing at rest") {
  Scene scene;
  scene.reserve(1'000'000);
  const EntityId root = scene.create({"Root"});
  for (int made = 1; made < 1'000'000; ++made) scene.create({.parent = root});
  PanelFixture f(outliner_panel, std::move(scene));
  f.session.select(f.scene().find(NodeNumber{876'543}));
  f.ui.settle();
  CHECK(f.ui.find("Node 876543").selected == true);
  CHECK(f.names_of(Role::TreeItem).size() < 30);
  CHECK(f.steady_allocations() == 0);
  f.enter("Filter", "node 999998");
  CHECK(f.names_of(Role::TreeItem) == Names{"Root", "Node 999998"});
}

TEST_CASE("the history jumps to the step that is chosen") {
  PanelFixture f(history_panel);
  f.session.load(make_courtyard(), "Open yard.glb");
  REQUIRE(f.session.rename(f.id("Bench"), "Seat"));
  REQUIRE(f.session.rename(f.id("Sun"), "Moon"));
  f.ui.settle();
  CHECK(f.names_of(Role::ListItem) == Names{"Open yard.glb", "Rename Bench", "Rename Sun"});
  CHECK(f.ui.find("Rename Sun").selected == true);
  f.ui.click("Open yard.glb");
  CHECK(f.steps() == 0);
  f.ui.key("down");
  CHECK(f.id("Seat"));
  CHECK(f.id("Sun"));
  CHECK(f.ui.find("Rename Bench").selected == true);

  for (int step = 0; step < 100; ++step) f.session.create({std::to_string(step)});
  f.ui.settle();
  CHECK(f.ui.find("Add 99").visible.height == 24);
}

TEST_CASE("messages wrap, follow the end, and hold still for a reader") {
  PanelFixture f(messages_panel, Scene(), {.max_messages = 100});
  CHECK(f.ui.exists("No messages"));
  const auto log = [&](int first, int end) {
    for (int at = first; at < end; ++at) f.session.log(Severity::Info, std::to_string(at));
    f.ui.settle();
  };
  log(0, 100);
  const std::string long_text =
      "The file could not be read, because it ends in the middle of a "
      "buffer that its meshes need";
  f.session.log(Severity::Error, long_text);
  f.session.log(Severity::Error, long_text);
  f.ui.settle();
  CHECK(f.ui.value(long_text) == "error");
  CHECK(f.ui.exists("×2"));
  CHECK(f.ui.rect(long_text).height > f.ui.rect("99").height);
  CHECK(f.ui.rect(long_text).bottom() == f.ui.rect("Log").bottom());

  f.ui.wheel("Log", {0, 3});
  const Rect before = f.ui.rect("80");
  log(100, 130);
  CHECK(f.ui.rect("80") == before);

  f.ui.click("Copy messages");
  CHECK(f.ui.clipboard().text().ends_with("\n128\n129\n"));
  f.ui.key("tab");
  f.ui.key("enter");
  CHECK(f.session.messages().empty());
}

}  // namespace
}  // namespace zui::test
