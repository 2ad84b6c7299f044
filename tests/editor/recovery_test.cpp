#include <csignal>
#include <filesystem>

#include <nlohmann/json.hpp>

#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "shell.hpp"
#include "support/desktop.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// Destroying it is a crash: nothing is discarded.
struct Running {
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); },
                     {.size = {1280, 680}, .busy = [this] { return shell.busy(); }}};

  Running(const std::string& recovery, const std::string& file = {}) {
    shell.recovery.use_folder(recovery, true);
    if (!file.empty()) REQUIRE(shell.document.open(file));
    h.settle();
  }
  void rename(const std::string& name) {
    REQUIRE(shell.session.rename(shell.session.scene().find(NodeNumber{0}), name));
    h.frame();
  }
  std::string name() const {
    return std::string(shell.session.scene().name(shell.session.scene().find(NodeNumber{0})));
  }
  bool offers() const { return h.exists("Recover"); }
};

struct Crashes {
  ScratchFolder folder;
  std::string recovery = folder.path("config/zui-editor/recovery");
  std::string path = write_two_cubes(folder.path("cubes.gltf"));

  std::size_t autosaves() const {
    std::error_code none;
    std::size_t count = 0;
    for (const auto& entry : std::filesystem::directory_iterator(recovery, none)) {
      if (std::filesystem::exists(entry.path() / "record")) ++count;
    }
    return count;
  }
  void crash_after_renaming(const std::string& name) const { Running(recovery, path).rename(name); }
};

}  // namespace

TEST_CASE_METHOD(Crashes, "a recovered scene is dirty, and saves back with only its edit") {
  std::filesystem::create_directory(folder.path("level"));
  folder.write("common data.bin", "abcd");
  json file = json::parse(R"({"asset": {"version": "2.0"}, "extensionsUsed": ["ACME_x"],
    "nodes": [{"name": "A", "extensions": {"ACME_x": {"id": 18446744073709551615}}}, {"name": "B"}],
    "scene": 0, "scenes": [{"nodes": [0]}, {"nodes": [1]}], "extras": {"note": [1, null]},
    "buffers": [{"uri": "../common%20data.bin", "byteLength": 4}]})");
  path =
      folder.write(on_windows ? "level/'odd' name.gltf" : "level/\"odd\" name.gltf", file.dump());
  const Words files = folder.files();
  crash_after_renaming("Edited");

  {
    Running next(recovery);
    next.h.click("Recover");
    CHECK(next.name() == "Edited");
    CHECK(next.shell.session.dirty());
    CHECK(next.shell.document.file().path() == path);
    next.h.key("ctrl+s");
  }
  file["nodes"][0]["name"] = "Edited";
  CHECK(json::parse(read_text(path)) == file);
  CHECK(std::filesystem::is_empty(recovery));
  std::filesystem::remove_all(folder.path("config"));
  CHECK(folder.files() == files);
}

TEST_CASE_METHOD(Crashes, "an image imported before a crash is not mistaken for one of its name") {
  std::filesystem::create_directory(folder.path("kit"));
  Scene piece;
  const auto image = std::make_shared<Image>(Image{.size = {1, 1}, .pixels = {9, 8, 7, 255}});
  piece.set_assets(std::make_shared<SceneAssets>(
      SceneAssets{{make_mesh("Tile", make_geometry(BasicShape::Plane), MaterialId{0})},
                  {{.base_color_texture = {image}}}}));
  piece.create({.name = "Tile", .mesh = MeshId{0}});
  gltf::Document blank;
  REQUIRE(gltf::save(blank, piece, folder.path("kit/tile.glb")));
  {
    Running first(recovery, path);
    REQUIRE(
        first.shell.kit.open(folder.path("kit/tile.glb")).value().place(first.shell.session, {}));
    first.h.frame();
  }
  const std::string slot = std::filesystem::directory_iterator(recovery)->path().string();
  const std::string stored = json::parse(read_text(slot + "/files/scene.gltf"))["images"][0]["uri"];
  const std::string png = read_text(slot + "/files/" + stored);
  gltf::Loaded trial = gltf::claim_autosaves(recovery).at(0).load().value();
  REQUIRE(gltf::save(trial.document, trial.scene, folder.path("kit/trial.gltf")));
  const std::string name =
      json::parse(read_text(folder.path("kit/trial.gltf")))["images"][0]["uri"];
  folder.write(name, "a stranger");
  Running(recovery).h.play("click Recover\nkey ctrl+s");
  CHECK(read_text(folder.path(name)) == "a stranger");
  CHECK(read_text(folder.path(
            json::parse(read_text(path))["images"][0]["uri"].get<std::string>())) == png);
}

