#include "gallery.hpp"

#include <fstream>
#include <sstream>

#include <zui/app/settings.hpp>

#include "widgets/support.hpp"

namespace zui::test {
namespace {

std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(ZUI_SOURCE_DIR "/" + path).rdbuf();
  return text.str();
}

struct GalleryRig {
  gallery::Gallery window;
  Settings settings;
  Harness h{[this](Ui& ui) { settings.run(ui, [&] { window.show(ui); }); }, {.size = {1600, 900}}};

  std::string title() const {
    return h.find(Query(Role::Heading).within(h.find("Page")).nth(0)).name;
  }
};

TEST_CASE_METHOD(GalleryRig, "every page opens without a diagnostic, beside its own source") {
  for (const gallery::Page& page : gallery::pages()) {
    CAPTURE(page.title);
    REQUIRE(window.open(page.title));
    for (const Vec2d size : {Vec2d{640, 480}, Vec2d{1600, 900}}) h.resize(size);
    CHECK(title() == page.title);
    CHECK(h.value("Source/Code") == read_file("tools/gallery/pages/" + std::string(page.file)));
  }
}

TEST_CASE_METHOD(GalleryRig, "on a phone, a page or its source has the whole width") {
  h.resize({390, 700});
  h.click("Pages");
  h.click("Fields");
  CHECK(title() == "Fields");
  CHECK(h.rect("Page").width > 370);
  h.click("Show source");
  CHECK(h.value("Source/Code") == read_file("tools/gallery/pages/fields.cpp"));
  CHECK(h.rect("Source").width > 370);
}

TEST_CASE_METHOD(GalleryRig, "a search finds a page by a widget's name or its function") {
  h.key("ctrl+f");
  h.type("Histogram");
  CHECK(title() == "Plots");
  h.key("ctrl+a");
  h.type("radio_group");
  CHECK(title() == "Choices");
  h.type(" xyzzy");
  CHECK_FALSE(h.exists(Role::ListItem));
  CHECK_FALSE(window.open("xyzzy"));
}

TEST_CASE_METHOD(GalleryRig, "the switches set the theme and the scale") {
  h.click("Theme/Light");
  CHECK(h.output().frame.ui.background == light_theme().window);
  h.click("UI scale");
  h.click("150%");
  CHECK(settings.preferences().ui_scale == 1.5F);
  h.key("ctrl+0");
  CHECK(settings.preferences().ui_scale == 1);
}

TEST_CASE_METHOD(GalleryRig, "the knob follows the pointer and the keys, one edit for each") {
  REQUIRE(window.open("Custom widget"));
  h.settle();
  h.drag_by("Middle", {0, -40});
  CHECK(h.value("Middle") == "70%");
  h.key("down");
  CHECK(h.value("Middle") == "65%");
  h.drag_by("Middle", {0, 500}, {.release = false});
  CHECK(h.value("Middle") == "0%");
  h.key("escape");
  h.release();
  CHECK(h.value("Middle") == "65%");
  CHECK(h.exists("Undo steps: 2"));
}

TEST_CASE("the knob in the docs is the one that is compiled") {
  const std::string docs = read_file("docs/custom-widgets.md");
  const std::size_t start = docs.find("void draw_knob");
  REQUIRE(start != std::string::npos);
  const std::string code = docs.substr(start, docs.find("```", start) - start);
  CHECK(contains(read_file("tools/gallery/pages/knob.cpp"), code));
}

}  // namespace
}  // namespace zui::test
