// What happens while a save is under way, and what a killed one leaves behind.

#include <atomic>
#include <filesystem>
#include <thread>

#include <nlohmann/json.hpp>

#include <zui/testing/harness.hpp>

#include "editor/two_cubes.hpp"
#include "shell.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

using nlohmann::json;

/// A component that holds up any other thread that saves it, while it is shut.
struct Gate {
  std::shared_ptr<std::atomic<bool>> shut = std::make_shared<std::atomic<bool>>(true);
  std::thread::id owner = std::this_thread::get_id();

  static std::string to_text(const Gate& gate) {
    while (std::this_thread::get_id() != gate.owner && *gate.shut)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return "gate";
  }
  void open() const { *shut = false; }
};

/// The editor in the middle of saving the cube as "Saved".
struct SlowSave {
  ScratchFolder folder;
  std::string path = write_two_cubes(folder.path("cubes.gltf"));
  Gate gate;
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); },
                     {.size = {1280, 680}, .busy = [this] { return !*gate.shut && shell.busy(); }}};

  SlowSave() {
    REQUIRE(shell.session.registry().add<Gate>(
        {"test.gate", Gate::to_text, [](std::string_view) -> Result<Gate> { return fail("no"); }}));
    REQUIRE(shell.document.open(path));
    REQUIRE(shell.session.apply("Gate", set_component({cube()}, gate)));
    rename("Saved");
    h.key("ctrl+s");
    h.advance(Seconds(1));
  }
  SlowSave(const SlowSave&) = delete;
  SlowSave& operator=(const SlowSave&) = delete;
  ~SlowSave() { gate.open(); }

  EntityId cube() const { return shell.session.scene().find(NodeNumber{0}); }
  void rename(const std::string& name) {
    REQUIRE(shell.session.rename(cube(), name));
    h.settle();
  }
  void finish() {
    gate.open();
    h.settle();
  }
  static std::string name_in(const std::string& file) {
    return json::parse(read_text(file))["nodes"][0]["name"];
  }
};

}  // namespace

TEST_CASE_METHOD(SlowSave, "a save shows its progress, and edits made meanwhile stay unsaved") {
  CHECK(h.exists("Save progress"));
  rename("Later");
  CHECK(name_in(path) == "Cube");
  finish();
  CHECK_FALSE(h.exists("Save progress"));
  CHECK(name_in(path) == "Saved");
  CHECK(shell.session.dirty());
  h.key("ctrl+z");
  CHECK_FALSE(shell.session.dirty());
}

TEST_CASE_METHOD(SlowSave, "a second save follows the first, with the scene of its own moment") {
  rename("Second");
  h.key("ctrl+s");
  rename("Later");
  finish();
  CHECK(name_in(path) == "Second");
  h.key("ctrl+z");
  CHECK_FALSE(shell.session.dirty());
}

TEST_CASE_METHOD(SlowSave, "a save that follows Save as goes to the new file") {
  const std::string other = folder.path("other.gltf");
  shell.document.start_saving(other);
  rename("Third");
  h.key("ctrl+s");
  finish();
  CHECK((name_in(path) == "Saved" && name_in(other) == "Third"));
}

TEST_CASE_METHOD(SlowSave, "quitting waits for a save, and then asks about later edits") {
  const bool edited = GENERATE(true, false);
  if (edited) rename("Later");
  h.key("ctrl+q");
  CHECK(h.exists("Keep editing"));
  CHECK_FALSE(shell.files.should_quit());
  finish();
  CHECK(name_in(path) == "Saved");
  CHECK(shell.files.should_quit() != edited);
  CHECK(h.exists("Discard") == edited);
}

TEST_CASE_METHOD(SlowSave, "the wait for a save can be given up") {
  h.play("key ctrl+n\nclick Keep editing");
  finish();
  CHECK(shell.session.scene().size() == 2);
}

TEST_CASE_METHOD(SlowSave, "a save that fails keeps the scene that was about to be left") {
  shell.document.start_saving(folder.path("no such folder/cubes.gltf"));
  h.key("ctrl+n");
  finish();
  CHECK(shell.session.scene().size() == 2);
  CHECK(shell.document.file().path() == path);
  CHECK(contains(shell.session.messages().back().text, "not saved"));
}

TEST_CASE_METHOD(SlowSave, "opening the file that is being saved gives what was saved") {
  gate.open();
  REQUIRE(shell.document.open(path));
  CHECK(shell.session.scene().name(cube()) == "Saved");
}

TEST_CASE_METHOD(SlowSave, "an end during a save finishes it, and autosaves the later edits") {
  REQUIRE(shell.session.rename(cube(), "Later"));
  shell.recovery.use_folder(folder.path("recovery"), false);
  gate.open();
  shell.end(true);
  CHECK(name_in(path) == "Saved");
  const auto slot = std::filesystem::directory_iterator(folder.path("recovery"))->path();
  CHECK(name_in((slot / "files/scene.gltf").string()) == "Later");
}

TEST_CASE("a save clears away the temporary files of dead writers, and no others") {
  const ScratchFolder folder;
  const auto temporary = [&](int writer, int attempt) {
    const std::string name = ".zui-" + std::to_string(writer) + '-' + std::to_string(attempt);
    return folder.write(name + ".tmp", "half a scene");
  };
  const Process live({ZUI_EDITOR, "--headless", "--no-config", "--script", "-"});
  Process dead({ZUI_EDITOR, "--help"});
  dead.wait();

  const Words gone{temporary(dead.id(), 0), temporary(own_process_id(), 0),
                   temporary(live.id(), 1)};
  // Its number has since been given to another process.
  std::filesystem::last_write_time(
      gone[2], std::filesystem::last_write_time(gone[2]) - std::chrono::days(1));
  const Words kept{temporary(dead.id(), 1), temporary(live.id(), 0),
                   folder.write(".zui-notes.tmp", "mine"),
                   folder.write(".zui-1-2.tmp.old", "mine")};
  // As by a writer in another container, whose number means nothing here.
  const FileInUse locked(kept[0]);
  write_two_cubes(folder.path("cubes.glb"));
  for (const std::string& path : gone) CHECK_FALSE(std::filesystem::exists(path));
  for (const std::string& path : kept) CHECK(std::filesystem::exists(path));
}

}  // namespace zui::test