TEST_CASE_METHOD(Crashes, "the last edit is autosaved within seconds, and then the editor sleeps") {
  {
    Running first(recovery, path);
    first.rename("One");
    first.rename("Two");
    first.shell.session.set_mode(EditorMode::Play);
    REQUIRE(first.shell.session.simulate(
        [](Scene& scene) { scene.set_name(scene.find("Two"), "Played"); }));
    first.h.advance(Seconds(4));
    CHECK(eventually([&] { return !first.h.frame().next_frame; }));
  }
  Running next(recovery);
  next.h.click("Recover");
  CHECK(next.name() == "Two");
}

TEST_CASE_METHOD(Crashes, "an end that nobody asked for autosaves at once, with hide and lock") {
  {
    Running first(recovery, path);
    EditorSession& session = first.shell.session;
    first.rename("One");
    first.rename("Two");
    session.set_hidden(session.create({.name = "New"}).value(), true);
    session.set_locked(session.scene().find("Other"), true);
    first.shell.end(true);
  }
  Running next(recovery);
  next.h.click("Recover");
  const Scene& scene = next.shell.session.scene();
  CHECK(next.name() == "Two");
  CHECK((scene.hidden(scene.find("New")) && !scene.locked(scene.find("New"))));
  CHECK((scene.locked(scene.find("Other")) && !scene.hidden(scene.find("Other"))));
  next.h.play("key ctrl+q\nclick Discard");
  next.shell.end(true);
  CHECK(eventually([&] { return autosaves() == 0; }));
}

TEST_CASE_METHOD(Crashes, "a scene that was never saved is recovered with all its cameras") {
  const bool killed = GENERATE(true, false);
  {
    Running first(recovery);
    EditorSession& session = first.shell.session;
    const EntityId shot = session.create({.name = "Shot"}).value();
    REQUIRE(session.apply("Camera", set_component({shot}, CameraComponent{.fov_radians = 0.5})));
    first.h.frame();
    // The views move after the last edit.
    auto& views = first.shell.viewports.views;
    REQUIRE(views[0].camera().set_perspective({1, 2, 3}, {0, 0.5, 0}, 40));
    REQUIRE(views[3].camera().set_orthographic({9, 0, 0}, {0, 0, 0}, 7));
    if (killed) {
      first.h.frame();
      first.h.advance(Seconds(5));
    } else {
      first.shell.end(true);
    }
  }
  Running next(recovery);
  next.h.click("Recover");
  auto& views = next.shell.viewports.views;
  CHECK(views[0].camera().camera().eye == glm::dvec3(1, 2, 3));
  CHECK(views[0].camera().target() == glm::dvec3(0, 0.5, 0));
  CHECK(views[3].camera().camera().half_height == 3.5);
  const Scene& scene = next.shell.session.scene();
  CHECK(scene.get<CameraComponent>(scene.find("Shot"))->fov_radians == 0.5);
}

