#include <array>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/text.hpp>

#include "editing/support.hpp"
#include "support/allocations.hpp"

using namespace zui;
using test::copied;
using test::quads;
using testing::Harness;

namespace {

constexpr Color red = rgb(0xFF0000);
constexpr Color green = rgb(0x00FF00);

/// A log of "row N", 5 rows high, from which the oldest rows can be dropped.
struct Log {
  Vec2d at(double column, double line) {
    return {12 + column * test::width_of(ui, "m", {FontId::Mono}), line * 20 + 10};
  }

  RowIndex first = 0;
  RowIndex end = 10'000'000;
  std::string scratch;
  int asked = 0;
  Harness ui{[this](Ui& frame) {
    const auto key_of = [&](RowIndex row) { return static_cast<RowKey>(first + row); };
    const auto row_of = [&](RowKey key) {
      return std::optional(static_cast<RowIndex>(key) - first);
    };
    text_list(frame, "Log", {end - first, key_of, row_of},
              {.list = {.width = 300, .height = 100, .row_height = 20}}, [&](RowIndex row) {
                ++asked;
                return TextSpan{scratch = "row " + std::to_string(first + row)};
              });
  }};
};

std::string rows(int first, int end) {
  std::string text;
  for (int row = first; row < end; ++row) text += "row " + std::to_string(row) + '\n';
  return text;
}

}  // namespace

TEST_CASE("spans wrap as one paragraph, on one baseline, each in its own look") {
  float width = 400;
  Harness ui([&](Ui& frame) {
    styled_text(frame,
                {{"HH "},
                 {.text = "HH", .color = red, .size = 26},
                 {.text = "HH", .color = green, .underline = true},
                 {.text = " HH", .background = red}},
                {.width = width});
  });
  CHECK(ui.find(Role::Label).name == "HH HHHH HH");
  const auto glyphs = quads(ui, Quad::Kind::Glyph);
  REQUIRE(glyphs.size() == 8);
  for (const Quad& glyph : glyphs) CHECK(glyph.y + glyph.height == glyphs[0].y + glyphs[0].height);
  CHECK(glyphs[2].color == red);
  CHECK(glyphs[2].height == Approx(2 * glyphs[0].height).margin(1));
  const Quad underline = quads(ui, Quad::Kind::Box, green).at(0);
  CHECK(underline.width == Approx(test::width_of(ui, "HH")).margin(1));
  CHECK(underline.y > glyphs[4].y + glyphs[4].height);
  const Quad background = quads(ui, Quad::Kind::Box, red).at(0);
  CHECK(background.x == underline.x + underline.width);
  CHECK(background.height == 16);

  // The word in two spans moves down whole, and only its line is tall.
  const float tall = ui.rect(Role::Label).height;
  width = 66;
  ui.settle();
  CHECK(ui.rect(Role::Label).height == 16 + tall + 16);
  CHECK(quads(ui, Quad::Kind::Glyph, green).at(0).x > 30);
}

TEST_CASE("spans that do not wrap end in an ellipsis inside their box") {
  Harness ui([&](Ui& frame) {
    styled_text(frame, {{"HHH"}, {.text = "HHHHHHHHHHHH", .color = red}},
                {.width = 60, .color = green, .overflow = Overflow::Ellipsis});
  });
  CHECK(quads(ui, Quad::Kind::Glyph, red).size() == 2);
  CHECK(quads(ui, Quad::Kind::Glyph, green).size() == 4);
  for (const Quad& glyph : quads(ui, Quad::Kind::Glyph)) CHECK(glyph.x + glyph.width <= 60);
}

TEST_CASE("no spans, empty spans and bad bytes are text like any other") {
  Harness ui([&](Ui& frame) {
    styled_text(frame, {}, {.selectable = true});
    styled_text(frame, {{""}, {"\xE2\x82"}, {""}, {"\xAC %s\n"}, {""}}, {.width = 1});
  });
  CHECK(ui.find_all(Role::Label).at(0).rect.height == 16);
  CHECK(ui.find_all(Role::Label).at(1).name == "€ %s\n");
}

