#include <zui/fonts/typeface.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "support.hpp"
#include "support/process.hpp"

namespace zui::test {
namespace {

using testing::match_image;

/// 8 by 6 pixels of grey, with the red of those in `changed` raised by `by`.
Image grey(std::initializer_list<PixelVec> changed = {}, int by = 0) {
  Image image{.size = {8, 6}};
  for (int at = 0; at < 48; ++at) image.pixels.insert(image.pixels.end(), {90, 90, 90, 255});
  for (const auto [x, y] : changed) {
    image.pixels[static_cast<std::size_t>(y * 8 + x) * 4] = static_cast<std::uint8_t>(90 + by);
  }
  return image;
}

Color color_at(const Image& image, int x, int y) {
  const std::vector<std::uint8_t> pixel = testing::crop(image, {x, y, 1, 1}).pixels;
  return {pixel.at(0), pixel[1], pixel[2], pixel[3]};
}

struct Shelf {
  std::string error(const Image& image, const testing::Tolerance& tolerance = {}) const {
    const Result<> matched = match_image(image, checking, "grey", tolerance);
    return matched ? "" : matched.error().message;
  }

  ScratchFolder scratch;
  testing::References checking{scratch.path("kept"), scratch.path("failed"), false};
  testing::References updating{checking.folder, checking.failure_folder, true};
};

TEST_CASE("a comparison counts, bounds and marks the pixels that are off by too much") {
  const auto found = testing::compare_images(grey(), grey({{2, 1}, {5, 3}}, -20), 19).value();
  CHECK(found.pixels == 2);
  CHECK(found.largest == 20);
  CHECK(found.bounds == PixelRect{2, 1, 4, 3});
  CHECK(color_at(found.marked, 5, 3) == rgb(0xFF00FF));
  CHECK(color_at(found.marked, 4, 3) == rgb(0x2D2D2D));
  CHECK(testing::compare_images(grey(), grey({{2, 1}}, 20), 20)->pixels == 0);
  CHECK_FALSE(testing::compare_images(grey(), Image{.size = {8, 6}}, 0));
}

TEST_CASE_METHOD(Shelf, "a missing reference image fails until the switch writes it") {
  CHECK(contains(error(grey()), "grey.png is missing; ZUI_UPDATE_REFERENCES=1"));
  CHECK(scratch.files() == Words{"failed/grey.actual.png"});
  REQUIRE(match_image(grey(), updating, "grey"));
  CHECK(error(grey()).empty());
  CHECK(scratch.files() == Words{"kept/grey.png"});
}

TEST_CASE_METHOD(Shelf, "an image past its tolerance fails, and leaves itself and a diff") {
  REQUIRE(match_image(grey(), updating, "grey"));
  const Image spotted = grey({{2, 1}, {5, 3}}, 20);
  CHECK(error(spotted, {.pixels = 2}).empty());
  const std::string message = error(spotted, {.pixels = 1});
  CHECK(contains(message, "2 pixels differ by more than 3, and 1 may"));
  CHECK(contains(message, scratch.path("failed/grey.diff.png")));
  CHECK_FALSE(contains(message, "font"));
  const testing::References left{checking.failure_folder, scratch.path("unused"), false};
  CHECK(match_image(spotted, left, "grey.actual", {.channel = 0}));
  CHECK(match_image(testing::compare_images(grey(), spotted, 3)->marked, left, "grey.diff"));
  CHECK(contains(error(testing::crop(grey(), {0, 0, 4, 9})), "is 4 by 6 pixels, not 8 by 6"));
}

TEST_CASE_METHOD(Shelf, "updating leaves alone a reference that still matches") {
  REQUIRE(match_image(grey(), updating, "grey"));
  const std::string before = read_text(scratch.path("kept/grey.png"));
  REQUIRE(match_image(grey({{0, 0}}, 2), updating, "grey"));
  CHECK(read_text(scratch.path("kept/grey.png")) == before);
  REQUIRE(match_image(grey({{0, 0}}, 50), updating, "grey"));
  CHECK(error(grey({{0, 0}}, 50)).empty());
}

TEST_CASE_METHOD(Shelf, "a different font version is named as the likely cause") {
  REQUIRE(match_image(grey(), updating, "grey"));
  const std::string now = embedded_font_versions();
  REQUIRE(now.starts_with("Inter"));
  std::string then = now;
  then.at(then.find_first_of("123456789")) = '0';
  std::string png = read_text(scratch.path("kept/grey.png"));
  scratch.write("kept/grey.png", png.replace(png.find(now), now.size(), then));

  CHECK(error(grey()).empty());
  const std::string message = error(grey({{1, 1}}, 50));
  CHECK(contains(message, "likely cause is a different font version"));
  CHECK(contains(message, then));
  CHECK(contains(message, now));
}

TEST_CASE_METHOD(Shelf, "a damaged reference image fails by name") {
  REQUIRE(match_image(grey(), updating, "grey"));
  const std::string png = read_text(scratch.path("kept/grey.png"));
  for (const std::string& bytes : {std::string(), std::string("version 1"), png.substr(0, 60),
                                   png.substr(0, png.size() - 20)}) {
    scratch.write("kept/grey.png", bytes);
    CHECK(error(grey()).starts_with(scratch.path("kept/grey.png: ")));
  }
}

TEST_CASE_METHOD(Shelf, "a GpuHarness draws a widget, with glyphs from every frame so far") {
  const auto gpu = find_gpu();
  if (!gpu) return;
  std::string text = "Open";
  const auto form = [&](Ui& ui) { column(ui, {.padding = 10}, [&] { button(ui, text); }); };
  testing::GpuHarness ui(*gpu, form, {.size = {120, 50}, .scale = 2});
  text = "Save";
  ui.settle();

  CHECK(ui.picture().size == PixelVec{240, 100});
  CHECK(color_at(ui.picture(), 5, 5) == Theme().window);
  const Image widget = ui.picture("Save");
  CHECK(widget.size.y == 48);
  CHECK(color_at(widget, 4, 24) == Theme().field);

  testing::GpuHarness(*gpu, form, {.scale = 2}).expect_picture("Save", updating, "save");
  ui.expect_picture("Save", checking, "save");
  ui.hover("Save");
  CHECK_THROWS_AS(ui.expect_picture("Save", checking, "save"), testing::Failure);

  ui.play("screenshot " + scratch.path("kept/window.png"));
  ui.expect_picture(checking, "window");
}

TEST_CASE("a device that is not there is an error") {
  CHECK_FALSE(testing::Gpu::create({.name = "no such device"}));
}

}  // namespace
}  // namespace zui::test
