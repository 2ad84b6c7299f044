#include <nlohmann/json.hpp>

#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "script_commands.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// The editor on two cubes, seen from +Z at 100 px a unit.
struct Editor {
  ScratchFolder folder;
  std::string path = write_two_cubes(folder.path("two cubes.gltf"));
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); },
                     {.size = {1280, 680}, .busy = [this] { return shell.busy(); }}};
  std::string printed;
  testing::ScriptPlayer player{h.driver(), [this](std::string_view line) { printed = line; }};

  Editor() {
    for (auto& command : editor::script_commands(shell)) player.add(std::move(command));
    play("open " + json(path).dump());
    play("camera ortho 0 0 10 0 0 0 " + json(shell.viewport.bounds().height / 100).dump());
  }

  void play(const std::string& script) {
    const Result<> played = player.play(script);
    if (!played) FAIL(played.error().message);
  }
  std::string refusal(const std::string& script) {
    const Result<> played = player.play(script);
    return played ? "it was accepted" : played.error().message;
  }
  json state(const std::string& entities = "") {
    play("state " + entities);
    return json::parse(printed);
  }
  double cube_x() { return state("Cube")["entities"][0]["translation"][0]; }
  double saved_x() const {
    return json::parse(read_text(path))["nodes"][0].value("translation", json{0})[0];
  }
  void move_cube() { play("select Cube\nmove handle move-x\npress\nmove by 150 0\nrelease"); }
  std::string last_message() const { return shell.session.messages().back().text; }
};

}  // namespace

TEST_CASE_METHOD(Editor, "state describes a live drag as the contract says") {
  play("select Cube\nmove handle move-x\npress\nmove by 150 0");
  json got = state("Cube");
  CHECK(got["pivot"][0].get<double>() == Approx(1.5).margin(1e-9));
  const double x = got["pivot"][0];
  const Rectd view = shell.viewport.bounds();
  CHECK(got["pointer"][1] == view.center().y);
  for (const char* checked : {"pointer", "mode", "grid_selected"}) got.erase(checked);
  json expected = json::parse(R"({"tool": "translate", "hovered": "move-x", "active": "move-x",
    "captured": true, "measurement": "X +1.500 m", "warnings": [], "selection": ["Cube"],
    "undo": 0, "redo": 0, "dirty": false, "grid": {"origin": [0, 0, 0], "rotation": [0, 0, 0, 1]},
    "entities": [{"node": 0, "name": "Cube", "parent": null, "rotation": [0, 0, 0, 1], "scale": [1, 1, 1]}]})");
  expected["viewport"] = {view.x, view.y, view.width, view.height};
  expected["pivot"] = expected["entities"][0]["translation"] = {x, 0, 0};
  expected["entities"][0]["world"] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, 0, 0, 1};
  CHECK(got == expected);
  CHECK(h.value("Position/X") == "1.500");
}

TEST_CASE_METHOD(Editor, "undo, redo and save work from the keyboard") {
  move_cube();
  CHECK(h.exists("• edited"));
  play("key ctrl+z");
  CHECK((cube_x() == 0 && state()["dirty"] == false && state()["redo"] == 1));
  play("key ctrl+shift+z\nkey ctrl+s");
  CHECK(saved_x() == cube_x());
  CHECK(saved_x() == Approx(1.5));
  CHECK_FALSE(h.exists("• edited"));
}

TEST_CASE_METHOD(Editor, "Escape, lost focus, undo and save each end a drag with nothing changed") {
  const std::string end =
      GENERATE("key escape", "blur\nfocus", "key ctrl+z", "key ctrl+s", "save", "key q");
  play("select Cube\nmove handle move-x\npress\nmove by 150 0\n" + end + "\nmove by 10 0\nrelease");
  CHECK(cube_x() == 0);
  CHECK(saved_x() == 0);
  CHECK(state()["undo"] == 0);
  CHECK(state()["captured"] == false);
}

TEST_CASE_METHOD(Editor, "a typed position is one undo step") {
  play("select Cube\nclick Position/X\ntype 2*1,25\nkey enter");
  CHECK((cube_x() == 2.5 && state()["undo"] == 1));
  play("key ctrl+z");
  CHECK(cube_x() == 0);
}

