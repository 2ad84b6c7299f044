// Lines that are put together from tables, against HarfBuzz called directly.

#include <fstream>
#include <iterator>
#include <random>
#include <thread>

#include <hb.h>

#include "digits.hpp"
#include "fitter.hpp"
#include "glyph_table.hpp"
#include "line_writer.hpp"
#include "number_table.hpp"
#include "shaper.hpp"
#include "support.hpp"
#include "support/allocations.hpp"
#include "support/catch.hpp"

using namespace zui;
using namespace zui::detail;
using namespace zui::test;

namespace {

const std::array<std::u32string_view, 23> usual_labels = {U"HP 4211",
                                                          U"87 ms left",
                                                          U"AVATAR To Wave",
                                                          U"[12:05:59] warn",
                                                          U"a -> b != c",
                                                          U"-12.5°",
                                                          U"X -1.50 m",
                                                          U"250 µs",
                                                          U"1920×1080",
                                                          U"Größe, déjà vu",
                                                          U"0xDEADBEEF",
                                                          U"/usr/lib/a.so",
                                                          U"(+3.2%)",
                                                          U"1,024 KiB",
                                                          U"“Save as…”",
                                                          U"v1.2.3 - 4-5.",
                                                          U"...",
                                                          U"Łódź — 5 €",
                                                          U"C:\\Users",
                                                          U" ",
                                                          U"(Осталось 87 мс)",
                                                          U"Δt 250 μs",
                                                          U"HP: Ёж -3.5, ок."};

std::string utf8(std::u32string_view text) {
  std::string bytes;
  for (const char32_t code : text) bytes += to_utf8(code);
  return bytes;
}

/// Mixes single characters with what fonts tend to have rules for.
std::u32string random_text(std::mt19937& random, const Font& font) {
  static const std::array<std::u32string_view, 24> parts = {
      U"ffi", U"fl",  U"fi",    U"->", U"<=>", U"!==", U"www", U"2x3",
      U"1:2", U"A-B", U"(A)",   U"/*", U"...", U"::",  U" -",  U"1/2",
      U"A`",  U"l·l", U"ГА. Т", U" ",  U".",   U"1",   U"+",   U"AV"};
  std::u32string text;
  const auto style = random() % 8;
  for (auto n = 1 + random() % 8; n > 0; --n) {
    switch (style == 0 ? 0 : random() % 6) {
      case 0: text += number_characters[random() % number_characters.size()]; break;
      case 1: text += parts[random() % parts.size()]; break;
      case 2: text += character_in(random() % slot_count, Script(random() % script_count)); break;
      default: text += static_cast<char32_t>(' ' + random() % 95);
    }
  }
  std::erase_if(text, [&](char32_t code) { return code == 0 || !font.covers(code); });
  return text;
}

/// The manual's rule: digits are tabular, with the sign and the point of their number.
std::vector<bool> tabular_characters(std::u32string_view text) {
  const std::u32string padded = U" " + std::u32string(text) + U" ";
  const bool bare = text.find_first_not_of(U"0123456789.-+%°") == std::string::npos &&
                    text.find_first_of(U"0123456789") != std::string::npos;
  std::vector<bool> result;
  for (std::size_t i = 1; i <= text.size(); ++i) {
    const bool point = padded[i] == '.' && is_digit(padded[i - 1]);
    const bool sign = (padded[i] == '-' || padded[i] == '+') && padded[i - 1] == ' ';
    result.push_back(bare || is_digit(padded[i]) || ((point || sign) && is_digit(padded[i + 1])));
  }
  return result;
}

/// Symbols take the script of the letter before them, or else of the first. Numbers are Latin.
std::vector<hb_script_t> scripts_of(std::u32string_view text, const std::vector<bool>& tabular) {
  const auto own = [](char32_t code) {
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), code);
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_INVALID : script;
  };
  const auto first = std::ranges::find_if(text, own);
  hb_script_t current = first == text.end() ? HB_SCRIPT_LATIN : own(*first);
  std::vector<hb_script_t> scripts;
  for (const char32_t code : text) {
    if (own(code) != HB_SCRIPT_INVALID) current = own(code);
    scripts.push_back(tabular[scripts.size()] ? HB_SCRIPT_LATIN : current);
  }
  return scripts;
}

struct Reference {
  std::vector<PlacedGlyph> glyphs;
  /// The first character of each cluster, and its left edge.
  std::vector<std::pair<std::size_t, float>> clusters;
  Fixed width = 0;
};

