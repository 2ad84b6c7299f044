#include "os/paths.hpp"
#include "os/text.hpp"
#include "support/catch.hpp"

// What a save does to files, links and locks is tested through the glTF writer.
namespace zui::os {

TEST_CASE("paths are taken apart and joined without the disk") {
  CHECK(join_path("/a/", "../b") == "/a/../b");
  CHECK(join_path("/a", "/b") == "/b");
  CHECK(normal_path("/a/b/../c/./") == "/a/c");
  CHECK(normal_path("/..") == "/");
  CHECK(folder_of("a/b.c") == "a/");
  CHECK(folder_of("b.c").empty());
  CHECK(extension_of_path("a.b/.glb") == ".glb");
  CHECK(extension_of_path("a.b/c").empty());
  CHECK(relative_path("/a/b/", "/a/b/c") == "c");
  CHECK(relative_path("/a/b/", "/a/bc/d") == "../bc/d");
  for (const char* path : {"/a", "../a", "a/../../b", ".."}) CHECK(leaves_folder(path));
  for (const char* path : {"a", "a/../b", "..a/b", "./a", ""}) CHECK_FALSE(leaves_folder(path));
}

TEST_CASE("a path that leaves its folder on Windows counts as leaving it everywhere") {
  for (const char* path :
       {R"(..\a)", R"(a\..\..\b)", R"(C:\a)", "C:/a", "c:a", R"(\a)", R"(\\host\share\a)"}) {
    CAPTURE(path);
    CHECK(leaves_folder(path));
  }
  CHECK_FALSE(leaves_folder(R"(a\..\b)"));
}

TEST_CASE("a number must be finite and fill its text") {
  CHECK(read_number("+1.5e2") == 150);
  for (const char* text : {"", "+-1", "1,5", "1 ", "inf", "nan", "1e999", "0x10"}) {
    CHECK_FALSE(read_number(text));
  }
  CHECK(as_written(0.1F) == 0.1);
}

}  // namespace zui::os
