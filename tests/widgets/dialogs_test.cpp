#include <cstdlib>
#include <filesystem>
#include <fstream>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>

#include "support/allocations.hpp"
#include "widgets/support.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Names rows(const Harness& h) {
  Names names;
  for (const SemanticNode& row : h.find_all(Role::ListItem)) names.push_back(row.name);
  return names;
}

/// A folder of files, which is also the home folder while it lasts.
class Folder {
 public:
  Folder() : path(make_temporary_folder()) {
    if (const char* home = std::getenv(home_variable)) home_ = home;
    set_variable(home_variable, path);
    fs::create_directory(path + "/props");
    for (const char* name :
         {"b10.glb", "B2.GLB", "my scene.gltf", "notes.txt", ".hidden.glb", "props/crate.glb"}) {
      add(name);
    }
  }
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder() {
    set_variable(home_variable, home_);
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  void add(const std::string& name) const { std::ofstream(path + '/' + name) << "kept"; }

  std::string path;

 private:
  std::string home_;
};

struct DialogRig {
  Folder folder;
  std::string start = folder.path;
  FileDialogMode mode = FileDialogMode::Open;
  bool open = false;
  Names chosen;
  Harness h{[this](Ui& ui) {
    if (button(ui, "Browse")) open = true;
    if (auto path = file_dialog(ui, "Choose", open, {mode, start, ".glb *.gltf"})) {
      chosen.push_back(*path);
    }
  }};

