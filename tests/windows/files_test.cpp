#include "os/files.hpp"

#include <future>

#include <nlohmann/json.hpp>

#include <zui/base/seconds.hpp>
#include <zui/base/text.hpp>
#include <zui/fonts/typeface.hpp>

#include "gltf/fixtures.hpp"
#include "windows/support.hpp"

namespace zui::test {
namespace {

using nlohmann::json;
using Paths = std::vector<std::string>;

std::string triangle_at(const std::string& uri) {
  json text = json::parse(document(triangle_members("x") + R"(, "nodes": [{"mesh": 0}])"));
  text["buffers"][0]["uri"] = uri;
  return text.dump();
}

std::string buffer_uri(const std::string& path) {
  return json::parse(os::read_file(path).value())["buffers"][0]["uri"];
}

TEST_CASE("drives, shares and backslashes are understood without the disk") {
  CHECK(os::normal_path(R"(C:\a\..\..\b\)") == "C:/b");
  CHECK(os::normal_path(R"(\\host\share\a\..\..)") == "//host/share/");
  CHECK(os::normal_path(R"(\\?\C:\a)") == "C:/a");
  CHECK(os::normal_path(R"(\\?\UNC\host\share\a)") == "//host/share/a");
  CHECK(os::join_path("C:/a", R"(b\c)") == "C:/a/b/c");
  CHECK(os::join_path("C:/a", R"(\b)") == "C:/b");
  CHECK(os::join_path("//host/share/a", "/b") == "//host/share/b");
  CHECK(os::join_path("C:/a", "D:") == "D:/");
  CHECK(os::folder_of(R"(C:\a\b.c)") == "C:/a/");
  CHECK(os::file_name_of("C:b.c") == "b.c");
  CHECK(os::relative_path("c:/a/b/", "C:/a/d") == "../d");
  CHECK(os::relative_path("C:/a/", "D:/a/d") == "D:/a/d");
  CHECK(os::native_path("//host/share/a/../b") == LR"(\\?\UNC\host\share\b)");
  CHECK((os::is_root("C:/") && os::is_root("//host/share/") && !os::is_root("C:/a")));
  for (const char* path : {"NUL", "a/com1.png", "Aux .txt", "a.png:stream", "a/.. /b", "a./b"}) {
    CAPTURE(path);
    CHECK(os::leaves_folder(path));
  }
  for (const char* path : {"null", "com10", "console.png"}) CHECK_FALSE(os::leaves_folder(path));
}

TEST_CASE("a file with a long path in any script is written, listed, read and removed") {
  const ScratchFolder scratch;
  const std::string folder = long_folder(scratch);
  const std::string path = folder + "/模型 🙂.bin";
  const std::string bytes("a\r\nb\n\x1A\0c", 8);
  REQUIRE(os::replace_file(with_backslashes(path), bytes));
  CHECK(os::read_file(path) == bytes);
  CHECK(os::follow_links(with_backslashes(folder + "/./模型 🙂.bin")) == path);
  const auto entries = os::list_folder(folder).value();
  REQUIRE(entries.size() == 1);
  CHECK(entries[0].name == "模型 🙂.bin");
  // Windows's own word on the name.
  CHECK(GetFileAttributesW((os::native_path(folder) + L"\\模型 🙂.bin").c_str()) !=
        INVALID_FILE_ATTRIBUTES);
  os::remove_folder(scratch.path());
  CHECK_FALSE(os::name_is_taken(scratch.path()));
}

TEST_CASE("a font is read from a long path in any script") {
  const ScratchFolder scratch;
  const std::string path = long_folder(scratch) + "/字体.otf";
  REQUIRE(os::replace_file(path, read_text(ZUI_FONT_REGULAR)));
  CHECK(Typeface::from_file(path).value().covers(U'a'));
}

TEST_CASE("a save that cannot be made says why, and leaves the old file alone") {
  const ScratchFolder scratch;
  const std::string path = scratch.write("a.txt", "old");
  const auto refusal = [&](const std::string& target) {
    const Result<os::FileStamp> saved = os::replace_file(target, "new");
    REQUIRE_FALSE(saved);
    return saved.error().message;
  };
  {
    const FileInUse use(path);
    CHECK(refusal(path) == "another program has the file open");
  }
  SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_READONLY);
  CHECK(refusal(path) == "permission denied");
  SetFileAttributesA(path.c_str(), FILE_ATTRIBUTE_NORMAL);
  CHECK(refusal(scratch.path("NUL")) == "this is a device, not a file");
  for (const char* name : {"a.txt:stream", "a?.txt", "caf\xE9.txt"}) refusal(scratch.path(name));
  CHECK(read_text(path) == "old");
  CHECK(scratch.files() == Words{"a.txt"});
}

TEST_CASE("a save waits for a program that has the file open for a moment") {
  const ScratchFolder scratch;
  const std::string path = scratch.write("a.txt", "old");
  std::optional<FileInUse> use(path);
  std::future<void> scanner;
  CHECK(os::replace_file(path, [&](os::FileWriter& file) {
    file.append("new");
    CHECK(read_text(path) == "old");
    scanner = std::async(std::launch::async, [&] {
      Sleep(50);
      use.reset();
    });
  }));
  CHECK(read_text(path) == "new");
}

TEST_CASE("a folder has one lock, however it is spelled") {
  const ScratchFolder scratch;
  constexpr auto at_once = os::FolderLock::IfTaken::Fail;
  std::optional<os::FolderLock> first(std::in_place, scratch.path(), at_once);
  REQUIRE(first->held());
  CHECK_FALSE(os::FolderLock(with_backslashes(lower_case(scratch.path("."))), at_once).held());
  auto waiting = std::async(std::launch::async, [&] {
    return os::FolderLock(scratch.path(), os::FolderLock::IfTaken::Wait).held();
  });
  CHECK(waiting.wait_for(Seconds(0.05)) == std::future_status::timeout);
  first.reset();
  CHECK(waiting.get());
  CHECK_FALSE(os::FolderLock(scratch.path("missing"), at_once).held());
}

TEST_CASE("a URI that leaves the folder is known for that in every spelling") {
  const Folder folder;
  const std::string outside = folder.write("private.bin", triangle_bytes());
  const std::string backslashed = with_backslashes(outside);
  for (const std::string& uri : Paths{R"(..\private.bin)", R"(a\..\..\PRIVATE.BIN)", outside,
                                      backslashed, backslashed.substr(2), "file:///" + outside}) {
    CAPTURE(uri);
    auto file = open(folder.write("in/a.gltf", triangle_at(uri)));
    CHECK(gltf::outside_files(file.document, file.scene, folder / "b.glb") == Paths{outside});
    REQUIRE_FALSE(os::create_folders(folder / "to"));
    save(file, folder / "to/b.gltf");
    CHECK(buffer_uri(folder / "to/b.gltf") == "../private.bin");
    os::remove_folder(folder / "to");
  }
  for (const char* device : {"NUL", "CON", R"(a\COM1)", R"(\\.\NUL)"}) {
    CAPTURE(device);
    CHECK_FALSE(gltf::load(folder.write("in/a.gltf", triangle_at(device))));
  }
}

TEST_CASE("a URI with backslashes within the folder is kept, and its file comes along") {
  const Folder from;
  const Folder to;
  from.write("data/mesh.bin", triangle_bytes());
  auto file = open(with_backslashes(from.write("a.gltf", triangle_at(R"(Data\mesh.bin)"))));
  CHECK(file.document.path() == from / "a.gltf");
  CHECK(gltf::outside_files(file.document, file.scene, to / "b.gltf").empty());
  save(file, to / "b.gltf");
  CHECK(to.read("Data/mesh.bin") == triangle_bytes());
  CHECK(gltf::load(to / "b.gltf"));
}

TEST_CASE("a file on another drive is named by a file URI") {
  const Folder folder;
  const std::string other = os::create_unique_folder(os::working_folder() + "/drive-").value();
  if (other[0] == (folder / "")[0]) {
    os::remove_folder(other);
    return skip("the build is on the drive of the temporary files");
  }
  folder.write("my mesh.bin", triangle_bytes());
  auto file = open(folder.write("in/a.gltf", triangle_at("../my%20mesh.bin")));
  save(file, other + "/b.gltf");
  CHECK(buffer_uri(other + "/b.gltf") == "file:///" + folder / "my%20mesh.bin");
  CHECK(gltf::load(other + "/b.gltf"));
  os::remove_folder(other);
}

}  // namespace
}  // namespace zui::test