TEST_CASE_METHOD(Editor, "the selection keys act with the pointer over the viewport") {
  play("move world 0 2 0\nkey ctrl+a");
  CHECK(state()["selection"] == json{"Cube", "Other"});
  play("select @1\nkey ctrl+d");
  CHECK(state()["entities"][2]["node"] == 2);
  play("select Cube\nkey delete\nselect Other\nkey f\nmove world -4 0 0");
  CHECK(state()["entities"].size() == 2);
  CHECK(state()["pointer"][0].get<double>() == Approx(shell.viewport.bounds().center().x));
}

TEST_CASE_METHOD(Editor, "the selection keys act again as soon as a name is entered or given up") {
  const std::string end = GENERATE("key enter", "type Box\nkey enter", "type Box\nkey escape");
  play("select Cube\nclick Name\n" + end + "\nmove world 0 2 0\nkey delete");
  CHECK(state()["entities"].size() == 1);
}

TEST_CASE_METHOD(Editor, "state says why a drag is refused, while the button is down") {
  play("reparent Cube Other\nselect Other\nclick Scale/Y\ntype 0\nkey enter");
  play("select Cube\nmove handle move-x\npress\nmove by 50 0");
  json held = state();
  CHECK(held["active"].is_null());
  REQUIRE(held["warnings"].size() == 1);
  CHECK(held["warnings"][0].get<std::string>().starts_with("A parent is scaled flat"));
  play("release");
  CHECK(state()["warnings"].empty());
}

TEST_CASE_METHOD(Editor, "E is an exponent in a typed distance, and otherwise the Rotate tool") {
  play("select Cube\nmove handle move-x\npress\nkey 2\nkey e\nkey -\nkey 3\nkey enter\nrelease");
  CHECK(cube_x() == 0.002);
  CHECK(state()["tool"] == "translate");
  play("move handle move-x\npress\nkey e\nrelease");
  CHECK(state()["tool"] == "rotate");
}

TEST_CASE_METHOD(Editor, "expect takes an angle with or without its unit") {
  play("select Cube\nclick Rotation/Y\ntype 80\nkey enter");
  play("expect Rotation/Y 80\nexpect Rotation/Y 80°\nexpect Rotation/Y 80.0°");
  for (const std::string wrong : {"8", "80.1", "80m", "°"}) {
    CHECK(refusal("expect Rotation/Y " + wrong).ends_with("not \"" + wrong + '"'));
  }
  play("click Name\nkey ctrl+a\ntype 3 crates\nkey enter");
  CHECK(refusal("expect Name 3").ends_with("not \"3\""));
}

TEST_CASE_METHOD(Editor, "reparent keeps the world transform, and refuses a cycle") {
  play("reparent Cube Other");
  const json cube = state("Cube")["entities"][0];
  CHECK((cube["parent"] == 1 && cube["translation"] == json{4, 0, 0} && cube["world"][12] == 0));
  CHECK(contains(refusal("reparent Other Cube"), "script:1:"));
  play("reparent Cube");
  CHECK(state("Cube")["entities"][0]["parent"].is_null());
}

TEST_CASE_METHOD(Editor, "tool, pivot and snap commands reach the next drag") {
  play(
      "select Cube\ntool rotate\npivot 1 0 0\nsnap 1 90 0.1\nmove world 1.8 0 0\nmove by -23.4 "
      "-56.6");
  play("press\nmove world 0 1 0\nmove world 0 -0.8 0\nrelease");
  CHECK(cube_x() == Approx(2));
}

TEST_CASE_METHOD(Editor, "a wrong command names its cause") {
  const auto [line, cause] = GENERATE(table<std::string, std::string>({
      {"select Nobody", "no entity \"Nobody\""},
      {"select @7", "no entity \"@7\""},
      {"tool hammer", "select, translate"},
      {"pivot 1 2", "a number is missing"},
      {"snap 1 2 3 always", "absolute"},
      {"snap -1 2 3", "negative"},
      {"camera ortho 0 0 0 0 0 0 1", "script:1:"},
      {"move handle move-w", "move-w"},
      {"select Cube\nmove handle move-z", "move-z"},
      {"save scene.obj", ".gltf"},
      {"mode play\nsave", "Play"},
  }));
  CHECK_THAT(
      refusal(line),
      Catch::Matchers::Predicate<std::string>(
          [&cause = cause](const std::string& text) { return contains(text, cause); }, cause));
}

