#include <filesystem>
#include <set>

#include <nlohmann/json.hpp>

#include <zui/editor_session/animation.hpp>
#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "script_commands.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

/// Every pick hits the last mesh in the scene.
PickResult hit_last(const PickRequest& request) {
  return {.tokens = {static_cast<PickToken>(request.scene.instances.size())},
          .table = PickFrameTable(request.scene.instances)};
}

/// An empty scene, seen from above, and a folder with the two cubes in "pair.glb".
struct Workshop {
  ScratchFolder folder;
  std::string pair = write_two_cubes(folder.path("pair.glb"));
  editor::Shell shell;
  testing::Harness h{
      [this](Ui& ui) { shell.show(ui); },
      {.size = {1280, 680}, .answer_pick = hit_last, .busy = [this] { return shell.kit.busy(); }}};

  Workshop() {
    for (auto& command : editor::script_commands(shell)) h.add_command(std::move(command));
    h.play("camera ortho 0 10 0 0 0 0 12\nassets \"" + folder.path() + '"');
  }

  const Scene& scene() const { return shell.session.scene(); }
  Vec2d at(double x, double z) const { return shell.viewport.screen_point({x, 0, z}).value(); }
  std::string active() const { return scene().display_name(shell.session.selection().active()); }
  bool placed_at(const glm::dvec3& point) const {
    return glm::distance(scene().local(shell.session.selection().active()).translation, point) <
           1e-6;
  }
};

}  // namespace

TEST_CASE_METHOD(Workshop, "a narrow viewport's toolbar leaves words out, and cuts none off") {
  const auto words = [&](double width) {
    h.resize({width, 680});
    std::string all;
    for (const char* name : {"Space", "Pivot", "Gizmo settings", "Play"}) {
      for (const TracedText& text : h.texts(std::string("Viewport tools/") + name)) {
        CHECK_FALSE(text.cut_off);
        all += text.shown;
      }
    }
    return all;
  };
  const std::string wide = words(1400);
  CHECK(wide.find("Play") != std::string::npos);
  for (const double width : {1200, 1100, 960, 760}) CHECK(words(width).size() < wide.size());
  h.click("Play");
  h.click("Stop");
  CHECK(words(1400) == wide);
}

TEST_CASE_METHOD(Workshop,
                 "a dragged asset has its origin on the grid, or rests on a mesh, snapped") {
  h.play("snap 0.5 15 0.1");
  h.drag(h.point_on("Assets/pair"), at(2.1, -0.9));
  CHECK(active() == "pair");
  CHECK(placed_at({2, 0, -1}));
  h.drag(h.point_on("Assets/pair"), at(2.4, -1.1));
  CHECK(active() == "pair 2");
  CHECK(placed_at({2.5, 1, -1}));
  CHECK(shell.session.history().undo_count() == 2);

  h.drag(h.point_on("Assets/pair"), at(0, 3), {.release = false});
  h.key("escape");
  h.release();
  CHECK(shell.session.history().undo_count() == 2);
}

TEST_CASE_METHOD(Workshop,
                 "keys turn the tile that is being dragged, and leave the last piece be") {
  h.drag(h.point_on("Assets/pair"), at(2, -1));
  const EntityId first = shell.session.selection().active();
  const Trs before = scene().local(first);
  h.drag(h.point_on("Assets/pair"), at(2, 3), {.release = false});
  h.play("key ]\nkey ]\nkey [\nkey left\nkey end\nkey delete\nkey ctrl+d\nkey ctrl+g\nrelease");
  CHECK(scene().local(first) == before);
  CHECK((placed_at({2, 0, 3}) && shell.session.history().undo_count() == 2));
  const auto front = [&] {
    return scene().local(shell.session.selection().active()).rotation * glm::dvec3(0, 0, 1);
  };
  CHECK(glm::distance(front(), {-1, 0, 0}) < 1e-12);
  h.drag(h.point_on("Assets/pair"), at(-2, 3));
  CHECK(front() == glm::dvec3(0, 0, 1));
}