Reference harfbuzz_line(const Font& font, float pixels, std::u32string_view text) {
  Reference line;
  const std::vector<bool> tabular = tabular_characters(text);
  const std::vector<hb_script_t> scripts = scripts_of(text, tabular);
  for (std::size_t begin = 0, end = 0; begin < text.size(); begin = end) {
    while (end < text.size() && tabular[end] == tabular[begin] && scripts[end] == scripts[begin]) {
      ++end;
    }
    const HarfBuzzPtr<hb_buffer_t> buffer(hb_buffer_create());
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(text.data()),
                        int(text.size()), unsigned(begin), int(end - begin));
    hb_buffer_set_direction(buffer.get(), HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer.get(), scripts[begin]);
    std::vector<hb_feature_t> features;
    const auto set = [&](const char* name) {
      hb_feature_from_string(name, -1, &features.emplace_back());
    };
    if (tabular[begin] || font.kind() != Font::Kind::Foreign) set("-calt");
    if (tabular[begin]) std::ranges::for_each(std::array{"-kern", "tnum"}, set);
    hb_shape(font.harfbuzz(), buffer.get(), features.data(), unsigned(features.size()));
    unsigned count = 0;
    const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (unsigned i = 0; i < count; ++i) {
      if (i == 0 || infos[i].cluster != infos[i - 1].cluster) {
        line.clusters.emplace_back(infos[i].cluster, to_pixels(line.width));
      }
      line.glyphs.push_back({&font, GlyphId{infos[i].codepoint},
                             line.width + font.scaled(places[i].x_offset, pixels),
                             -font.scaled(places[i].y_offset, pixels)});
      line.width += font.scaled(places[i].x_advance, pixels);
    }
  }
  return line;
}

auto fields(const GlyphQuad& q) { return std::tuple(q.x, q.y, q.width, q.height, q.texel); }

/// Every way of laying out text in one sized font.
class Checker {
 public:
  Checker(FontSet& fonts, SizedFont font) : sized_(font), font_(fonts[font.face]), shaper_(fonts) {}

  /// Returns whether a table took the text.
  bool check(std::u32string_view characters) {
    const std::string text = utf8(characters);
    CAPTURE(text, sized_.pixels);
    const Reference expected = harfbuzz_line(font_, sized_.pixels, characters);
    const Layout& layout = shaper_.lay_out(text, sized_);
    const auto place = [](const PlacedGlyph& g) { return std::tuple(g.glyph, g.x, g.y); };
    REQUIRE(layout.width == expected.width);
    REQUIRE(std::ranges::equal(layout.glyphs, expected.glyphs, {}, place, place));
    REQUIRE(std::ranges::all_of(expected.clusters, [&](const auto& cluster) {
      return layout.boxes.at(cluster.first).left == cluster.second;
    }));
    arena_.reset();
    const bool as_number = NumberTable::may_take(text) && check(numbers_, text, expected);
    return check(table_, text, expected) || as_number;
  }

 private:
  template <class Table>
  bool check(Table& table, std::string_view text, const Reference& expected) {
    const Fixed width = table.width_of(text);
    const TextLine* line = table.lay_out(text, arena_);
    REQUIRE((width >= 0) == (line != nullptr));
    if (line == nullptr) return false;
    std::vector<GlyphQuad> quads;
    PixelRect ink{};
    for (const PlacedGlyph& glyph : expected.glyphs) {
      const Subpixel place(glyph.x);
      GlyphQuad quad = cache_.get(font_, glyph.glyph, sized_.pixels, place.phase());
      if (quad.width == 0) continue;
      quad.x = std::int16_t(quad.x + place.pixel());
      quad.y = std::int16_t(quad.y + line->metrics.baseline + std::lround(to_pixels(glyph.y)));
      quads.push_back(quad);
      ink = enclose(ink, {quad.x, quad.y, quad.width, quad.height});
    }
    REQUIRE(width == expected.width);
    REQUIRE(line->width == to_pixels(width));
    REQUIRE(std::ranges::equal(line->glyphs, quads, {}, fields, fields));
    REQUIRE(line->ink == ink);
    REQUIRE(line->text == text);
    return true;
  }

  SizedFont sized_;
  const Font& font_;
  Shaper shaper_;
  GlyphCache cache_;
  LineArena arena_;
  NumberTable numbers_{font_, sized_.pixels, cache_};
  GlyphTable table_{font_, sized_.pixels, cache_};
};

