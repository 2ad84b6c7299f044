#include <filesystem>

#include <nlohmann/json.hpp>

#include <zui/gizmo/tools.hpp>
#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "script_commands.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// One run of the editor, with its settings in `folder`.
struct Sitting {
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); },
                     {.size = {1600, 900}, .busy = [this] { return shell.busy(); }}};

  explicit Sitting(const ScratchFolder& folder, const std::string& file = {}) {
    shell.stored.use_folder(folder.path("config"));
    for (auto& command : editor::script_commands(shell)) h.add_command(std::move(command));
    if (!file.empty()) h.play("open " + json(file).dump());
  }
  EntityId id(std::string_view name) const { return shell.session.scene().find(name); }
  const Camera& camera(std::size_t view) {
    return shell.viewports.views.at(view).camera().camera();
  }
  void view_command(const char* name) {
    h.click({Role::MenuItem, "View"});
    h.click({Role::MenuItem, name});
  }
};

}  // namespace

TEST_CASE("hide, lock, snap steps and cameras survive a save that renumbers, outside the file") {
  const ScratchFolder folder;
  const std::string path = write_two_cubes(folder.path(on_windows ? "a 'b'.gltf" : "a \"b\".gltf"));
  std::string saved;
  {
    Sitting first(folder, path);
    first.h.play("select Other\nkey ctrl+d\nselect Cube\nkey delete\nsave");
    saved = read_text(path);
    first.shell.session.set_hidden(first.id("Other 2"), true);
    first.shell.session.set_locked(first.id("Other"), true);
    REQUIRE(first.shell.session.rename(first.id("Other"), "Never saved"));
    first.h.play("snap 0.1 5 0.5\ncamera perspective 1 2 3 0 0.5 0 40");
    REQUIRE(first.shell.viewports.views[3].camera().set_orthographic({9, 0, 0}, {0, 0, 0}, 7));
    first.shell.stored.store();
  }
  Sitting next(folder, path);
  const Scene& scene = next.shell.session.scene();
  CHECK((scene.hidden(next.id("Other 2")) && !scene.hidden(next.id("Other"))));
  CHECK((scene.locked(next.id("Other")) && !scene.locked(next.id("Other 2"))));
  CHECK(gizmo::settings_of(next.shell.session).snap == gizmo::Snap{false, 0.1, 5, 0.5});
  CHECK(next.camera(0).eye == glm::dvec3(1, 2, 3));
  CHECK(next.camera(0).half_height == Approx(0.36397023426620234));
  CHECK(next.camera(3).half_height == 3.5);
  CHECK_FALSE(next.shell.session.dirty());
  CHECK(read_text(path) == saved);
}

TEST_CASE("cameras, hide and the asset folder are stored as they come to rest, for a crash") {
  const ScratchFolder folder;
  const std::string path = write_two_cubes(folder.path("a.gltf"));
  {
    Sitting first(folder, path);
    first.shell.session.set_hidden(first.id("Other"), true);
    first.h.play("camera perspective 1 2 3 0 0.5 0 40\nassets " + json(folder.path()).dump());
    first.h.advance(Seconds(2));
    CHECK(eventually([&] { return !first.h.frame().next_frame; }));
  }
  Sitting next(folder, path);
  CHECK(next.shell.session.scene().hidden(next.id("Other")));
  CHECK(next.camera(0).eye == glm::dvec3(1, 2, 3));
  CHECK(next.shell.kit.browser.folder() + '/' == folder.path());
}

TEST_CASE("what was hidden is found by name after another program reorders the file") {
  const ScratchFolder folder;
  const std::string path = write_two_cubes(folder.path("a.gltf"));
  Sitting editor(folder, path);
  editor.shell.session.set_hidden(editor.id("Cube"), true);
  json file = json::parse(read_text(path));
  file["scenes"][0]["nodes"] = {1, 0};
  folder.write("a.gltf", file.dump());
  editor.h.play("open " + json(path).dump());
  CHECK(editor.shell.session.scene().hidden(editor.id("Cube")));
  CHECK_FALSE(editor.shell.session.scene().hidden(editor.id("Other")));
}

TEST_CASE("recent files are shared by editors, newest first, and open from the menu") {
  const ScratchFolder folder;
  const std::string a = write_two_cubes(folder.path("a.gltf"));
  const std::string b = write_two_cubes(folder.path("b.glb"));
  Sitting first(folder, a);
  const Sitting second(folder, b);
  first.shell.stored.store();
  Sitting next(folder);
  const auto recent = next.shell.stored.recent_files();
  CHECK(Words(recent.begin(), recent.end()) == Words{b, a});
  next.h.click({Role::MenuItem, "File"});
  next.h.click("Open recent");
  next.h.click({Role::MenuItem, "a.gltf"});
  CHECK(next.shell.document.file().path() == a);
}

TEST_CASE("settings of a newer version are neither read nor overwritten") {
  const ScratchFolder folder;
  const std::string path = write_two_cubes(folder.path("a.gltf"));
  const Sitting first(folder, path);
  const std::string newer = "zui-editor-settings 2\nsnap 9 9 9 0\n";
  folder.write("config/editor", newer);
  Sitting next(folder, path);
  CHECK(gizmo::settings_of(next.shell.session).snap.metres == 0.25);
  CHECK(read_text(folder.path("config/editor")) == newer);
  CHECK(contains(next.shell.session.messages().back().text, "newer version"));
}

TEST_CASE("scripts and keys address the viewport that was pointed at last") {
  const ScratchFolder folder;
  Sitting editor(folder, write_two_cubes(folder.path("a.gltf")));
  testing::Harness& h = editor.h;
  const auto state = [&] { return json::parse(h.play("state Cube").back()); };
  const json alone = state()["viewport"];
  CHECK_FALSE(h.exists("Viewport 2"));
  editor.view_command("Four viewports");
  const Camera first = editor.camera(0);

  h.hover("Viewport 4");
  h.hover("Filter");
  CHECK(state()["viewport"][1] == h.rect("Viewport 4").y);
  h.play("camera ortho 0 0 10 0 0 0 " + json(h.rect("Viewport 4").height / 100).dump());
  h.play("select Cube\nmove handle move-x\npress\nmove by -400 0\nrelease");
  CHECK(state()["entities"][0]["translation"][0].get<double>() == Approx(-4));
  CHECK(editor.camera(0) == first);

  h.hover("Viewport 2");
  h.key("up");
  CHECK(state()["entities"][0]["translation"][2] == -0.25);
  editor.view_command("One viewport");
  CHECK(state()["viewport"] == alone);
}

}  // namespace zui::test