TEST_CASE_METHOD(Workshop, "a tile aimed beside a sunken one lands on the grid, not on its side") {
  std::filesystem::rename(pair, folder.path("floor.gltf.glb"));
  h.play("click \"Read the folder again\"\ncamera perspective 0 4 8 0 0 0 45");
  h.drag(h.point_on("Assets/floor"), at(0, 0));
  h.drag(h.point_on("Assets/floor"), at(0, 1));
  CHECK(placed_at({0, 0, 1}));
}

TEST_CASE_METHOD(Workshop, "a placement snaps with snapping off, and Ctrl frees it") {
  h.drag(h.point_on("Assets/pair"), at(2.2, -0.9));
  CHECK(placed_at({2.25, 0, -1}));
  h.play("keydown ctrl");
  h.drag(h.point_on("Assets/pair"), at(2.2, 2.1));
  CHECK(placed_at({2.2, 0, 2.1}));
}

TEST_CASE_METHOD(Workshop,
                 "a material for a bare mesh is all that a save adds, in a placed one too") {
  using nlohmann::json;
  const std::string path = write_two_cubes(folder.path("level.gltf"));
  json expected = json::parse(read_text(path));
  const auto saved = [&] {
    h.play("save");
    return json::parse(read_text(path));
  };
  h.play("open \"" + path + "\"\nselect Cube\nclick \"Add a material\"");
  CHECK(h.exists("Roughness"));
  h.play("move world 0 0 0\nkey ctrl+z");
  CHECK(saved() == expected);
  h.key("ctrl+shift+z");
  expected["meshes"][0]["primitives"][0]["material"] = 0;
  expected["materials"] = json::parse(R"([{"name": "Material 0",
    "pbrMetallicRoughness": {"metallicFactor": 0, "roughnessFactor": 0.6}}])");
  CHECK(saved() == expected);

  h.play("place \"" + pair + "\" 0 0 3\nselect @3\nclick \"Add a material\"");
  h.play("place \"" + pair + "\" 0 0 6");
  const json level = saved();
  const auto material_of = [&](std::size_t node) {
    return level["meshes"][level["nodes"][node]["mesh"].get<std::size_t>()]["primitives"][0].at(
        "material");
  };
  CHECK((material_of(0) == 0 && material_of(3) == 1 && material_of(7) == 1));
  CHECK(level["accessors"] == expected["accessors"]);
}

TEST_CASE_METHOD(Workshop, "after a drop the keys act on the piece, and no list keeps Ctrl+A") {
  h.drag(h.point_on("Assets/pair"), at(2, -1));
  h.key("right");
  CHECK(placed_at({2.25, 0, -1}));
  for (const char* clicks : {"click Assets/pair", "click History\nclick \"Steps/Place pair\""}) {
    h.play(clicks);
    h.play("select\nmove world 0 0 3\nkey ctrl+a");
    CHECK(shell.session.selection().entities().size() == 3);
  }
}

TEST_CASE_METHOD(Workshop, "files dropped on the viewport are placed, and a bad one is named") {
  h.move(at(1.3, 2));
  h.push(FileDropEvent{{folder.write("notes.txt", "no model"), pair}});
  h.settle();
  CHECK(placed_at({1.25, 0, 2}));
  CHECK(shell.document.name() == "Untitled");
  CHECK(shell.session.messages().front().text.starts_with(folder.path("notes.txt")));
}

TEST_CASE_METHOD(Workshop, "Import places each of several files") {
  write_two_cubes(folder.path("Second.GLTF"));
  h.key("ctrl+i");
  h.click({Role::Row, "pair.glb"});
  h.key("ctrl+a");
  h.key("enter");
  CHECK(active() == "Second");
  h.key("ctrl+z");
  CHECK(shell.session.history().undo_count() == 1);
}

TEST_CASE_METHOD(Workshop, "a double-click or Enter places an asset at the centre of the view") {
  write_two_cubes(folder.path("Second.GLTF"));
  h.click("Read the folder again");
  h.double_click("pair");
  CHECK(placed_at({0, 0, 0}));
  h.key("right");
  h.key("enter");
  CHECK(active() == "Second");
  CHECK(placed_at({0, 1, 0}));
}