/// Returns how many of `count` texts a table took.
int check_random_texts(FontSet& fonts, SizedFont font, int count) {
  Checker checker(fonts, font);
  std::mt19937 random(std::uint32_t(font.pixels * 100));
  int taken = 0;
  while (count-- > 0) taken += checker.check(random_text(random, fonts[font.face])) ? 1 : 0;
  return taken;
}

std::vector<std::uint8_t> bytes_of(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

}  // namespace

TEST_CASE("usual labels in the embedded fonts come from the tables, as HarfBuzz shapes them") {
  FontSet fonts(nullptr);
  const FontId face = GENERATE(FontId::Regular, FontId::Semibold, FontId::Mono);
  for (const float pixels : {1.0001F, 13.F, 16.25F, 13 * 1.1F, 61.F, GlyphTable::max_pixels}) {
    Checker checker(fonts, {face, pixels});
    for (const auto label : usual_labels) {
      CAPTURE(utf8(label));
      CHECK(checker.check(label));
    }
  }
}

TEST_CASE("random text in the embedded fonts is what HarfBuzz makes of it") {
  FontSet fonts(nullptr);
  const FontId face = GENERATE(FontId::Regular, FontId::Semibold, FontId::Mono);
  CHECK(check_random_texts(fonts, {face, 13}, 1000) > 850);
  CHECK(check_random_texts(fonts, {face, 13 * 1.35F}, 300) > 250);
}

TEST_CASE("random text in fonts with ligatures and contextual forms is what HarfBuzz makes of it") {
  // As added fonts, Inter and JetBrains Mono keep their contextual forms.
  const std::string name =
      GENERATE("DejaVuSans.ttf", "DejaVuSerif.ttf", "DejaVuSansMono.ttf", "NotoSans-Regular.ttf",
               "NotoSerif-Italic.ttf", "wqy-microhei.ttc", "Inter", "JetBrains Mono");
  CAPTURE(name);
  FontSet fonts(nullptr);
  FontId face{};
  if (name.find('.') == std::string::npos) {
    const Font& embedded = Font::embedded(name == "Inter" ? FontId::Regular : FontId::Mono);
    face = fonts.add(Typeface::from_bytes(embedded.file()).value());
  } else if (const auto path = system_file(name)) {
    face = fonts.add(Typeface::from_file(*path).value());
  } else {
    return;
  }
  const int taken = check_random_texts(fonts, {face, 14.5F}, 1000);
  CHECK(taken > 400);
  Checker checker(fonts, {face, 13});
  CHECK(checker.check(U"87 ms left"));
  CHECK(checker.check(U"-12.5"));
}

TEST_CASE("a text is laid out, wrapped and cut alike after one with other digits") {
  static const std::array<std::string_view, 20> parts = {
      "Tốc độ ", "速度", "● ", "\t", "שלום ", "عدد",  "file ", "e\u0301", "\u0301", "\u202E",
      "µm² ",    "-",    ".",  " ",  "%",     "AV x", "0",     "00",      "000",    "0.00"};
  FontSet fonts(nullptr);
  std::vector faces{FontId::Regular, FontId::Semibold, FontId::Mono, FontId::Icons};
  TextEngine engine;
  Textures textures;
  std::optional<Typeface> added;
  if (const auto path = system_file("DejaVuSans.ttf")) {
    added = Typeface::from_file(*path).value();
    faces.push_back(fonts.add(*added));
    engine.add_font(*added);
  }
  Shaper shaper(fonts);
  Fitter fitter(shaper);
  CHECK(shaper.has_even_digits({FontId::Regular, 13}));
  std::mt19937 random(8);
  for (int round = 0; round < 400; ++round) {
    std::string text;
    for (auto n = 1 + random() % 9; n > 0; --n) text += parts[random() % parts.size()];
    const SizedFont font{faces[random() % faces.size()], random() % 2 == 0 ? 13 : 16.25F};
    const auto width = static_cast<float>(20 + random() % 60);
    for (int again = 0; again < 5; ++again) {
      for (char& byte : text) byte = is_digit(char32_t(byte)) ? char('0' + random() % 10) : byte;
      CAPTURE(text, font.face, font.pixels, width);
      Shaper new_shaper(fonts);
      Fitter new_fitter(new_shaper);
      // An engine's first sight of a text cannot come from a pattern.
      TextEngine new_engine;
      Textures new_textures;
      if (added) new_engine.add_font(*added);
      new_engine.begin_frame();
      engine.begin_frame();
      const TextExtent extent = engine.measure(text, font);
      REQUIRE(extent.width == new_engine.shape(text, font).width);
      REQUIRE(picture(engine, textures, text, font) ==
              picture(new_engine, new_textures, text, font));
      REQUIRE(
          std::ranges::equal(fitter.wrap(text, font, width), new_fitter.wrap(text, font, width)));
      for (const Ellipsis where : {Ellipsis::End, Ellipsis::Middle}) {
        REQUIRE(fitter.shorten(text, font, width, where) ==
                new_fitter.shorten(text, font, width, where));
      }
    }
  }
}

