// What is drawn, and what the caches and the atlas promise.

#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <thread>

#include <hb.h>

#include "line_cache.hpp"
#include "support.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

constexpr SizedFont mono{FontId::Mono, 20};
constexpr std::string_view capitals = "ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The width of `text` in 13 px Inter, straight from HarfBuzz.
double reference_width(const std::string& text, std::initializer_list<const char*> features) {
  hb_blob_t* file = hb_blob_create_from_file(ZUI_FONT_REGULAR);
  hb_face_t* face = hb_face_create(file, 0);
  hb_font_t* font = hb_font_create(face);
  hb_buffer_t* buffer = hb_buffer_create();
  hb_buffer_add_utf8(buffer, text.c_str(), -1, 0, -1);
  hb_buffer_guess_segment_properties(buffer);
  std::vector<hb_feature_t> parsed;
  for (const char* feature : features) hb_feature_from_string(feature, -1, &parsed.emplace_back());
  hb_shape(font, buffer, parsed.data(), static_cast<unsigned>(parsed.size()));
  unsigned count = 0;
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, &count);
  double width = 0;
  for (unsigned i = 0; i < count; ++i) width += positions[i].x_advance * 13.0;
  width /= hb_face_get_upem(face);
  hb_buffer_destroy(buffer);
  hb_font_destroy(font);
  hb_face_destroy(face);
  hb_blob_destroy(file);
  return width;
}

std::string random_number(std::mt19937& random) {
  const std::array<std::string_view, 15> parts = {"0", "1", "2", "3", "4", "5", "6", "7",
                                                  "8", "9", ".", "-", "+", "%", "°"};
  std::string text(parts[random() % 10]);
  for (auto n = random() % 11; n > 0; --n) {
    text.insert(random() % 2 == 0 ? 0 : text.size(), parts[random() % parts.size()]);
  }
  return text;
}

/// Asks for more glyphs than the largest atlas holds, and returns how many were drawn.
std::size_t overfill(TextEngine& engine) {
  std::size_t drawn = 0;
  for (const float pixels : {1000.F, 990.F, 980.F}) {
    drawn += engine.shape(capitals, {.pixels = pixels}).glyphs.size();
  }
  return drawn;
}

}  // namespace

TEST_CASE("capitals are centred in the line, with sharp tops and feet, at every scale") {
  const float scale = GENERATE(1.F, 1.25F, 1.5F, 2.F);
  TextEngine engine;
  Textures textures;
  const SizedFont font{.pixels = 13 * scale};
  const TextLine& line = engine.shape("E", font);
  textures.update(engine);
  CHECK(std::abs(static_cast<float>(line.metrics.line_height) - 16 * scale) <= 1);
  CHECK(line.metrics.line_height == engine.metrics(font).line_height);
  CHECK(line.ink.bottom() == line.metrics.baseline);
  CHECK(std::abs(line.ink.y - (line.metrics.line_height - line.ink.bottom())) <= 1);

  const GlyphQuad quad = line.glyphs[0];
  const auto texels = textures.pixels(quad);
  const std::size_t middle = quad.width / 2;
  CHECK(texels[middle] > 230);
  CHECK(texels[texels.size() - quad.width + middle] > 230);

  const PixelRect digits = engine.shape("147", font).ink;
  CHECK(digits.y == line.ink.y);
  CHECK(digits.height == line.ink.height);
}

TEST_CASE("letters are spaced evenly, to a fraction of a pixel") {
  const float scale = GENERATE(1.F, 1.25F, 1.5F, 2.F);
  TextEngine engine;
  Textures textures;
  const TextLine& line = engine.shape(repeated("l", 20), {.pixels = 13 * scale});
  textures.update(engine);
  std::vector<double> centres;
  for (const GlyphQuad& quad : line.glyphs) {
    const auto texels = textures.pixels(quad);
    double moment = 0;
    for (std::size_t i = 0; i < texels.size(); ++i) moment += double(i % quad.width) * texels[i];
    centres.push_back(quad.x + moment / std::accumulate(texels.begin(), texels.end(), 0.0));
  }
  REQUIRE(centres.size() == 20);
  for (std::size_t i = 1; i < centres.size(); ++i) {
    CHECK(centres[i] - centres[i - 1] == Approx(line.width / 20).margin(0.3));
  }
}

TEST_CASE("an icon fills a square of its size, and is the same wherever it stands") {
  const int size = GENERATE(16, 20, 24, 32);
  TextEngine engine;
  const TextLine& line = engine.shape("\ue047\ue047", {FontId::Icons, float(size)});  // A square.
  CHECK(line.metrics.line_height == size);
  CHECK(line.width == float(2 * size));
  const GlyphQuad first = line.glyphs[0];
  CHECK(2 * first.x + first.width == size);
  CHECK(2 * first.y + first.height == size);
  CHECK(line.glyphs[1].x == first.x + size);
  CHECK(line.glyphs[1].u() == first.u());
}