TEST_CASE_METHOD(Crashes, "a slow first file opens before the offer, or hands over its error") {
  crash_after_renaming("Edited");
  const bool exists = GENERATE(true, false);
  editor::Shell shell;
  shell.recovery.use_folder(recovery, true);
  std::string error;
  REQUIRE(shell.document.open_first(exists ? path : folder.path("gone.glb"), {},
                                    [&](const Error& failure) { error += failure.message; }));
  testing::Harness h([&](Ui& ui) { shell.show(ui); },
                     {.size = {1280, 680}, .busy = [&] { return shell.busy(); }});
  h.settle();
  CHECK(shell.session.scene().size() == (exists ? 2U : 0U));
  CHECK(contains(error, "gone.glb") != exists);
  CHECK(shell.session.messages().empty());
  CHECK(h.exists("Recover"));
}

TEST_CASE_METHOD(Crashes, "an autosave outlasts Later and a second crash, but not Discard") {
  crash_after_renaming("Edited");
  Running(recovery).h.click("Later");
  Running(recovery).h.click("Recover");
  CHECK(autosaves() == 1);
  Running(recovery).h.click("Discard");
  CHECK(std::filesystem::is_empty(recovery));
}

TEST_CASE_METHOD(Crashes, "of two autosaves, Escape keeps both and a double-click discards one") {
  {
    Running first(recovery, path);
    Running second(recovery, path);
    first.rename("First");
    second.rename("Second");
  }
  REQUIRE(autosaves() == 2);
  {
    Running undecided(recovery);
    undecided.h.key("escape");
    CHECK((autosaves() == 2 && !undecided.offers()));
  }
  Running editor(recovery);
  editor.h.double_click("Discard");
  CHECK((autosaves() == 1 && editor.offers()));
  editor.h.click("Discard");
  CHECK(autosaves() == 0);
}

TEST_CASE_METHOD(Crashes, "saving, undoing or giving up the edits removes the autosave") {
  const std::string end = GENERATE("key ctrl+s", "key ctrl+z", "key ctrl+n\nclick Discard");
  Running editor(recovery, path);
  editor.rename("Edited");
  REQUIRE(eventually([&] { return autosaves() == 1; }));
  editor.h.play(end);
  CHECK(eventually([&] { return std::filesystem::is_empty(recovery); }));
}

TEST_CASE_METHOD(Crashes, "editors leave each other's autosaves alone") {
  {
    Running first(recovery, path);
    first.rename("First");
    REQUIRE(eventually([&] { return autosaves() == 1; }));
    Running second(recovery, path);
    CHECK_FALSE(second.offers());
    second.rename("Second");
    second.h.key("ctrl+z");
  }
  Running third(recovery);
  CHECK_FALSE(Running(recovery).offers());
  third.h.click("Recover");
  CHECK(third.name() == "First");
}

TEST_CASE_METHOD(Crashes, "an editor that starts while another is dying still offers its edits") {
  auto dying = std::make_unique<Running>(recovery, path);
  dying->rename("Edited");
  REQUIRE(eventually([&] { return autosaves() == 1; }));
  Running next(recovery);
  next.h.advance(Seconds(GENERATE(0, 3)));
  dying.reset();
  next.h.advance(Seconds(4));
  CHECK(next.offers());
}

TEST_CASE_METHOD(Crashes, "a recovered scene does not overwrite a file that has changed since") {
  crash_after_renaming("Edited");
  const std::string theirs = read_text(path) + "\n";
  folder.write("cubes.gltf", theirs);
  Running next(recovery);
  next.h.play("click Recover\nkey ctrl+s");
  CHECK(next.h.exists("Overwrite"));
  CHECK(read_text(path) == theirs);
}

TEST_CASE_METHOD(Crashes, "an autosave of a newer version is neither offered nor deleted") {
  crash_after_renaming("Edited");
  const std::string slot =
      std::filesystem::directory_iterator(recovery)->path().filename().string();
  const std::string record = "config/zui-editor/recovery/" + slot + "/record";
  folder.write(record, read_text(folder.path(record)).replace(13, 1, "3"));
  CHECK_FALSE(Running(recovery).offers());
  CHECK(autosaves() == 1);
}