TEST_CASE("only the ten digits are zeroed, wherever they are in a text of any length") {
  for (int code = 0; code < 256; ++code) {
    for (std::size_t size = 1; size < 20; ++size) {
      std::string text(size, '\xB9');
      text[std::size_t(code) % size] = char(code);
      std::string pattern(size, ' ');
      const bool digit = code >= '0' && code <= '9';
      REQUIRE(zero_digits(text, pattern.data()) == digit);
      if (digit) text[std::size_t(code) % size] = '0';
      REQUIRE(pattern == text);
    }
  }
}

TEST_CASE("a font with damaged rules is still shaped as HarfBuzz shapes it") {
  const auto path = system_file("DejaVuSerif.ttf");
  if (!path) return;
  const std::vector<std::uint8_t> whole = bytes_of(*path);
  const std::string_view tag = GENERATE("GSUB", "GPOS");
  const auto record = std::ranges::search(whole, tag).begin();
  const auto number = [&](int at) {
    return std::size_t(record[at + 1] << 16U | record[at + 2] << 8U | record[at + 3]);
  };
  std::mt19937 random(7);
  for (int round = 0; round < 15; ++round) {
    CAPTURE(tag, round);
    std::vector<std::uint8_t> bytes = whole;
    for (int i = 0; i < 6; ++i) bytes[number(8) + random() % number(12)] = std::uint8_t(random());
    FontSet fonts(nullptr);
    check_random_texts(fonts, {fonts.add(Typeface::from_bytes(bytes).value()), 13}, 30);
  }
}

TEST_CASE("measuring gives the width and metrics of the shaped line") {
  TextEngine engine;
  std::vector<std::string> texts = {"",
                                    "a\tb",
                                    "שלום 12",
                                    "e\u0301",
                                    "1\xC2",
                                    "\ue145",
                                    "Осталось 5 ms",
                                    "x\u00ADy",
                                    repeated("1", 30),
                                    repeated("wide ", 1000),
                                    repeated("i", 20000)};
  for (const auto label : usual_labels) texts.push_back(utf8(label));
  for (const SizedFont font : {SizedFont{},
                               {FontId::Mono, 19.5F},
                               {FontId::Icons, 16},
                               {FontId::Semibold, 300},
                               {FontId::Regular, 0}}) {
    for (const std::string& text : texts) {
      CAPTURE(text.substr(0, 20), font.pixels);
      const TextExtent extent = engine.measure(text, font);
      const TextLine& line = engine.shape(text, font);
      std::vector<CaretStop> stops;
      engine.caret_stops(text, font, stops);
      const float widest = std::ranges::max(stops, {}, &CaretStop::x).x;
      CHECK(extent.width == line.width);
      CHECK((extent.width == widest || text.starts_with("ש")));
      CHECK(extent.metrics.line_height == line.metrics.line_height);
      CHECK(extent.metrics.baseline == line.metrics.baseline);
    }
  }
}

TEST_CASE("ill-formed UTF-8 is never taken for a character of the alphabet") {
  GlyphCache glyphs;
  GlyphTable table(Font::embedded(FontId::Regular), 13, glyphs);
  REQUIRE(table.width_of("a\xE2\x80\xA6") > 0);
  for (const std::string_view text : {"\xC1\xA1", "\xE0\x83\xA9", "a\xE2\x80", "\xC3", "\xA9",
                                      "\xC3(", "\xE2(\xA6", "\xC2\x80", "\x01", "\x7F"}) {
    CHECK(table.width_of(text) < 0);
  }
}

TEST_CASE("measuring a label draws no glyph") {
  TextEngine engine;
  CHECK(engine.measure("Object 12", {FontId::Mono, 10}).width == 9 * 6);
  CHECK(engine.take_atlas_changes().empty());
}