TEST_CASE("selectable text is copied as selected, by the pointer and by the keys") {
  Harness ui([&](Ui& frame) {
    retained(frame, {}, 0, [&] {
      styled_text(frame, {{"first "}, {.text = "second third", .color = red}},
                  {.width = 90, .selectable = true});
    });
  });
  ui.drag({test::width_of(ui, "fi"), 8}, {test::width_of(ui, "thi"), 24});
  CHECK(copied(ui) == "rst second thi");
  CHECK(test::highlights(ui).back().width == Approx(test::width_of(ui, "thi")).margin(1));
  ui.double_click(Vec2d{50, 8});
  CHECK(copied(ui) == "second");
  ui.click(Vec2d{500, 500});
  CHECK(test::highlights(ui).empty());
  ui.key("tab");
  ui.key("ctrl+shift+right");
  CHECK(copied(ui) == "first");
  ui.key("ctrl+a");
  CHECK(copied(ui) == "first second third");
}

TEST_CASE("a drag across log rows while they scroll copies exactly that text") {
  Log log;
  log.ui.drag(log.at(2, 1), log.at(3, 3), {.release = false});
  CHECK(test::highlights(log.ui).size() == 3);
  // Five notches of 72 px are 18 rows.
  log.ui.wheel({0, -5});
  log.ui.release();
  CHECK(!log.ui.exists("row 1"));
  CHECK(copied(log.ui) == rows(1, 21).substr(2) + "row");
}

TEST_CASE("a drag past the edge of a log scrolls it, either way, and then it sleeps") {
  Log log;
  log.ui.drag(log.at(0, 2), log.at(0, 7), {.release = false});
  log.ui.advance(Seconds(1));
  log.ui.release();
  const std::string down = copied(log.ui);
  const auto count = static_cast<int>(std::ranges::count(down, '\n'));
  CHECK(count > 20);
  CHECK(down == rows(2, 2 + count));
  CHECK(log.ui.exists("row " + std::to_string(2 + count)));
  CHECK(!log.ui.output().next_frame);

  const Rect row = log.ui.rect("row " + std::to_string(count));
  log.ui.drag({12, row.center().y}, {200, -80}, {.release = false});
  log.ui.advance(Seconds(2));
  log.ui.release();
  CHECK(copied(log.ui) == rows(0, count));
}

TEST_CASE("a log's selection stays with its rows as older ones are dropped") {
  Log log;
  log.ui.drag(log.at(4, 2), log.at(5, 4));
  log.first = 1;
  log.ui.settle();
  CHECK(copied(log.ui) == "2\nrow 3\nrow 4");
  log.first = 3;
  log.ui.settle();
  CHECK(copied(log.ui) == "row 3\nrow 4");
  log.first = 5;
  log.ui.settle();
  CHECK(copied(log.ui).empty());
}

TEST_CASE("a log is selected by the keys, and selecting all of it asks for no row out of view") {
  Log log;
  log.ui.key("tab");
  for (int i = 0; i < 7; ++i) log.ui.key("shift+down");
  CHECK(copied(log.ui) == rows(0, 7));
  CHECK(log.ui.exists("row 7"));
  log.asked = 0;
  log.ui.key("ctrl+a");
  CHECK(log.asked < 100);
  log.ui.key("end");
  CHECK(test::highlights(log.ui).size() == 5);
  log.end = 2;
  log.ui.key("ctrl+a");
  CHECK(copied(log.ui) == "row 0\nrow 1");
}

TEST_CASE("wrapped log rows are selected by their lines") {
  Harness ui([&](Ui& frame) {
    text_list(frame, "Log", 3, {.list = {.width = 100}, .style = {.overflow = Overflow::Wrap}},
              [](RowIndex) { return TextSpan{"upperline lowerline"}; });
  });
  ui.drag({12, 26}, {95, 42});
  CHECK(copied(ui) == "lowerline\nupperline");
}

