#include <algorithm>
#include <filesystem>

#include <zui/ui/files.hpp>

#include "os/paths.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

TEST_CASE("a search finds the wanted files, as far as its limits") {
  const ScratchFolder folder;
  for (const char* name : {"a.glb", "b.txt", ".c.glb", ".git/d.glb", "é/f.glb", "é/g.glb/h.glb"}) {
    REQUIRE_FALSE(os::create_folders(os::folder_of(folder.path(name))));
    folder.write(name, "");
  }
  if (!on_windows) {
    std::filesystem::create_directory_symlink(folder.path(), folder.path("loop"));
    std::filesystem::create_symlink("gone", folder.path("broken.glb"));
  }
  const auto models = [](std::string_view name) { return name.ends_with(".glb"); };
  const auto search = [&](const FileSearchOptions& options) {
    FoundFiles found = find_files(folder.path(), models, options).value();
    std::ranges::sort(found.paths);
    return found;
  };
  CHECK(search({}).paths == Words{"a.glb", "é/f.glb", "é/g.glb/h.glb"});
  CHECK(search({}).complete);
  CHECK(search({.depth = 1}).paths == Words{"a.glb", "é/f.glb"});
  CHECK(search({.max_files = 1}).paths == Words{"a.glb"});
  CHECK_FALSE(search({.max_files = 1}).complete);
  CHECK_FALSE(search({.max_entries = 3}).complete);
  CHECK(search({.stop = [] { return true; }}).paths.empty());
  CHECK(find_files(folder.path("gone"), models).error().message ==
        folder.path("gone") + ": No such file or directory");
  CHECK(full_path(folder.path("é/../x/")) == folder.path("x"));
}

}  // namespace
}  // namespace zui::test
