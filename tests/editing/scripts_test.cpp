// Text in other scripts, with the system's fonts.

#include <zui/app/system_fonts.hpp>
#include <zui/fonts/typeface.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/text.hpp>

#include "editing/support.hpp"

using namespace zui;
using test::copied;
using test::quads;
using testing::Harness;

namespace {

const std::string arabic = "\u0645\u0631\u062D\u0628\u0627";
const std::string more_arabic = "\u0633\u0644\u0627\u0645";
const std::string family = "\U0001F468\u200D\U0001F469\u200D\U0001F467\u200D\U0001F466";

std::optional<testing::HarnessOptions> with_fonts_for(std::initializer_list<FontRequest> needs) {
  const auto fonts = system_fonts();
  for (const FontRequest need : needs) {
    if (fonts->find(need)) continue;
    test::skip("a font for Arabic, Thai, Korean or emoji is not installed");
    return std::nullopt;
  }
  return testing::HarnessOptions{.context = {.system_fonts = fonts}};
}

/// The texts of a line's pieces, from left to right, with "|" after each.
std::string order(std::string_view text, const WrappedLine& line) {
  std::string all;
  for (const TextPiece& piece : line.pieces) all.append(piece.range.of(text)) += '|';
  return all;
}

}  // namespace

TEST_CASE("every line of a paragraph keeps its direction, and the next paragraph has its own") {
  TextEngine engine;
  const std::string text = "\u05D0 aaaaaaaaaaaa bbbbbbbbbbbbbb, cccccccccccc \u05D1!\nend \u05D2!";
  const auto lines = engine.break_lines(text, {}, {.width = 130});
  REQUIRE(lines.size() == 4);
  CHECK(order(text, lines[0]) == "aaaaaaaaaaaa|\u05D0 |");
  // The comma lies between two Latin words, whatever line the second is on.
  CHECK(order(text, lines[1]) == "bbbbbbbbbbbbbb,|");
  CHECK(order(text, lines[2]) == " \u05D1!|cccccccccccc|");
  CHECK(order(text, lines[3]) == "end |\u05D2|!|");
  CHECK((lines[1].right_to_left && lines[2].right_to_left && !lines[3].right_to_left));
}

TEST_CASE("a wrapped right-to-left label keeps to the right, also on a line of Latin") {
  Harness ui([](Ui& frame) {
    label(frame, "\u05D0 HHHHHHHHHHHHHHHHHHH HHH", {.width = 200, .overflow = Overflow::Wrap});
  });
  const Quad last = quads(ui, Quad::Kind::Glyph).back();
  CHECK(last.y > 16);
  CHECK(last.x + last.width == Approx(200).margin(2));
}

TEST_CASE("Arabic letters stay joined across spans") {
  const auto options = with_fonts_for({{U'\u0645'}});
  if (!options) return;
  const auto shapes = [&](std::initializer_list<TextSpan> spans) {
    const Harness ui([&](Ui& frame) { styled_text(frame, spans, {.size = 60}); }, *options);
    std::vector<std::pair<int, int>> all;
    for (const Quad& glyph : quads(ui, Quad::Kind::Glyph))
      all.emplace_back(glyph.width, glyph.height);
    return all;
  };
  const auto whole = shapes({{"\u0639\u0639\u0639"}});
  CHECK(shapes({{"\u0639"}, {.text = "\u0639", .underline = true}, {"\u0639"}}) == whole);
  CHECK(shapes({{"\u0639 \u0639 \u0639"}}) != whole);
}

TEST_CASE("in Arabic, Latin and digits the caret and the selection match the drawing") {
  const auto options = with_fonts_for({{U'\u0645'}});
  if (!options) return;
  // From the left, this shows: "go ", the second Arabic word, "123", the first one, " on".
  std::string text = "go " + arabic + " 123 " + more_arabic + " on";
  Harness ui([&](Ui& frame) { text_field(frame, "T", text, {.label = LabelPlace::Hidden}); },
             *options);
  const double latin_end = 8 + test::width_of(ui, "go ");
  const double digits = latin_end + test::width_of(ui, " " + more_arabic);
  const double arabic_end = 8 + test::width_of(ui, text) - test::width_of(ui, " on");

  ui.double_click(Vec2d{latin_end + 6, 12});
  CHECK(copied(ui) == more_arabic);
  ui.double_click(Vec2d{digits + 12, 12});
  CHECK(copied(ui) == "123");
  CHECK(test::highlights(ui).at(0).x == Approx(digits).margin(1.5));

  for (const Chord chord : {Chord("home"), Chord("ctrl+shift+right"), Chord("ctrl+shift+right")})
    ui.key(chord);
  CHECK(copied(ui) == "go " + arabic);
  const auto marks = test::highlights(ui);
  REQUIRE(marks.size() == 2);
  CHECK(marks[0].x + marks[0].width == Approx(latin_end).margin(1));
  CHECK(marks[1].x + marks[1].width == Approx(arabic_end).margin(1.5));
  CHECK(marks[1].width == Approx(test::width_of(ui, arabic)).margin(1.5));
  CHECK(ui.output().caret->x == marks[1].x);

  for (double x = 8; x < arabic_end + 15; x += 3) {
    ui.click(Vec2d{x, 12});
    CHECK(ui.output().caret->x == Approx(x).margin(7));
  }
}

TEST_CASE("the arrow keys go the way they point in right-to-left text") {
  std::string text = arabic;
  Harness ui([&](Ui& frame) { text_area(frame, "T", text); });
  ui.key("tab");
  const float start = ui.output().caret->x;
  CHECK(start == Approx(ui.rect("T").right() - 12).margin(1));
  ui.key("left");
  CHECK(ui.output().caret->x < start);
}

TEST_CASE("Thai, Korean and a joined family emoji have their own glyphs, the emoji in colour") {
  const auto options = with_fonts_for({{U'\u0E01'}, {U'\uD55C'}, {U'\U0001F468', true}});
  if (!options) return;
  std::string text = "\u0E20\u0E32\u0E29 \uD55C\uAD6D\uC5B4 " + family;
  Harness ui([&](Ui& frame) { text_field(frame, "T", text, {.label = LabelPlace::Hidden}); },
             *options);
  // What no font has is drawn as one and the same box, so unlike letters must look unlike.
  const auto& missing = ui.context().text_engine().shape("\U0010FFFD", {}).glyphs;
  const auto glyphs = quads(ui, Quad::Kind::Glyph);
  CHECK(glyphs.size() == 6);
  for (const Quad& glyph : glyphs) {
    CHECK(std::ranges::count(glyphs, glyph.data, &Quad::data) == 1);
    for (const GlyphQuad& box : missing) CHECK(glyph.data != box.texel);
  }
  CHECK(quads(ui, Quad::Kind::ColorGlyph).size() == 1);
  ui.click("T");
  ui.key("backspace");
  CHECK(text.ends_with("\uC5B4 "));
  CHECK(quads(ui, Quad::Kind::ColorGlyph).empty());
}