TEST_CASE("digits are tabular everywhere, while prose keeps its hyphens and kerning") {
  TextEngine engine;
  CHECK(engine.shape("1111", {}).width == engine.shape("8047", {}).width);
  CHECK(engine.shape("X -1.11 m", {}).width == engine.shape("X -7.40 m", {}).width);
  const std::string prose = "To a well-known AVA. Yes -> no";
  CHECK(engine.shape(prose, {}).width == Approx(reference_width(prose, {"-calt"})).margin(0.001));
  CHECK(engine.shape("a->b!=c", mono).glyphs.size() == 7);
}

TEST_CASE("a number from the table is what the shaper would make of it") {
  TextEngine engine;
  Textures textures;
  std::mt19937 random(1);
  for (int i = 0; i < 60; ++i) {
    const std::string number = random_number(random);
    CAPTURE(number);
    const TextLine& line = engine.shape(number, {});
    CHECK(line.text == number);
    CHECK(line.width == Approx(reference_width(number, {"tnum", "-kern", "-calt"})).margin(0.001));
    // This one is too long for the table.
    const TextLine& longer = engine.shape(number + repeated("0", 24), {});
    textures.update(engine);
    CHECK(textures.picture(line) ==
          textures.picture({.glyphs = longer.glyphs.first(longer.glyphs.size() - 24)}));
    for (const GlyphQuad& quad : line.glyphs) {
      const PixelRect box{quad.x, quad.y, quad.width, quad.height};
      CHECK(line.ink.intersect(box) == box);
    }
  }
}

TEST_CASE("a steady frame allocates nothing, though every number in it is new") {
  TextEngine engine;
  std::mt19937 random(2);
  std::vector<std::string> numbers(3000);
  for (std::string& number : numbers) number = random_number(random);
  const auto labels = [&] {
    engine.begin_frame();
    engine.shape("Position", {});
    engine.shape_within("A label that is longer than a key can hold", {}, 90);
    engine.wrap("A few words to wrap", {}, 50);
  };
  labels();
  engine.shape("0", {});
  engine.shape("0", mono);
  const std::size_t before = allocation_count();
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (i % 30 == 0) labels();
    engine.shape(numbers[i], i % 2 == 0 ? SizedFont{} : mono);
  }
  CHECK(allocation_count() - before == 0);
}

TEST_CASE("texts that differ in one byte, in length or in font are never confused") {
  TextEngine engine;
  std::vector<std::pair<std::string, const TextLine*>> lines;
  for (std::size_t size = 0; size < 50; ++size) {
    for (std::size_t changed = 0; changed <= size; ++changed) {
      std::string text(size, 'a');
      if (changed < size) text[changed] = '\0';
      lines.emplace_back(text, &engine.shape(text, {}));
    }
  }
  // By now the table and the arena have grown many times under the first lines.
  CHECK(std::ranges::all_of(lines, [&](const auto& line) {
    return line.second->text == line.first && &engine.shape(line.first, {}) == line.second;
  }));
  CHECK(engine.shape("aa", mono).width == 24);  // Each is 0.6 em.
  CHECK(engine.shape("aa", {FontId::Mono, 10}).width == 12);
}

TEST_CASE("the cache forgets old lines once it is full, and keeps those in use") {
  detail::LineCache cache;
  const auto find = [&](std::string_view text) {
    return cache.find(detail::LineCache::key_of(text, {}), text);
  };
  const std::array<GlyphQuad, 1> glyphs = {{{1, 2, 3, 4, GlyphQuad::pack(5, 6, false)}}};
  const auto insert = [&](std::string_view text) {
    cache.insert(detail::LineCache::key_of(text, {}), {.glyphs = glyphs, .text = text});
  };
  insert("In use");
  insert("Seen once");
  for (int frame = 0; frame < 60; ++frame) {
    cache.begin_frame();
    insert(std::to_string(frame) + std::string(100000, ' '));
    REQUIRE(find("In use") != nullptr);
    if (frame == 20) CHECK(find("Seen once") != nullptr);
  }
  CHECK(find("Seen once") == nullptr);
  CHECK(find("In use")->text == "In use");
  CHECK(find("In use")->glyphs[0].v() == 6);
}

TEST_CASE("the atlas grows without moving a glyph, and reports only what changed") {
  TextEngine engine;
  Textures textures;
  const TextLine& first = engine.shape("First", {});
  textures.update(engine);
  const auto expected = textures.picture(first);
  const PixelVec first_size = textures.size();
  CHECK(engine.take_atlas_changes().empty());

  engine.shape("Q", {});
  CHECK(engine.take_atlas_changes()[0].region.width < 16);

  engine.shape(capitals, {.pixels = 200});
  textures.update(engine);
  CHECK(textures.size().x > first_size.x);
  CHECK(textures.picture(first) == expected);
  CHECK(engine.atlas_generation() == 0);
}