TEST_CASE("a label with a digit draws only its own glyphs at a new size") {
  const auto ink_of = [](std::string_view text) {
    TextEngine engine;
    engine.shape(text, {FontId::Regular, 40});
    return std::ranges::count_if(engine.take_atlas_changes()[0].pixels,
                                 [](std::uint8_t texel) { return texel != 0; });
  };
  const std::string start =
      GENERATE("Node ", "Nœud ", "Nút\t", "A label that is longer than a key ");
  CHECK(ink_of(start + "1") < 2 * ink_of(start + "A"));
}

TEST_CASE("labels that are new in every frame allocate nothing") {
  TextEngine engine;
  std::vector<std::string> labels;
  for (int i = 0; i < 30000; ++i) {
    const std::string number = std::to_string(i * 7919 % 100003);
    labels.push_back(std::array{"HP " + number, "Player at " + number + " µs -> left",
                                "Tốc độ\t" + number, "שלום " + number}[std::size_t(i % 4)]);
  }
  std::size_t before = 0;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (i == 15000) before = allocation_count();
    if (i % 100 == 0) engine.begin_frame();
    engine.shape(labels[i], {});
  }
  CHECK(allocation_count() - before == 0);
}

TEST_CASE("a label that stays is kept, and looks as it did at first") {
  TextEngine engine;
  Textures textures;
  const std::string text = GENERATE("Reset", "A label that is longer than a key can hold");
  engine.shape("New text in the frame before", {});
  engine.begin_frame();
  const auto first = picture(engine, textures, text);
  engine.begin_frame();
  const TextLine* kept = &engine.shape(text, {});
  engine.begin_frame();
  engine.shape("Another label comes before it", {});
  CHECK(&engine.shape(text, {}) == kept);
  CHECK(picture(engine, textures, text) == first);
}

TEST_CASE("more sizes in a frame than there are tables are all laid out") {
  TextEngine engine;
  for (int frame = 0; frame < 2; ++frame) {
    engine.begin_frame();
    for (int step = 0; step < 200; ++step) {
      const SizedFont font{FontId::Mono, 5 + float(step) / 64};
      const TextLine& line = engine.shape("a" + std::to_string(frame), font);
      REQUIRE(line.width == Approx(2 * 0.6 * font.pixels));
      REQUIRE(line.glyphs.size() == 2);
    }
  }
}

TEST_CASE("labels that fill the atlas recover once fewer are wanted") {
  TextEngine engine;
  const auto draw = [&](int from, int to) {
    std::size_t drawn = 0;
    for (int size = from; size < to; ++size) {
      drawn += engine.shape("ABCDEFGHKMNOQRSUVWXZ", {.pixels = float(size)}).glyphs.size();
    }
    return drawn;
  };
  for (int frame = 0; frame < 2; ++frame) {
    engine.begin_frame();
    CHECK(draw(200, 250) < 50 * 20);
  }
  CHECK_FALSE(engine.needs_another_frame());
  engine.begin_frame();
  CHECK(draw(249, 250) < 20);
  CHECK(engine.needs_another_frame());
  engine.begin_frame();
  CHECK(draw(249, 250) == 20);
}

TEST_CASE("engines on two threads learn one font's pairs together") {
  const Typeface typeface = Typeface::from_file(ZUI_FONT_REGULAR).value();
  const auto measure = [&](std::vector<float>& widths) {
    TextEngine engine;
    const SizedFont font{engine.add_font(typeface), 13};
    std::mt19937 random(4);
    for (float& width : widths) {
      width = engine.measure(utf8(random_text(random, Font::of(typeface))), font).width;
    }
  };
  std::vector<float> one(200);
  std::vector<float> other(200);
  {
    const std::jthread thread(measure, std::ref(one));
    measure(other);
  }
  CHECK(one == other);
}

TEST_CASE("ink is bounded alike with and without vector instructions") {
  std::mt19937 random(6);
  Ink fast;
  PlainInk plain;
  for (int x = 0; x < 30000; x += 300) {
    const GlyphQuad quad{std::int16_t(int(random() % 900) - 600), std::int16_t(random() % 90 - 40),
                         std::uint16_t(1 + random() % 900), std::uint16_t(1 + random() % 90), 77};
    std::array<GlyphQuad, 2> placed{};
    fast.place(quad, x, placed[0]);
    plain.place(quad, x, placed[1]);
    REQUIRE(fields(placed[0]) == fields(placed[1]));
    REQUIRE(fast.bounds() == plain.bounds());
  }
}
