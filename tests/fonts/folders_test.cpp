// The search for fallback fonts in a Linux build without Fontconfig.

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

#include <zui/app/system_fonts.hpp>

#include "support.hpp"
#include "support/catch.hpp"

namespace zui::test {
namespace {

namespace fs = std::filesystem;

constexpr char32_t thai = U'\u0E01';
constexpr char32_t arabic = U'\u0645';
constexpr char32_t heart = U'\u2764';
constexpr char32_t rocket = U'\U0001F680';

/// While this lives, the only font folders are below a fresh one.
struct Shares {
  Shares() {
    REQUIRE(mkdtemp(root.data()) != nullptr);
    set_variable(home_variable, root);
    set_variable("XDG_DATA_HOME", "");
    set_variable("XDG_DATA_DIRS", (root + "/absent::" + root + "/system"));
  }
  ~Shares() {
    std::error_code ignored;
    fs::remove_all(root, ignored);
  }

  bool add(const std::string& font, const std::string& as) const {
    const std::optional<std::string> file = system_file(font);
    if (!file) return false;
    fs::create_directories((root / fs::path(as)).parent_path());
    fs::create_symlink(*file, root / fs::path(as));
    return true;
  }

  std::string root = (fs::temp_directory_path() / "zui-fonts-XXXXXX").string();
};

TEST_CASE("fonts are found in the user's and the system's folders, past files that are broken") {
  const Shares shares;
  CHECK_FALSE(system_fonts()->find({.character = thai}));
  if (!shares.add("NotoSansThai-Regular.ttf", ".local/share/fonts/Thai.TTF")) return;
  if (!shares.add("DejaVuSans.ttf", "system/fonts/a/b/DejaVuSans.ttf")) return;
  std::ofstream(shares.root + "/system/fonts/Sans.ttf") << "not a font";

  const auto fonts = system_fonts();
  for (const char32_t character : {thai, arabic}) {
    const std::optional<Typeface> face = fonts->find({.character = character});
    REQUIRE(face);
    CHECK(face->covers(character));
  }
  CHECK_FALSE(fonts->find({.character = 0x8FFFD}));
}

TEST_CASE("an emoji font is preferred only for emoji, and a plain face to a bold one") {
  const Shares shares;
  if (!shares.add("NotoColorEmoji.ttf", ".fonts/SansEmoji.ttf")) return;
  if (!shares.add("DejaVuSans.ttf", ".fonts/DejaVuSans.ttf")) return;
  if (!shares.add("NotoSansThai-Regular.ttf", ".fonts/SansBold.ttf")) return;

  // Each font is known by a character that the others lack.
  const auto fonts = system_fonts();
  CHECK(fonts->find({.character = heart, .emoji = true}).value().covers(rocket));
  CHECK(fonts->find({.character = heart}).value().covers(arabic));
  CHECK(fonts->find({.character = rocket}).value().covers(rocket));
  CHECK(fonts->find({.character = U' '}).value().covers(arabic));
}

}  // namespace
}  // namespace zui::test