TEST_CASE("endless zooming keeps the atlas small and every frame complete") {
  TextEngine engine;
  Textures textures;
  const auto label = picture(engine, textures, "Label");
  const auto number = picture(engine, textures, "1.5");
  for (int frame = 0; frame < 100; ++frame) {
    engine.begin_frame();
    const std::uint64_t generation = engine.atlas_generation();
    REQUIRE(engine.shape(capitals, {.pixels = 60 + float(frame)}).glyphs.size() == 26);
    REQUIRE(picture(engine, textures, "Label") == label);
    REQUIRE(picture(engine, textures, "1.5") == number);
    REQUIRE(textures.size().x <= 2048);
    REQUIRE(engine.atlas_generation() == generation);
  }
  // A frame adds under 400,000 texels, and nothing is evicted below two million.
  CHECK(engine.atlas_generation() > 0);
  CHECK(engine.atlas_generation() <= 100 / 5);
}

TEST_CASE("a frame that wants more than fits loses glyphs, settles, and recovers") {
  TextEngine engine;
  engine.shape("Earlier", {});
  engine.begin_frame();
  overfill(engine);
  CHECK(engine.needs_another_frame());
  for (int frame = 0; frame < 3; ++frame) {
    engine.begin_frame();
    const std::size_t drawn = overfill(engine);
    CHECK((drawn > 26 && drawn < 3 * 26));
    CHECK_FALSE(engine.needs_another_frame());
    CHECK(engine.atlas_generation() == 1);
  }
  CHECK(engine.take_atlas_changes()[0].size == PixelVec{4096, 4096});

  engine.begin_frame();
  CHECK(engine.shape(capitals, {.pixels = 980}).glyphs.size() < 26);
  CHECK(engine.needs_another_frame());
  engine.begin_frame();
  CHECK(engine.shape(capitals, {.pixels = 980}).glyphs.size() == 26);
}

TEST_CASE("bad bytes and control characters show as U+FFFD, and line ends as spaces") {
  using namespace std::string_view_literals;
  TextEngine engine;
  Textures textures;
  const auto replaced = picture(engine, textures, "x\uFFFDy");
  CHECK(replaced != picture(engine, textures, "x\U000F0000y"));  // The box of a missing glyph.
  for (const auto text : {"x\xFFy"sv, "x\0y"sv, "x\x1By"sv, "x\xE2\x82y"sv, "x\u0080y"sv}) {
    CHECK(picture(engine, textures, text) == replaced);
    CHECK(engine.shape(text, {}).text == text);
  }
  CHECK(picture(engine, textures, "1\xC2") == picture(engine, textures, "1\uFFFD"));
  CHECK(picture(engine, textures,
                "\xB0\xB0"
                "1") == picture(engine, textures, "\uFFFD\uFFFD1"));
  CHECK(picture(engine, textures, "x\r\ny") == picture(engine, textures, "x  y"));
  CHECK(engine.shape("x\ty", mono).width == 6 * 12);
  CHECK(engine.shape("%s{}##", {}).glyphs.size() == 6);
  CHECK(engine.shape("", {}).glyphs.empty());
}

TEST_CASE("a megabyte on one line is cut at the stated limits") {
  TextEngine engine;
  const std::string text = repeated("W", 1 << 20);
  const TextLine& line = engine.shape(text, mono);
  CHECK(line.text.size() == text.size());
  CHECK(line.width == 12 * max_line_bytes);
  CHECK(line.glyphs.size() == max_line_pixels / 12);
  CHECK(std::ranges::is_sorted(line.glyphs, {}, &GlyphQuad::x));
  CHECK(line.ink.right() <= max_line_pixels);

  std::vector<CaretStop> stops;
  engine.caret_stops(text, mono, stops);
  CHECK(stops.back().offset == text.size());
  CHECK(engine.shape("e" + repeated("\u0301", 1 << 19), {}).glyphs.size() <= 32);
}

TEST_CASE("sizes that make no sense are clamped") {
  TextEngine engine;
  constexpr float infinity = std::numeric_limits<float>::infinity();
  for (const char* text : {"a", "1"}) {
    for (const float pixels : {0.F, -5.F, -infinity, std::nanf("")}) {
      CHECK(engine.shape(text, {FontId::Mono, pixels}).width == Approx(0.6).margin(0.001));
    }
    CHECK(engine.shape(text, {FontId::Mono, infinity}).width == Approx(0.6 * max_font_pixels));
  }
}

TEST_CASE("engines on two threads draw the same") {
  const auto draw = [](std::vector<int>& result) {
    TextEngine engine;
    Textures textures;
    result = picture(engine, textures, "Größe 12.5 שלום \ue88a", {FontId::Semibold, 13});
  };
  std::vector<int> one;
  std::vector<int> other;
  {
    const std::jthread thread(draw, std::ref(one));
    draw(other);
  }
  CHECK_FALSE(one.empty());
  CHECK(one == other);
}