  void enter(const std::string& text) {
    h.key("ctrl+a");
    h.type(text);
    h.key("enter");
  }
  Names in_folder(const std::string& name) const { return {folder.path + '/' + name}; }
  std::string error() const { return h.find(Role::Alert).name; }
};

TEST_CASE_METHOD(DialogRig, "files are listed after folders, in natural order, and filtered") {
  h.click("Browse");
  CHECK(rows(h) == Names{"props", "B2.GLB", "b10.glb", "my scene.gltf"});
  h.click("Hidden files");
  h.click("File type");
  h.click("All files");
  CHECK(rows(h) ==
        Names{"props", ".hidden.glb", "B2.GLB", "b10.glb", "my scene.gltf", "notes.txt"});
}

TEST_CASE_METHOD(DialogRig, "a file is chosen by mouse, once, and the focus returns") {
  h.click("Browse");
  h.double_click("props");
  h.click("Parent folder");
  CHECK(h.find("props").selected == true);
  h.click("Open");
  h.click("crate.glb");
  h.click("Open");
  CHECK(chosen == in_folder("props/crate.glb"));
  CHECK_FALSE(open);
  CHECK(h.focused().name == "Browse");
}

TEST_CASE_METHOD(DialogRig, "a file is chosen by keyboard, and Escape chooses none") {
  h.click("Browse");
  h.type("b");
  h.key("escape");
  CHECK_FALSE(open);
  h.key("enter");
  h.key("down");
  h.key("enter");
  CHECK(h.value("Folder") == folder.path + "/props");
  h.key("alt+up");
  h.key("down");
  h.key("enter");
  CHECK(chosen == in_folder("B2.GLB"));
}

TEST_CASE_METHOD(DialogRig, "a path is taken however it was typed or pasted") {
  start = folder.path + "/props";
  const std::string whole = folder.path + "/my scene.gltf";
  // A URI has a slash before a drive's letter.
  const std::string slash = on_windows ? "/" : "";
  std::string native = whole;
  std::ranges::replace(native, '/', on_windows ? '\\' : '/');
  const std::string uri = "file://" + slash + folder.path + "/my%20scene.gltf";
  const std::string with_host = "FILE://localhost" + slash + whole;
  for (const std::string& typed :
       Names{whole, native, "../my scene.gltf", "~/my scene.gltf", " \"" + whole + "\" ",
             "'~/props/../my scene.gltf'", uri, with_host}) {
    CAPTURE(typed);
    chosen.clear();
    h.click("Browse");
    h.clipboard().set_text(typed + '\n');
    h.key("ctrl+v");
    h.key("enter");
    REQUIRE(chosen == Names{whole});
  }
}

TEST_CASE_METHOD(DialogRig, "names that are not UTF-8, or look quoted, come back exactly") {
  if (!on_linux("Windows has no such names")) return;
  for (const std::string name : {"caf\xE9.glb", "'quoted.glb'", " spaced.glb "}) {
    folder.add("props/" + name);
    start = folder.path + "/props";
    chosen.clear();
    h.click("Browse");
    h.click("File type");
    h.click("All files");
    h.double_click(name);
    CHECK(chosen == in_folder("props/" + name));
  }
}

TEST_CASE_METHOD(DialogRig, "what cannot be opened is named, and the dialog stays") {
  h.click("Browse");
  h.key("enter");
  CHECK(contains(error(), "Choose a file"));
  enter("gone.glb");
  CHECK(contains(error(), "no file " + folder.path + "/gone.glb"));
  if (on_linux("the symbolic link")) {
    fs::create_symlink("loop", folder.path + "/loop");
    enter("loop/a.glb");
    CHECK(contains(error(), "symbolic links"));
  }
  enter("file://elsewhere/a.glb");
  CHECK(contains(error(), "another computer"));
  enter("file:///a%00b");
  CHECK(contains(error(), "zero byte"));
  CHECK(chosen.empty());
  CHECK(open);
}

TEST_CASE_METHOD(DialogRig, "a folder is read on entering it, and one that fails changes nothing") {
  h.click("Browse");
  fs::remove_all(folder.path + "/props");
  h.advance(Seconds(2));
  h.double_click("props");
  CHECK(contains(error(), "Cannot read " + folder.path + "/props: No such file"));
  CHECK(h.value("Folder") == folder.path);
  h.click("Home folder");
  CHECK_FALSE(h.exists("props"));
  CHECK_FALSE(h.exists(Role::Alert));
}

TEST_CASE_METHOD(DialogRig, "a start folder that is gone gives way to the one round it") {
  start = folder.path + "/gone/deeper/scene.glb";
  mode = FileDialogMode::Save;
  h.click("Browse");
  CHECK(h.value("Folder") == folder.path);
  CHECK(h.value("File name") == "scene.glb");
  CHECK(contains(error(), "gone/deeper"));
}

TEST_CASE_METHOD(DialogRig, "saving adds the extension, and asks before it replaces a file") {
  mode = FileDialogMode::Save;
  h.click("Browse");
  enter("nowhere/new");
  CHECK(contains(error(), "no folder"));
  enter("props");
  enter("v1.2");
  CHECK(std::exchange(chosen, {}) == in_folder("props/v1.2.glb"));

  h.click("Browse");
  enter("b10");
  CHECK(h.focused().name == "Keep it");
  h.key("enter");
  CHECK(h.focused().name == "File name");
  h.key("enter");
  h.key("escape");
  CHECK(open);
  CHECK(chosen.empty());
  h.click("Save");
  h.click("Replace");
  CHECK(chosen == in_folder("b10.glb"));
  CHECK(fs::file_size(chosen.front()) == 4);
  CHECK(h.focused().name == "Browse");
}

TEST_CASE_METHOD(DialogRig, "an open dialog allocates nothing, and fits a small window") {
  h.resize({640, 400});
  h.click("Browse");
  CHECK(h.find("Cancel").visible == h.rect("Cancel"));
  for (int frame = 0; frame < 3; ++frame) h.frame();
  const std::size_t before = allocation_count();
  h.frame();
  CHECK(allocation_count() == before);
}

struct PaletteRig {
  bool open = false;
  Names ran;
  Harness h{[this](Ui& ui) {
    if (command(ui, {.shortcut = "ctrl+p"})) open = true;
    for (const Command& declared :
         {Command{.name = "Redo", .disabled = true}, Command{.name = "Deselect all"},
          Command{.name = "Save as", .shortcut = "ctrl+shift+s"}, Command{.name = "Select all"},
          Command{.name = "Save"}, Command{.name = "Translate", .shortcut = "w"}}) {
      if (command(ui, declared)) ran.emplace_back(declared.name);
    }
    for (const char* panel : {"Left", "Right"}) {
      box(ui, {}, [&] {
        button(ui, panel);
        if (command(ui, {.name = "Clear", .scope = CommandScope::Focus})) ran.emplace_back(panel);
      });
    }
    command_palette(ui, open);
  }};
};

TEST_CASE_METHOD(PaletteRig, "the palette lists each command once, with the best match first") {
  h.key("ctrl+p");
  CHECK(rows(h) ==
        Names{"Deselect all", "Save as", "Select all", "Save", "Translate", "Clear", "Redo"});
  CHECK(h.value("Save as") == "Ctrl+Shift+S");
  h.type("sa");
  CHECK(rows(h) == Names{"Save as", "Save", "Select all", "Deselect all", "Translate"});
  h.type("ve");
  CHECK(rows(h) == Names{"Save", "Save as"});
  h.key("down");
  h.key("enter");
  CHECK(ran == Names{"Save as"});
  CHECK_FALSE(open);
}

TEST_CASE_METHOD(PaletteRig, "the palette runs nothing that is disabled, typed over or escaped") {
  h.key("ctrl+p");
  h.click("Redo");
  CHECK(open);
  h.key("w");
  h.key("enter");
  h.key("w");
  h.key("escape");
  CHECK_FALSE(open);
  CHECK(ran.empty());
}

TEST_CASE_METHOD(PaletteRig, "the palette runs the command of the panel that had the focus") {
  h.click("Right");
  h.key("ctrl+p");
  h.click("Clear");
  CHECK(ran == Names{"Right"});
  CHECK(h.focused().name == "Right");
}

}  // namespace
}  // namespace zui::test
