// Other scripts and fonts, carets, wrapping and the ellipsis.

#include <fstream>
#include <iterator>
#include <random>

#include "support.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::test;

namespace {

/// Every character of this is 6 pixels wide.
constexpr SizedFont mono{FontId::Mono, 10};
constexpr std::string_view family = "👨\u200D👩\u200D👧";

struct SystemFonts : FontLookup {
  std::optional<Typeface> find(FontRequest request) override {
    ++requests;
    return request.emoji ? emoji : text;
  }

  std::optional<Typeface> text;
  std::optional<Typeface> emoji;
  int requests = 0;
};

/// DejaVu Sans and Noto Color Emoji, or null after reporting a skip.
std::shared_ptr<SystemFonts> system_fonts() {
  const auto text = system_file("DejaVuSans.ttf");
  const auto emoji = system_file("NotoColorEmoji.ttf");
  if (!text || !emoji) return nullptr;
  auto fonts = std::make_shared<SystemFonts>();
  fonts->text = Typeface::from_file(*text).value();
  fonts->emoji = Typeface::from_file(*emoji).value();
  return fonts;
}

std::vector<CaretStop> stops_of(TextEngine& engine, std::string_view text, SizedFont font = {}) {
  std::vector<CaretStop> stops;
  engine.caret_stops(text, font, stops);
  return stops;
}

/// The text's graphemes from left to right. They must tile the line.
std::string as_seen(TextEngine& engine, std::string_view text) {
  std::vector<GraphemeBox> boxes;
  engine.grapheme_boxes(text, {}, boxes);
  std::ranges::sort(boxes, {}, [](const auto& box) { return std::pair(box.left, box.right); });
  std::string result;
  float edge = 0;
  for (const GraphemeBox& box : boxes) {
    REQUIRE(box.left == edge);
    edge = box.right;
    result += box.range.of(text);
  }
  REQUIRE(edge == engine.shape(text, {}).width);
  return result;
}

std::string wrapped(std::string_view text, float columns) {
  TextEngine engine;
  std::string result;
  for (const TextRange line : engine.wrap(text, mono, columns * 6)) {
    result.append(line.of(text)).append("|");
  }
  return result;
}

std::string random_text(std::mt19937& random) {
  const std::array<std::string_view, 16> parts = {
      " ",    " ", "AV",   "To",   "well-known", "12.5", "e\u0301", "مرحبا",
      "שלום", "(", "\xFF", family, "\u200F",     "\t",   "office",  "\xE2\x82"};
  std::string text;
  for (auto n = random() % 14; n > 0; --n) text += parts[random() % parts.size()];
  return text;
}

}  // namespace

TEST_CASE("the caret stops between graphemes, never inside one") {
  TextEngine engine;
  const auto stops = stops_of(engine, "ae\u0301b", mono);
  REQUIRE(stops.size() == 4);
  const std::array<std::uint32_t, 4> offsets = {0, 1, 4, 5};
  for (std::size_t i = 0; i < stops.size(); ++i) {
    CHECK(stops[i].offset == offsets[i]);
    CHECK(stops[i].x == 6 * float(i));
  }
  CHECK(stops_of(engine, "").size() == 1);
  CHECK(stops_of(engine, "-12.5°").back().x == engine.shape("-12.5°", {}).width);
}

TEST_CASE("the caret divides a ligature evenly, in either direction") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine;
  const SizedFont font{engine.add_font(*fonts->text), 20};
  const TextLine& latin = engine.shape("ffi", font);
  REQUIRE(latin.glyphs.size() == 1);
  auto stops = stops_of(engine, "ffi", font);
  REQUIRE(stops.size() == 4);
  CHECK(stops[1].x == Approx(latin.width / 3));
  CHECK(stops[2].x == Approx(latin.width * 2 / 3));

  const TextLine& lam_alef = engine.shape("\u0644\u0627", font);
  REQUIRE(lam_alef.glyphs.size() == 1);
  stops = stops_of(engine, "\u0644\u0627", font);
  REQUIRE(stops.size() == 3);
  CHECK(stops[0].x == lam_alef.width);
  CHECK(stops[1].x == Approx(lam_alef.width / 2));
  CHECK(stops[2].x == 0);
}

