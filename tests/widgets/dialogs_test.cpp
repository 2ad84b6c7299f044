#include <chrono>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <fstream>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/file_dialog_host.hpp>

#include "support/allocations.hpp"
#include "widgets/files/file_list.hpp"
#include "widgets/support.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

Names rows(const Harness& h) {
  Names names;
  for (const SemanticNode& row : h.find_all(Role::Row)) names.push_back(row.name);
  // The first is the header.
  names.erase(names.begin());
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
  bool multiple = false;
  Names chosen;
  decltype(detail::FileDialogHost::open_native) open_native;
  Harness h{[this](Ui& ui) {
    if (open_native) detail::file_dialog_host(ui).open_native = open_native;
    if (button(ui, "Browse")) open = true;
    const FileDialogOptions options{mode, start, ".glb *.gltf"};
    if (multiple) {
      for (const std::string& path : multi_file_dialog(ui, "Choose", open, options)) {
        chosen.push_back(path);
      }
    } else if (auto path = file_dialog(ui, "Choose", open, options)) {
      chosen.push_back(*path);
    }
  }};

  void enter(const std::string& text) {
    h.key("ctrl+a");
    h.type(text);
    h.key("enter");
  }
  Names in_folder(const std::string& name) const { return {folder.path + '/' + name}; }
  Names both(const std::string& a, const std::string& b) const {
    return {folder.path + '/' + a, folder.path + '/' + b};
  }
  void click_with(Key modifier, const std::string& name) {
    h.key_down(modifier);
    h.click(name);
    h.key_up(modifier);
  }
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

TEST_CASE("a file's size has three digits at most") {
  using Case = std::pair<std::uint64_t, std::string>;
  for (const auto& [bytes, text] :
       {Case{0, "0 B"}, Case{999, "999 B"}, Case{1000, "1.0 kB"}, Case{9949, "9.9 kB"},
        Case{9951, "10 kB"}, Case{999'499, "999 kB"}, Case{999'500, "1.0 MB"},
        Case{5'400'000'000, "5.4 GB"}, Case{UINT64_MAX, "18 EB"}}) {
    CHECK(detail::file_size_text(bytes) == text);
  }
}

TEST_CASE_METHOD(DialogRig, "sizes and dates show, and sort the files with the selection kept") {
  fs::resize_file(folder.path + "/b10.glb", 1500);
  fs::resize_file(folder.path + "/my scene.gltf", 200);
  std::tm noon{};
  noon.tm_year = 101;
  noon.tm_mon = 1;
  noon.tm_mday = 3;
  noon.tm_hour = 12;
  noon.tm_min = 5;
  noon.tm_sec = 30;
  noon.tm_isdst = -1;
  const std::chrono::seconds age(std::time(nullptr) - std::mktime(&noon));
  fs::last_write_time(folder.path + "/b10.glb", fs::file_time_type::clock::now() - age);
  h.click("Browse");
  CHECK(h.value("b10.glb/Size") == "1.5 kB");
  CHECK(h.value("b10.glb/Modified") == "2001-02-03 12:05");
  CHECK(h.value("props/Size").empty());

  h.click("B2.GLB");
  h.click({Role::ColumnHeader, "Size"});
  CHECK(rows(h) == Names{"props", "B2.GLB", "my scene.gltf", "b10.glb"});
  h.click({Role::ColumnHeader, "Size"});
  CHECK(rows(h) == Names{"props", "b10.glb", "my scene.gltf", "B2.GLB"});
  CHECK(h.find({Role::Row, "B2.GLB"}).selected == true);
  h.click({Role::ColumnHeader, "Modified"});
  CHECK(rows(h).at(1) == "b10.glb");
  h.click("Open");
  CHECK(chosen == in_folder("B2.GLB"));
}

TEST_CASE_METHOD(DialogRig, "the folders of earlier choices are offered, the latest first") {
  h.click("Browse");
  CHECK(h.find("Recent places").disabled);
  for (const char* name : {"props/crate.glb", "b10.glb", "props/crate.glb"}) {
    enter(name);
    h.click("Browse");
  }
  h.click("Recent places");
  const std::vector<SemanticNode> places = h.find_all(Role::MenuItem);
  REQUIRE(places.size() == 2);
  CHECK(places[0].name == folder.path + "/props");
  CHECK(places[1].name == folder.path);
  h.click(places[0].rect.center().as<double>());
  CHECK(rows(h) == Names{"crate.glb"});
}

TEST_CASE_METHOD(DialogRig, "several files are chosen with Ctrl, with Shift or by their names") {
  multiple = true;
  h.click("Browse");
  h.click("B2.GLB");
  click_with(Key::Ctrl, "b10.glb");
  click_with(Key::Ctrl, "my scene.gltf");
  click_with(Key::Ctrl, "b10.glb");
  h.click("Open");
  CHECK(std::exchange(chosen, {}) == both("B2.GLB", "my scene.gltf"));

  h.click("Browse");
  h.click("props");
  click_with(Key::Shift, "b10.glb");
  h.key("enter");
  CHECK(std::exchange(chosen, {}) == both("B2.GLB", "b10.glb"));

  h.click("Browse");
  h.click("B2.GLB");
  click_with(Key::Ctrl, "B2.GLB");
  h.click("Open");
  CHECK(contains(error(), "Choose a file"));
  h.click("File name");
  enter(R"("b10.glb" "gone.glb")");
  CHECK(contains(error(), "no file " + folder.path + "/gone.glb"));
  enter(R"("my scene.gltf" '~/props/crate.glb')");
  CHECK(std::exchange(chosen, {}) == both("my scene.gltf", "props/crate.glb"));

  h.click("Browse");
  h.hover("Files");
  h.push(FileDropEvent{both("b10.glb", "notes.txt")});
  h.click("Open");
  CHECK(chosen == both("b10.glb", "notes.txt"));
}

TEST_CASE_METHOD(DialogRig, "a dialog for one file takes no second one") {
  h.click("Browse");
  h.click("B2.GLB");
  click_with(Key::Ctrl, "b10.glb");
  h.click("Open");
  CHECK(chosen == in_folder("b10.glb"));
}

/// A dialog whose host has a desktop's dialogs, which answer when the test says.
struct NativeRig : DialogRig {
  using Answer = detail::NativeFileDialog::Answer;
  struct Fake final : detail::NativeFileDialog {
    std::optional<Answer> answer() override { return *given; }
    std::shared_ptr<std::optional<Answer>> given = std::make_shared<std::optional<Answer>>();
  };

  NativeRig() {
    open_native = [this](const detail::FileRequest& request) {
      requests.push_back(request);
      auto dialog = std::make_unique<Fake>();
      shown = dialog->given;
      return dialog;
    };
  }
  void answer(const Answer& given) {
    REQUIRE_FALSE(shown.expired());
    *shown.lock() = given;
    h.frame();
    h.settle();
  }

  std::vector<detail::FileRequest> requests;
  std::weak_ptr<std::optional<Answer>> shown;
};

TEST_CASE_METHOD(NativeRig, "the desktop's dialog opens once, and its URIs come back as paths") {
  multiple = true;
  start = folder.path + "/gone/scene.glb";
  h.click("Browse");
  h.advance(Seconds(1));
  REQUIRE(requests.size() == 1);
  CHECK(requests[0].folder == folder.path);
  CHECK(requests[0].extensions == Names{".glb", ".gltf"});
  CHECK_FALSE(h.exists("File name"));
  const std::string uri = (on_windows ? "file:///" : "file://") + folder.path;
  answer(Names{uri + "/my%20scene.gltf", folder.path + "/b10.glb"});
  CHECK(chosen == both("my scene.gltf", "b10.glb"));
  CHECK_FALSE(open);
  CHECK(requests.size() == 1);
}

TEST_CASE_METHOD(NativeRig, "the desktop's dialog is cancelled from either side") {
  h.click("Browse");
  answer(Names{});
  CHECK_FALSE(open);
  h.click("Browse");
  h.click("Cancel");
  CHECK(shown.expired());
  h.click("Browse");
  open = false;
  h.frame();
  CHECK(shown.expired());
  CHECK(requests.size() == 3);
  CHECK(chosen.empty());
}

TEST_CASE_METHOD(NativeRig, "ZUI's own dialog takes over from one that fails, for that once") {
  h.click("Browse");
  answer(fail("no portal"));
  CHECK(h.rect({Role::Dialog, "Choose"}).width == 640);
  enter("b10.glb");
  CHECK(chosen == in_folder("b10.glb"));
  h.click("Browse");
  answer(Names{"sftp://far/a.glb"});
  CHECK(contains(error(), "sftp://far/a.glb is not a file on this computer"));
  CHECK(open);
}

TEST_CASE_METHOD(DialogRig, "the name's field gets the focus, however soon the desktop fails") {
  struct Failing final : detail::NativeFileDialog {
    std::optional<Answer> answer() override {
      return passes-- > 0 ? std::nullopt : std::optional<Answer>(fail("no portal"));
    }
    int passes = 0;
  };
  for (int passes = 0; passes < 5; ++passes) {
    open_native = [passes](const detail::FileRequest& /*request*/) {
      auto dialog = std::make_unique<Failing>();
      dialog->passes = passes;
      return dialog;
    };
    h.click("Browse");
    for (int frame = 0; frame < passes; ++frame) h.frame();
    CHECK(h.focused().name == "File name");
    h.key("escape");
  }
}

TEST_CASE_METHOD(NativeRig, "a file that only the added extension names is not replaced unasked") {
  mode = FileDialogMode::Save;
  h.click("Browse");
  answer(in_folder("b10"));
  CHECK(chosen.empty());
  h.click("Keep it");
  REQUIRE(requests.size() == 2);
  CHECK(requests[1].name == "b10.glb");
  answer(in_folder("b10"));
  h.click("Replace");
  CHECK(std::exchange(chosen, {}) == in_folder("b10.glb"));
  CHECK(requests.size() == 2);

  h.click("Browse");
  answer(in_folder("b10.glb"));
  h.click("Browse");
  answer(in_folder("new"));
  CHECK(chosen == both("b10.glb", "new.glb"));
}

}  // namespace
}  // namespace zui::test