TEST_CASE("a log row's spans are one text, and its gutter is not part of it") {
  const std::array<TextSpan, 2> spans{{{"one "}, {.text = "two", .color = red}}};
  TextListResponse response;
  Harness ui([&](Ui& frame) {
    response = text_list(frame, "Log", 3, {.list = {.row_height = 20}, .gutter_width = 28},
                         [&](RowIndex) { return TextRow(spans, "17"); });
  });
  CHECK(ui.find_all({Role::ListItem, "one two"}).at(2).value == "17");
  CHECK(quads(ui, Quad::Kind::Glyph, red).size() == 9);
  ui.double_click(Vec2d{95, 10});
  CHECK(copied(ui) == "two");
  ui.drag({30, 30}, {30, 50});
  CHECK(copied(ui) == "one two\none two");
  CHECK(response.selected == RowRange{1, 3});
}

TEST_CASE("a log that is clipped scrolls sideways under its gutter") {
  const std::string text = test::repeated("m", 9000) + " end";
  TextListOptions options{.style = {.font = FontId::Mono, .overflow = Overflow::Clip},
                          .gutter_width = 28};
  Harness ui([&](Ui& frame) {
    text_list(frame, "Log", 1, options, [&](RowIndex) { return TextRow(TextSpan{text}, "7"); });
  });
  const auto gutter_x = [&] { return quads(ui, Quad::Kind::Glyph, Theme().muted_text).at(0).x; };
  const auto before = gutter_x();
  ui.wheel("Log", {-2000, 0});
  CHECK(gutter_x() == before);
  CHECK(quads(ui, Quad::Kind::Glyph, Theme().text).size() > 90);
  ui.double_click(Vec2d{780, 8});
  CHECK(copied(ui) == "end");
  ui.key("left");
  ui.double_click(Vec2d{780, 8});
  CHECK(copied(ui) == test::repeated("m", 9000));
  CHECK(ui.exists("Horizontal scroll bar"));
  options.style.overflow = Overflow::Wrap;
  ui.settle();
  CHECK(!ui.exists("Horizontal scroll bar"));
}

TEST_CASE("a log's menu copies up to the limit, and refuses more at once") {
  RowIndex count = 2;
  int refusals = 0;
  Harness ui([&](Ui& frame) {
    const auto line = [](RowIndex) { return TextSpan{"four"}; };
    refusals += text_list(frame, "Log", count, {.copy_limit = 9}, line).copy_refused ? 1 : 0;
  });
  for (const RowIndex rows : {RowIndex{2}, RowIndex{1} << 40}) {
    count = rows;
    for (const char* item : {"Select all", "Copy"}) {
      ui.click("Log", PointerButton::Right);
      ui.click(item);
    }
    CHECK(ui.clipboard().text() == "four\nfour");
  }
  CHECK(refusals == 1);
}

TEST_CASE("text widgets allocate nothing in a steady frame, also with a selection") {
  std::string line = "a line that is too long for a short string, שלום";
  std::string secret = line;
  std::string area = test::repeated(line + '\n', 50);
  Harness ui([&](Ui& frame) {
    text_field(frame, "Line", line);
    text_field(frame, "Secret", secret, {.password = true});
    text_area(frame, "Area", area);
    styled_text(frame, {{line}, {.text = line, .underline = true}}, {.selectable = true});
    text_list(frame, "Log", 1000, {}, [&](RowIndex) { return TextSpan{line}; });
  });
  for (int widget = 0; widget < 5; ++widget) {
    for (const Chord chord : {Chord("tab"), Chord("ctrl+a"), Chord("shift+left")}) ui.key(chord);
    const auto frame = [&] { ui.driver().frame(); };
    frame();
    const std::size_t before = test::allocation_count();
    frame();
    CHECK(test::allocation_count() == before);
  }
}