TEST_CASE("Arabic, Latin and digits stand in the right order, with letters joined") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine(fonts);
  Textures textures;
  CHECK(as_seen(engine, "ab \u0628\u062A 12 \u062C\u062F cd") ==
        "ab \u062F\u062C 12 \u062A\u0628 cd");
  CHECK(as_seen(engine, "\u05D0\u05D1 cd!") == "!cd \u05D1\u05D0");
  // Unicode has characters for the initial, medial and final forms of this letter.
  CHECK(picture(engine, textures, "\u0628\u0628\u0628") ==
        picture(engine, textures, "\uFE91\uFE92\uFE90"));
  // A bracket is mirrored in right-to-left text.
  const GlyphQuad bracket = engine.shape("\u05D0(", {}).glyphs[0];
  CHECK(bracket.u() == engine.shape(")", {}).glyphs[0].u());
}

TEST_CASE("an emoji is one grapheme and one glyph, in colour") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine(fonts);
  Textures textures;
  for (const std::string_view emoji : std::initializer_list<std::string_view>{
           family, "🇳🇴", "👍🏽", "1\uFE0F\u20E3", "\u2764\uFE0F"}) {
    CAPTURE(emoji);
    const TextLine& line = engine.shape(emoji, {});
    REQUIRE(line.glyphs.size() == 1);
    CHECK(line.glyphs[0].colored());
    CHECK(std::abs(line.ink.height - line.metrics.line_height) <= 1);
    CHECK(stops_of(engine, emoji).size() == 2);
    CHECK(previous_grapheme(emoji, emoji.size()) == 0);
  }
  CHECK_FALSE(engine.shape("\u2764\uFE0E", {}).glyphs[0].colored());

  const GlyphQuad circle = engine.shape("🔴", {.pixels = 24}).glyphs[0];
  textures.update(engine);
  const auto texels = textures.pixels(circle);
  CHECK(texels[3] == 0);
  // With straight alpha, the soft edge is as red as the middle.
  int soft = 0;
  for (std::size_t i = 0; i < texels.size(); i += 4) {
    if (texels[i + 3] < 30 || texels[i + 3] > 150) continue;
    ++soft;
    CHECK((texels[i] > 200 && texels[i + 2] < 100));
  }
  CHECK(soft > 0);
}

TEST_CASE("the system is asked only for what no font has, and only once") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine(fonts);
  engine.shape("Grüße, Ελλάδα, Москва \u2500 \ue88a \u200E\xFF", {});
  CHECK(fonts->requests == 0);
  engine.shape("\u05D0\u05D1\u05D2", {});
  CHECK(fonts->requests == 1);
  engine.shape("\u4E2D\u4E2D", {});
  CHECK(engine.shape("\u4E2D", mono).glyphs.size() == 1);
  CHECK(fonts->requests == 2);
}

TEST_CASE("the embedded fonts stand in for each other") {
  TextEngine engine;
  Textures textures;
  const auto image = [&](std::string_view text, FontId face) {
    const GlyphQuad quad = engine.shape(text, {face, 16}).glyphs[0];
    textures.update(engine);
    return textures.pixels(quad);
  };
  CHECK(image("\u253C", FontId::Regular) == image("\u253C", FontId::Mono));
  CHECK(image("\ue145", FontId::Regular) == image("\ue145", FontId::Icons));
  CHECK(image("A", FontId::Regular) != image("A", FontId::Semibold));
}

TEST_CASE("an added font fills the gaps from the next frame on") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine;
  Textures textures;
  CHECK(picture(engine, textures, "\u05D0") == picture(engine, textures, "\u05D1"));
  const FontId added = engine.add_font(*fonts->text);
  engine.begin_frame();
  CHECK(picture(engine, textures, "\u05D0") != picture(engine, textures, "\u05D1"));

  const std::uint64_t generation = engine.atlas_generation();
  CHECK(engine.add_font(*fonts->text) == added);
  engine.begin_frame();
  CHECK(engine.atlas_generation() == generation);
}