TEST_CASE_METHOD(Workshop, "a click selects the piece, and a double-click what is inside it") {
  h.play("place \"" + pair + "\" 0 0 0\nselect\ntool select");
  h.click(at(-4, 0));
  CHECK(active() == "pair");
  h.double_click(at(-4, 0));
  CHECK(active() == "Other");
  h.play("select");
  h.drag(at(-5, -2), at(-3, 2));
  CHECK(active() == "pair");
}

TEST_CASE_METHOD(Workshop, "a double-click goes inside a piece through the handles that cover it") {
  h.play("place \"" + pair + "\" 0 0 0\nselect");
  h.double_click(at(0, 0));
  CHECK(active() == "Other");
  CHECK(shell.session.history().undo_count() == 1);

  // Neither a click and then a drag, nor a double-click on a handle beside the piece, does.
  h.play("select pair\nwait 1000\nmove world 0 0 0\nclick\npress\nmove by 30 0\nrelease");
  CHECK(shell.session.history().undo_count() == 2);
  h.play("wait 1000\nmove handle move-z\nclick\nclick");
  CHECK(active() == "pair");
}

TEST_CASE_METHOD(Workshop, "a reopened level lists its pieces, and not their parts") {
  const std::string level = " \"" + folder.path("level.glb") + "\"\n";
  h.play("place \"" + pair + "\" 0 0 0\nsave" + level + "open" + level);
  CHECK(h.exists({Role::TreeItem, "pair"}));
  CHECK_FALSE(h.exists({Role::TreeItem, "Cube"}));
}

TEST_CASE_METHOD(Workshop, "only the thumbnails in view are read, and the filter narrows them") {
  for (int i = 100; i < 200; ++i)
    std::filesystem::copy(pair, folder.path("p" + std::to_string(i) + ".glb"));
  folder.write("broken.gltf", "{");
  std::set<std::string> read;
  AssetBrowser browser({{".glb", ".gltf"}, [&](const std::string& path, const std::stop_token&) {
                          read.insert(path);
                          return gltf::load(path).map(
                              [](gltf::Loaded&& file) { return std::move(file.scene); });
                        }});
  const auto show = [&](Ui& ui) {
    browser.update(ui);
    assets_panel(ui, browser);
  };
  testing::Harness panel(show, {.size = {264, 230}, .busy = [&] { return browser.busy(); }});
  panel.click("Choose a folder");
  panel.type(folder.path());
  panel.key("enter");
  CHECK(panel.value("broken/Unreadable").starts_with(folder.path("broken.gltf")));
  CHECK(read.size() == panel.find_all(Role::ListItem).size());
  CHECK(read.size() <= 12);
  CHECK(panel.output().frame.views.size() == read.size() - 1);

  panel.click("Filter assets");
  panel.type("P199");
  CHECK(panel.find_all(Role::ListItem).size() == 1);
  CHECK(read.contains(folder.path("p199.glb")));
  browser.show_folder(folder.path("nowhere"));
  panel.settle();
  CHECK(panel.exists("No models here"));
}

TEST_CASE_METHOD(Workshop, "Play runs animations by the clock, and Stop puts everything back") {
  Scene moving;
  const EntityId lift = moving.create({.local = {.translation = {0.1, 0.2, 0.3}}});
  moving.set(lift, AnimationComponent{{std::make_shared<Track>(
                       Track{.times = {0, 10}, .values = {0, 0, 0, 0, 10, 0}})}});
  shell.session.load(std::move(moving));
  for (int round = 0; round < 2; ++round) {
    h.play("mode play");
    CHECK(scene().local(lift).translation.y < 0.1);
    h.play("wait 2000");
    CHECK(scene().local(lift).translation.y == Approx(2).margin(0.1));
    h.play("mode edit");
    CHECK(scene().local(lift).translation == glm::dvec3(0.1, 0.2, 0.3));
  }
  CHECK(!shell.session.dirty());
}

}  // namespace zui::test