TEST_CASE_METHOD(Crashes, "an autosave that fails says so") {
  Running editor(path + "/not a folder", path);
  editor.rename("Edited");
  CHECK(eventually([&] {
    editor.h.frame();
    const auto messages = editor.shell.session.messages();
    return !messages.empty() && contains(messages.back().text, "could not be autosaved");
  }));
}

TEST_CASE_METHOD(Crashes, "a last autosave that fails says so too") {
  Running editor(path + "/not a folder", path);
  std::string problems;
  editor.shell.on_problem = [&](std::string_view problem) { problems += problem; };
  editor.shell.session.mark_unsaved();
  editor.shell.end(true);
  CHECK(contains(problems, "could not be autosaved"));
}

// tests/windows has the ways in which Windows ends a program.
#ifndef _WIN32
TEST_CASE_METHOD(Crashes, "a signal autosaves every edit while a script waits for its next line") {
  const int signal = GENERATE(SIGTERM, SIGHUP, SIGINT);
  // A closing terminal signals twice, and Ctrl+C also ends whatever writes the script.
  const bool all_at_once = GENERATE(false, true);
  Process editor({ZUI_EDITOR, path, "--headless", "--script", "-"},
                 {settings_in(folder.path("config"))});
  editor.send("select Cube\nkey ctrl+d\nkey ctrl+d\nkey ctrl+d\nkey ctrl+d\nstate\n");
  REQUIRE(json::parse(editor.next_line())["entities"].size() == 6);
  ::kill(editor.id(), signal);
  if (all_at_once) {
    ::kill(editor.id(), signal);
    editor.close_input();
  }
  CHECK(editor.wait() == 128 + signal);
  CHECK(editor.errors().empty());
  Running next(recovery);
  next.h.click("Recover");
  CHECK(next.shell.session.scene().size() == 6);
}

TEST_CASE_METHOD(Crashes, "a signal autosaves the keys that a window has not yet handled") {
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop;
  const auto editor =
      desktop.start({ZUI_EDITOR, path, "--size", "800x500"}, {settings_in(folder.path("config"))});
  const std::string window = desktop.wait_for_window(*editor);
  desktop.move_pointer(window, {380, 300});
  desktop.xdotool({"key", "ctrl+a", "ctrl+d"});
  REQUIRE(eventually([&] { return autosaves() == 1; }));
  ::kill(editor->id(), SIGSTOP);
  desktop.xdotool({"key", "ctrl+d", "ctrl+d", "ctrl+d"});
  ::kill(editor->id(), SIGTERM);
  ::kill(editor->id(), SIGCONT);
  CHECK(editor->wait() == 128 + SIGTERM);
  Running next(recovery);
  next.h.click("Recover");
  CHECK(next.shell.session.scene().size() == 10);
}
#endif

TEST_CASE_METHOD(Crashes, "the program leaves an autosave when killed, and only then") {
  const Words environment{settings_in(folder.path("config"))};
  Words command{ZUI_EDITOR, path, "--headless", "--script", "-"};
  const std::string edit = "select Cube\nkey delete\nwait 4000\nstate\n";
  CHECK(run_program(command, edit, environment).status == 0);
  CHECK(autosaves() == 0);

  Process editor(command, environment);
  editor.send(edit);
  REQUIRE(eventually([&] { return autosaves() == 1; }));
  editor.kill();
  editor.wait();
  CHECK(run_program(command, "expect Recover\n", environment).status == 1);
  {
    Running next(recovery);
    next.h.click("Recover");
    CHECK(next.shell.session.scene().size() == 1);
  }

  std::filesystem::remove_all(folder.path("config"));
  command.emplace_back("--no-config");
  CHECK(run_program(command, edit, environment).status == 0);
  CHECK_FALSE(std::filesystem::exists(folder.path("config")));
}

}  // namespace zui::test