TEST_CASE_METHOD(Editor, "an ambiguous name lists the node numbers") {
  REQUIRE(shell.session.rename(shell.session.scene().find("Other"), "Cube"));
  CHECK(contains(refusal("select Cube"), "@0 @1"));
}

TEST_CASE_METHOD(Editor, "a failed open leaves the scene, the selection and the history") {
  move_cube();
  const std::string broken = folder.write("broken.glb", "glTF\2");
  const json before = state();
  CHECK(contains(refusal("open " + json(broken).dump()), "broken.glb"));
  CHECK(state() == before);

  play("key ctrl+o\nclick Discard\ntype " + broken + "\nkey enter");
  CHECK(contains(last_message(), "broken.glb"));
  CHECK(state()["entities"] == before["entities"]);
  CHECK(state()["undo"] == 1);
}

TEST_CASE_METHOD(
    Editor, "a file dropped outside the viewport opens, and clears the history and the selection") {
  move_cube();
  play("save");
  h.hover("Undo");
  h.push(FileDropEvent{{write_two_cubes(folder.path("second.glb"))}});
  h.settle();
  CHECK(h.exists("second.glb"));
  CHECK((cube_x() == 0 && state()["undo"] == 0 && state()["selection"].empty()));
}

TEST_CASE_METHOD(Editor, "quitting with unsaved edits asks") {
  move_cube();
  play("key ctrl+q\nclick Cancel");
  CHECK_FALSE(shell.files.should_quit());
  play("key ctrl+s");
  CHECK_FALSE(shell.files.should_quit());
  move_cube();
  const bool keep = GENERATE(true, false);
  play(keep ? "key ctrl+q\nclick Save" : "key ctrl+q\nclick Discard");
  CHECK(shell.files.should_quit());
  CHECK(saved_x() == Approx(keep ? 3 : 1.5));
}

TEST_CASE_METHOD(Editor, "a file that another program changed is not overwritten without asking") {
  move_cube();
  const std::string theirs = read_text(path) + "\n\n";
  folder.write("two cubes.gltf", theirs);
  play("key ctrl+s");
  CHECK(read_text(path) == theirs);
  play("click Overwrite");
  CHECK(saved_x() == Approx(1.5));
}

TEST_CASE_METHOD(Editor, "a new scene is built from the Add menu and saved through the dialog") {
  play("key ctrl+n");
  for (const char* item : {"Cube", "Cube", "Sun", "Camera"}) {
    h.click({Role::MenuItem, "Add"});
    h.click({Role::MenuItem, item});
  }
  CHECK(state()["undo"] == 4);
  play("key ctrl+s\nkey ctrl+a\ntype " + folder.path("made.gltf") + "\nkey enter");
  const json saved = json::parse(read_text(folder.path("made.gltf")));
  CHECK(
      (saved["nodes"].size() == 4 && saved["meshes"].size() == 1 && saved["cameras"].size() == 1));
  CHECK(saved["extensions"]["KHR_lights_punctual"]["lights"].size() == 1);
}

TEST_CASE_METHOD(Editor, "a material's factors and a light's colour are saved") {
  const auto paint = [&](const char* added) {
    h.click({Role::MenuItem, "Add"});
    h.click({Role::MenuItem, added});
    h.click({Role::ColorField, "Colour"});
    play("click Hex\nkey ctrl+a\ntype F00\nkey enter\nkey escape");
  };
  paint("Sun");
  paint("Cone");
  h.drag_by("Roughness", {-400, 0});
  play("save");
  const json saved = json::parse(read_text(path));
  const json factors = saved["materials"].back()["pbrMetallicRoughness"];
  CHECK(factors["baseColorFactor"] == json{1, 0, 0, 1});
  CHECK(factors["roughnessFactor"] == 0);
  CHECK(saved["extensions"]["KHR_lights_punctual"]["lights"][0]["color"] == json{1, 0, 0});
}

TEST_CASE_METHOD(Editor, "at 1280 by 680 every control is whole, and the editor sleeps") {
  shell.document.open_example();
  play("select \"Crate 2\"");
  for (const SemanticNode& node : h.find_all({})) {
    CAPTURE(node.name);
    if (node.interactive) CHECK(node.visible.width == Approx(node.rect.width));
    if (node.role == Role::NumberField) CHECK(node.rect.width >= 64);
  }
  CHECK(shell.viewport.bounds().width >= 640);
  CHECK_FALSE(h.output().next_frame);
}

}  // namespace zui::test
