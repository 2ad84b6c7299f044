// Kinds of font that no package has, made by changing the tables of an ordinary one.

#include <map>

#include <hb.h>

#include "font.hpp"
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

TEST_CASE("a font is read only from a regular file") {
  const std::string device = on_windows ? "NUL" : "/dev/null";
  const Result<Typeface> face = Typeface::from_file(device);
  REQUIRE_FALSE(face);
  CHECK(face.error().message == device + ": not a regular file");
}
