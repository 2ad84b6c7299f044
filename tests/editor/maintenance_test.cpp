// The question about outside files, and "Remove unused data".

#include <filesystem>
#include <fstream>

#include <zui/testing/harness.hpp>

#include "script_commands.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

constexpr const char* question = "Copy files from outside the folder?";

/// The editor on a download that names a file above its own folder.
struct Download {
  ScratchFolder folder;
  std::string copy = folder.path("in/b.glb");
  editor::Shell shell;
  testing::Harness h{[this](Ui& ui) { shell.show(ui); },
                     {.size = {1280, 680}, .busy = [this] { return shell.busy(); }}};

  Download() {
    std::filesystem::create_directory(folder.path("in"));
    std::ofstream(folder.path("note.txt")) << "my diary" << std::string(4992, '.');
    std::ofstream(folder.path("in/a.gltf")) << R"({"asset": {"version": "2.0"}, "nodes": [{}],
        "buffers": [{"uri": "../note.txt", "byteLength": 5000}]})";
    for (auto& command : editor::script_commands(shell)) h.add_command(std::move(command));
    REQUIRE(shell.document.open(folder.path("in/a.gltf")));
    h.settle();
  }

  void save_as() {
    h.key("ctrl+shift+s");
    h.key("ctrl+a");
    h.type(copy);
    h.key("enter");
    h.settle();
  }
  bool copied() const { return contains(read_text(copy), "my diary"); }
  std::string last_message() const { return shell.session.messages().back().text; }
};

}  // namespace

TEST_CASE_METHOD(Download, "a save that would copy an outside file lists it, and asks once") {
  h.key("ctrl+s");
  CHECK_FALSE(h.exists(question));
  h.settle();
  save_as();
  REQUIRE(h.exists(question));
  CHECK(contains(h.dump(), folder.path("note.txt")));
  h.click("Cancel");
  h.settle();
  CHECK_FALSE(std::filesystem::exists(copy));

  save_as();
  const bool copies = GENERATE(false, true);
  h.click(copies ? "Copy" : "Keep pointing");
  h.settle();
  CHECK(copied() == copies);
  REQUIRE(shell.session.create());
  h.key("ctrl+s");
  h.settle();
  CHECK_FALSE(shell.session.dirty());
  CHECK(copied() == copies);
}

TEST_CASE_METHOD(Download,
                 "a script's save keeps pointing and says so, unless it is told to copy") {
  h.play("save \"" + copy + '"');
  CHECK_FALSE(copied());
  CHECK(contains(last_message(), "points at them: \"../note.txt\""));
  h.play("save \"" + copy + "\" copy");
  CHECK(copied());
}

TEST_CASE_METHOD(Download, "removing unused data says how much it frees, and can be undone") {
  h.click("File");
  h.click("Remove unused data");
  h.settle();
  CHECK(last_message() == "Removed the unused data: saving frees 5.1 kB");
  CHECK(shell.session.dirty());
  REQUIRE(shell.document.save());
  CHECK_FALSE(contains(read_text(folder.path("in/a.gltf")), "note.txt"));
  h.key("ctrl+z");
  REQUIRE(shell.document.save());
  CHECK(contains(read_text(folder.path("in/a.gltf")), "note.txt"));
}

}  // namespace zui::test