TEST_CASE("a font that cannot be used says why") {
  std::ifstream file(ZUI_FONT_REGULAR, std::ios::binary);
  const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(file), {});
  const auto message = [](const Result<Typeface>& result) {
    return result ? "accepted" : result.error().message;
  };
  CHECK(Typeface::from_bytes(bytes).value().covers(U'ß'));
  CHECK(contains(message(Typeface::from_bytes(bytes, 1)), "no face 1"));
  CHECK(contains(message(Typeface::from_bytes({})), "not a TrueType"));
  CHECK(contains(message(Typeface::from_bytes(std::span(bytes).subspan(1))), "not a TrueType"));
  CHECK(contains(message(Typeface::from_bytes(std::span(bytes).first(2000))), "cut short"));
  CHECK(contains(message(Typeface::from_file("absent.ttf")), "absent.ttf: No such file"));
  CHECK(contains(message(Typeface::from_file(".")), "directory"));
}

TEST_CASE("text wraps at spaces and hyphens, and within a word only when it must") {
  CHECK(wrapped("one two three", 7) == "one two|three|");
  CHECK(wrapped("one two three", 6.9F) == "one|two|three|");
  CHECK(wrapped("a well-known   fact", 10) == "a well-|known|fact|");
  CHECK(wrapped("a abcdefghi b", 4) == "a|abcd|efgh|i b|");
  CHECK(wrapped("  abcde", 4) == "  ab|cde|");
  CHECK(wrapped("is it ?", 6) == "is|it ?|");
  CHECK(wrapped("a 10\u00A0m", 5) == "a|10\u00A0m|");
  CHECK(wrapped("e\u0301e\u0301", -1) == "e\u0301|e\u0301|");
}

TEST_CASE("every line end starts a line") {
  CHECK(wrapped("", 5) == "|");
  CHECK(wrapped("a \n\nb\r\nc\rd\u2028e\n", 5) == "a ||b|c|d|e||");
}

TEST_CASE("a paragraph longer than a line may be wraps as a short one does") {
  CHECK(wrapped(repeated("één twee ", 4000), 9) == repeated("één twee|", 3999) + "één twee |");
  CHECK(wrapped(repeated("x", 40000), 100) == repeated(repeated("x", 100) + "|", 400));
}

TEST_CASE("the ellipsis replaces the end or the middle") {
  TextEngine engine;
  const auto within = [&](std::string_view text, float columns, Ellipsis where) {
    return engine.shape_within(text, mono, columns * 6, where).text;
  };
  CHECK(within("abcdefgh", 8, Ellipsis::End) == "abcdefgh");
  CHECK(within("abcdefgh", 7, Ellipsis::End) == "abcdef…");
  CHECK(within("abcdefgh", 7, Ellipsis::Middle) == "abc…fgh");
  CHECK(within("abcdefgh", 6, Ellipsis::Middle) == "ab…fgh");
  CHECK(within("abc defgh", 5, Ellipsis::End) == "abc…");
  CHECK(within("e\u0301e\u0301e\u0301", 2, Ellipsis::End) == "e\u0301…");
  CHECK(within("abcdefgh", 0, Ellipsis::Middle) == "…");
  CHECK(within("", -1, Ellipsis::End).empty());
  CHECK(within("ab" + repeated("é", 1 << 19) + "yz", 7, Ellipsis::Middle) == "abé…éyz");
}

TEST_CASE("any text is tiled by its graphemes, and fits when wrapped or shortened") {
  const auto fonts = system_fonts();
  if (!fonts) return;
  TextEngine engine(fonts);
  std::mt19937 random(3);
  for (int round = 0; round < 300; ++round) {
    engine.begin_frame();
    const std::string text = random_text(random);
    const float width = 20 + float(random() % 1000) / 10;
    CAPTURE(text, width);
    REQUIRE(as_seen(engine, text).size() == text.size());
    REQUIRE(engine.wrap(text, {}, engine.shape(text, {}).width).size() == 1);
    REQUIRE(engine.shape_within(text, {}, width, Ellipsis::End).width <= width);
    REQUIRE(engine.shape_within(text, {}, width, Ellipsis::Middle).width <= width);

    std::size_t at = 0;
    for (const TextRange line : engine.wrap(text, {}, width)) {
      REQUIRE(line.begin >= at);
      REQUIRE(text.find_first_not_of(" \t", at) >= line.begin);
      const bool single = next_grapheme(text, line.begin) == line.end;
      REQUIRE((single || engine.shape(line.of(text), {}).width <= width));
      at = line.end;
    }
    REQUIRE(text.find_first_not_of(" \t", at) == std::string::npos);
  }
}
