// Kinds of font that no package has, made by changing the tables of an ordinary one.

#include <map>

#include <hb.h>

#include "font.hpp"
#include "rasterizer.hpp"
#include "support.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

using Tables = std::map<std::string, std::string>;
using Texels = std::vector<std::uint8_t>;

/// The glyph of "A" in DejaVu Sans.
constexpr int letter = 36;

std::string bytes(std::initializer_list<int> values) { return {values.begin(), values.end()}; }

/// Big-endian, of 16 bits each.
std::string words(std::initializer_list<int> values) {
  std::string result;
  for (const int value : values) result += bytes({value >> 8, value & 0xFF});
  return result;
}

/// The tables `kept` of the font at `path`, and `added`.
Typeface rebuild(const std::string& path, std::initializer_list<const char*> kept,
                 const Tables& added) {
  using Blob = detail::HarfBuzzPtr<hb_blob_t>;
  using Face = std::unique_ptr<hb_face_t, decltype(&hb_face_destroy)>;
  const Blob file(hb_blob_create_from_file(path.c_str()));
  const Face original(hb_face_create(file.get(), 0), hb_face_destroy);
  const Face builder(hb_face_builder_create(), hb_face_destroy);
  const auto copy = [&](const char* name) {
    const hb_tag_t tag = hb_tag_from_string(name, -1);
    const Blob table(hb_face_reference_table(original.get(), tag));
    hb_face_builder_add_table(builder.get(), tag, table.get());
  };
  for (const char* name : {"cmap", "head", "hhea", "hmtx", "maxp", "name", "post"}) copy(name);
  for (const char* name : kept) copy(name);
  for (const auto& [name, data] : added) {
    const Blob table(hb_blob_create(data.data(), static_cast<unsigned>(data.size()),
                                    HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    hb_face_builder_add_table(builder.get(), hb_tag_from_string(name.c_str(), -1), table.get());
  }
  const Blob built(hb_face_reference_blob(builder.get()));
  unsigned size = 0;
  const auto* data = reinterpret_cast<const std::uint8_t*>(hb_blob_get_data(built.get(), &size));
  Result<Typeface> face = Typeface::from_bytes({data, size});
  if (!face) FAIL(face.error().message);
  return *face;
}

/// Strikes of 8 and 16 px, in which the letter is 2 by 2 pixels of `depth` bits. At 8 px its top
/// row is set, and at 16 px its top left pixel.
Tables strikes(int depth) {
  const int left = 0xFF << (8 - depth) & 0xFF;
  const std::string metrics = bytes({2, 2, 0, 2, 3});
  const std::array<std::string, 2> images =
      depth == 8 ? std::array{bytes({255, 255, 0, 0}), bytes({255, 0, 0, 0})}
                 : std::array{bytes({left | left >> depth, 0}), bytes({left, 0})};
  std::string sizes = words({2, 0, 0, 2});
  std::string indices;
  std::string data = words({2, 0});
  for (int i = 0; i < 2; ++i) {
    const int pixels = 8 << i;
    const std::string line = bytes({pixels, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0});
    const std::string glyph = metrics + images[static_cast<std::size_t>(i)];
    sizes.append(words({0, 104 + 24 * i, 0, 24, 0, 1, 0, 0})).append(line).append(line);
    sizes.append(words({letter, letter})).append(bytes({pixels, pixels, depth, 1}));
    indices += words({letter, letter, 0, 8, 1, 1, 0, static_cast<int>(data.size()), 0, 0, 0,
                      static_cast<int>(glyph.size())});
    data += glyph;
  }
  return {{"EBLC", sizes + indices}, {"EBDT", data}};
}

/// A paint that has one child, which follows its other `fields`.
std::string above(int format, const std::string& fields, const std::string& child) {
  return bytes({format, 0, 0, 4 + static_cast<int>(fields.size())}) + fields + child;
}

std::string solid(int color) { return bytes({2}) + words({color, 0x4000}); }
/// Fills the letter I, which is a rectangle from 201 to 403 of the em's 2,048 units, and 1,493
/// high.
std::string in_bar(const std::string& paint) { return above(10, words({letter + 8}), paint); }

/// A COLR version 1 font whose letter is this paint, in a palette of red and blue.
Tables painted(const std::string& paint, const std::string& layer_list = "") {
  const int layers_at = layer_list.empty() ? 0 : 44 + static_cast<int>(paint.size());
  return {{"COLR", words({1, 0, 0, 0, 0, 0, 0, 0, 34, 0, layers_at, 0, 0, 0, 0, 0, 0}) +
                       words({0, 1, letter, 0, 10}) + paint + layer_list + std::string(8, 0)},
          {"CPAL", words({0, 2, 1, 2, 0, 14, 0}) + bytes({0, 0, 255, 255, 255, 0, 0, 255})}};
}

/// Of the letter, or none if it is not drawn.
Texels texels(const Typeface& face, float pixels) {
  TextEngine engine;
  Textures textures;
  const TextLine& line = engine.shape("A", {engine.add_font(face), pixels});
  textures.update(engine);
  return line.glyphs.empty() ? Texels() : textures.pixels(line.glyphs[0]);
}

}  // namespace

TEST_CASE("a font of bitmaps alone is drawn from its nearest strike, at the size asked for") {
  const auto path = system_file("DejaVuSans.ttf");
  if (!path) return;
  const int depth = GENERATE(1, 2, 4, 8);
  CAPTURE(depth);
  const Typeface face = rebuild(*path, {}, strikes(depth));
  CHECK(texels(face, 8) == Texels{255, 255, 0, 0});
  CHECK(texels(face, 16) == Texels{255, 0, 0, 0});
  CHECK(texels(face, 4) == Texels{128});
  CHECK(texels(face, 32) == Texels{255, 255, 0, 0, 255, 255, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0});
}

TEST_CASE("a font of layers is drawn in colour, and still shows if it has SVG too") {
  const auto path = system_file("DejaVuSans.ttf");
  if (!path) return;
  Tables tables{{"COLR", words({0, 1, 0, 14, 0, 20, 1, letter, 0, 1, letter, 0})},
                {"CPAL", words({0, 1, 1, 1, 0, 14, 0}) + bytes({30, 20, 10, 255})}};
  const Texels layers = texels(rebuild(*path, {"glyf", "loca"}, tables), 64);
  CHECK_FALSE(std::ranges::search(layers, Texels{10, 20, 30, 255}).empty());

  tables["SVG "] = words({0, 0, 10, 0, 0, 1, letter, letter, 0, 14, 0, 6}) + "<svg/>";
  CHECK(std::ranges::count(texels(rebuild(*path, {"glyf", "loca"}, tables), 64), 255) > 100);
}

TEST_CASE("a COLR version 1 glyph is drawn with its gradients, transforms, layers and blends") {
  const auto path = system_file("DejaVuSans.ttf");
  if (!path) return;
  const std::string red_to_blue = bytes({0}) + words({2, 0, 0, 0x4000, 0x4000, 1, 0x4000});
  const std::string red_bar = in_bar(solid(0));
  const auto combined = [&](int mode) {
    return bytes({32, 0, 0, 8, mode, 0, 0, 13}) + solid(1) + red_bar;
  };
  const std::string two_layers = words({0, 2, 0, 12, 0, 23}) + red_bar + in_bar(solid(1));
  struct Case {
    const char* name;
    Tables tables;
    /// At 256 pixels, where the bar is from 25.1 to 50.4, and 186.6 high.
    PixelRect bounds;
    Texels middle;
  };
  const PixelRect bar{25, -187, 26, 187};
  for (const Case& given : {
           Case{"solid", painted(red_bar), bar, {255, 0, 0, 255}},
           // The middle pixel's centre is at 308, 748.
           Case{"linear",
                painted(in_bar(above(4, words({0, 0, 0, 2992, 100, 0}), red_to_blue))),
                bar,
                {191, 0, 64, 255}},
           Case{"radial",
                painted(in_bar(above(6, words({8, 348, 0, 8, 348, 625}), red_to_blue))),
                bar,
                {51, 0, 204, 255}},
           Case{"sweep",
                painted(in_bar(above(8, words({308, 0, -0x4000, 0x4000}), red_to_blue))),
                bar,
                {191, 0, 64, 255}},
           Case{"moved",
                painted(above(14, words({800, 80}), red_bar)),
                {125, -197, 26, 187},
                {255, 0, 0, 255}},
           Case{"turned",
                painted(above(24, words({-0x2000}), red_bar)),
                {0, 25, 187, 26},
                {255, 0, 0, 255}},
           Case{"halved",
                painted(above(20, words({0x2000}), red_bar)),
                {12, -94, 14, 94},
                {255, 0, 0, 255}},
           Case{"layers", painted(bytes({1, 2, 0, 0, 0, 0}), two_layers), bar, {0, 0, 255, 255}},
           Case{"source in", painted(combined(5)), bar, {0, 0, 255, 255}},
           Case{"screen", painted(in_bar(combined(13))), bar, {255, 0, 255, 255}},
       }) {
    CAPTURE(given.name);
    const Typeface face = rebuild(*path, {"glyf", "loca"}, given.tables);
    detail::Rasterizer rasterizer;
    const detail::GlyphImage& image =
        rasterizer.draw(detail::Font::of(face), detail::GlyphId{letter}, 256, 0);
    REQUIRE(image.colored);
    REQUIRE(image.bounds == given.bounds);
    const auto middle = image.pixels.begin() +
                        4 * (given.bounds.height / 2 * given.bounds.width + given.bounds.width / 2);
    CHECK(Texels(middle, middle + 4) == given.middle);
  }
  // A glyph that is made of itself.
  CHECK(
      texels(rebuild(*path, {"glyf", "loca"}, painted(bytes({11}) + words({letter}))), 16).empty());
}

TEST_CASE("a glyph that is only SVG is left to another font") {
  const auto path = system_file("DejaVuSans.ttf");
  if (!path) return;
  // The space stands in for an emoji with no outline.
  const Tables svg{{"SVG ", words({0, 0, 10, 0, 0, 1, 3, letter, 0, 14, 0, 6}) + "<svg/>"}};
  const Typeface face = rebuild(*path, {"glyf", "loca"}, svg);
  CHECK_FALSE(face.covers(U' '));
  CHECK(face.covers(U'A'));
}

TEST_CASE("a font is read only from a regular file") {
  const std::string device = on_windows ? "NUL" : "/dev/null";
  const Result<Typeface> face = Typeface::from_file(device);
  REQUIRE_FALSE(face);
  CHECK(face.error().message == device + ": not a regular file");
}
