#include <random>

#include <zui/fonts/typeface.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "editing/support.hpp"
#include "editing/wrapped_text.hpp"

using namespace zui;
using test::copied;
using testing::Harness;

namespace {

constexpr double row_height = 17;
constexpr SizedFont mono{FontId::Mono};

/// A monospaced area with room for 20 columns and 5 rows. Its text starts at (8, 4).
struct Rig {
  explicit Rig(std::string start, bool reads = false) : text(std::move(start)), read_only(reads) {
    REQUIRE(ui.context().text_engine().metrics(mono).line_height == row_height);
  }

  Vec2d at(double column, double line) {
    return {8 + column * test::width_of(ui, "m", mono), 4 + (line + 0.5) * row_height};
  }
  void keys(std::initializer_list<Chord> chords) {
    for (const Chord chord : chords) ui.key(chord);
  }
  /// The row of the view that the caret is on.
  double caret_row() const { return (ui.output().caret.value().y - 4) / row_height; }
  std::string top_line() {
    ui.click(at(0, 0));
    ui.key("shift+end");
    return copied(ui);
  }

  std::string text;
  bool read_only;
  std::string other;
  test::Phases phases;
  Harness ui{[this](Ui& frame) {
    phases.add(text_area(frame, "Notes", text,
                         {.width = 180,
                          .height = 8 + 5 * row_height,
                          .label = LabelPlace::Hidden,
                          .font = FontId::Mono,
                          .read_only = read_only}));
    text_field(frame, "Other", other);
  }};
};

std::string numbered_lines(int first, int end) {
  std::string text;
  for (int line = first; line < end; ++line) text += "line " + std::to_string(line) + '\n';
  return text;
}

}  // namespace

TEST_CASE("Enter starts a line, and Ctrl+Enter or Tab commits the one edit") {
  Rig rig("b");
  rig.keys({"tab", "a", "enter"});
  CHECK(rig.text == "a\nb");
  rig.ui.key(GENERATE(Chord("ctrl+enter"), Chord("tab")));
  CHECK(rig.phases.take() == "b~~C");
  CHECK(rig.ui.value("Notes") == "a\nb");
}

TEST_CASE("Escape puts the old text back, and undo gets the typing back, also after leaving") {
  Rig rig("old");
  rig.keys({"tab", "end", "enter", "x", "escape"});
  CHECK(rig.text == "old");
  CHECK(rig.phases.take() == "b~~~X");
  rig.keys({"tab", "shift+tab", "ctrl+z"});
  CHECK(rig.text == "old\nx");
}

TEST_CASE("Up and Down remember their column through short, empty and wrapped rows") {
  Rig rig("0123456789\nab\n\naaaaaaaaaaaaaaa bbbbbbbbbbbbbbb");
  rig.ui.click(rig.at(7, 0));
  rig.keys({"down", "down", "down", "down", "-", "up", "up", "up", "up", "-"});
  CHECK(rig.text == "01234567-89\nab\n\naaaaaaaaaaaaaaa bbbbbbb-bbbbbbbb");
  rig.keys({"up", "shift+down"});
  CHECK(rig.ui.output().caret->y == 4 + row_height);
}

TEST_CASE("Home and End go by rows, also where a word was split") {
  Rig rig(std::string(20, 'a') + std::string(20, 'b') + "c");
  rig.ui.click(rig.at(3, 1));
  rig.keys({"end"});
  CHECK(rig.caret_row() == 1);
  rig.keys({"shift+home"});
  CHECK(copied(rig.ui) == std::string(20, 'b'));
  rig.keys({"ctrl+home", "ctrl+shift+end"});
  CHECK(copied(rig.ui) == rig.text);
}

TEST_CASE("line ends of any system are stepped over whole, and pasted as one kind") {
  Rig rig("a\r\nb");
  rig.keys({"tab", "end", "x", "right", "y"});
  CHECK(rig.text == "ax\r\nyb");
  rig.keys({"home", "backspace"});
  rig.ui.clipboard().set_text("1\r\n2\r3\t\n");
  rig.keys({"ctrl+v"});
  CHECK(rig.text == "ax1\n2\n3\t\nyb");
}

TEST_CASE("the view follows the caret, the page keys, the wheel and the bar") {
  Rig rig(numbered_lines(0, GENERATE(100, 5000)));
  rig.keys({"tab", "down", "pagedown"});
  CHECK(rig.caret_row() == 1);
  CHECK(rig.top_line() == "line 4");
  rig.keys({"down", "down", "down", "down", "down"});
  CHECK(rig.caret_row() == 4);
  CHECK(rig.top_line() == "line 5");
  rig.ui.wheel({0, -1});
  CHECK(rig.top_line() == "line 9");
  rig.ui.wheel({0, 50});
  CHECK(rig.top_line() == "line 0");
  rig.ui.drag({174, 6}, {174, 500});
  rig.ui.click(rig.at(9, 4));
  rig.ui.type("end");
  CHECK(rig.text.ends_with("\nend"));
  CHECK(rig.caret_row() == 4);
}

TEST_CASE("the pointer selects across rows, by words and by paragraphs") {
  Rig rig("one two\nthree four five six seven\nlast");
  rig.ui.drag(rig.at(4, 0), rig.at(5, 1));
  CHECK(copied(rig.ui) == "two\nthree");
  rig.ui.double_click(rig.at(2, 2));
  CHECK(copied(rig.ui) == "seven");
  rig.ui.press();
  rig.ui.release();
  CHECK(copied(rig.ui) == "three four five six seven");
  rig.ui.drag(rig.at(2, 3), rig.at(0, 4));
  CHECK(copied(rig.ui) == "st");
}

TEST_CASE("a drag below the area scrolls it with time, and stops with the button") {
  Rig rig(numbered_lines(0, 1000));
  rig.ui.drag(rig.at(0, 1), rig.at(0, 6), {.release = false});
  rig.ui.advance(Seconds(1));
  rig.ui.release();
  const std::string selected = copied(rig.ui);
  const auto count = static_cast<int>(std::ranges::count(selected, '\n'));
  CHECK(count > 15);
  CHECK(count < 60);
  CHECK(selected == numbered_lines(1, count + 1));
  CHECK(!rig.ui.output().next_frame);
}

TEST_CASE("a read-only area selects and copies, and takes no edit") {
  Rig rig("kept", true);
  rig.keys({"tab", "ctrl+a", "x", "delete", "ctrl+x", "enter"});
  CHECK(copied(rig.ui) == "kept");
  CHECK(rig.text == "kept");
}

TEST_CASE("a megabyte is edited at either end while only what is in view is laid out") {
  // The engine asks for a font as soon as it lays out the rune in the middle.
  struct Watch final : FontLookup {
    std::optional<Typeface> find(FontRequest) override {
      ++asked;
      return std::nullopt;
    }
    int asked = 0;
  };
  const auto watch = std::make_shared<Watch>();
  const std::string half =
      test::repeated(GENERATE("a few words\n", "no line end ", "nospaceatall"), 44000);
  std::string text = half + "\u16A0" + half;
  Harness ui([&](Ui& frame) { text_area(frame, "Notes", text); },
             {.context = {.system_fonts = watch}});
  for (const Chord chord : {Chord("tab"), Chord("1"), Chord("pagedown"), Chord("ctrl+end"),
                            Chord("2"), Chord("pageup"), Chord("ctrl+a")}) {
    ui.key(chord);
  }
  CHECK(copied(ui).size() == text.size());
  CHECK((text.front() == '1' && text.back() == '2'));
  CHECK(ui.value("Notes").size() < 4000);
  CHECK(watch->asked == 0);
  text = "\u16A0";
  ui.settle();
  CHECK(watch->asked == 1);
}

TEST_CASE("rows tile any text, and are the same from above, from below and from within") {
  std::mt19937 random(11);
  TextEngine engine;
  const std::array<std::string_view, 10> words{"word ", "x",   "سلام ", "e\u0301", "\xFF\x80",
                                               "  ",    "12 ", "\r",    "\n",      "\r\n"};
  for (int round = 0; round < 12; ++round) {
    engine.begin_frame();
    std::string text;
    // Some have no line end, and some no space either.
    const std::size_t kinds = round % 2 == 0 ? words.size() : 7;
    const std::size_t size = round % 2 == 0 ? 600 : 9000;
    while (text.size() < size)
      text += words[round % 4 == 3 ? 1 + random() % 2 * 2 : random() % kinds];
    const detail::WrappedText rows(engine, text, {}, static_cast<float>(60 + random() % 400));
    std::vector<std::size_t> begins;
    auto row = rows.row_at({0});
    std::size_t end = 0;
    do {
      REQUIRE(row.begin() >= end);
      REQUIRE(TextRange{end, row.begin()}.of(text).find_first_not_of(" \r\n") ==
              std::string_view::npos);
      REQUIRE(rows.row_at({(row.begin() + row.end()) / 2}).begin() == row.begin());
      begins.push_back(row.begin());
      end = row.end();
    } while (rows.step(row, true));
    CHECK(row.last_stop() == text.size());
    do {
      REQUIRE(row.begin() == begins.back());
      begins.pop_back();
    } while (rows.step(row, false));
    CHECK(begins.empty());
  }
}

TEST_CASE("any keys can be undone to the start and redone to the end") {
  std::mt19937 random(5);
  const std::string start = "Some text, שלום 12 and e\u0301\nthat wraps round\r\nthe edge \xC3";
  Rig rig(start);
  rig.ui.key("tab");
  const std::array<Chord, 18> chords{
      "a",          "space", "enter", "backspace", "delete",     "ctrl+backspace",
      "left",       "right", "up",    "down",      "shift+left", "shift+down",
      "ctrl+right", "end",   "home",  "ctrl+x",    "ctrl+v",     "pagedown"};
  for (int step = 0; step < 400; ++step) {
    rig.ui.key(chords[random() % chords.size()]);
    if (random() % 20 == 0)
      rig.ui.click(Vec2d{2.0 + static_cast<double>(random() % 160),
                         2.0 + static_cast<double>(random() % 90)});
    REQUIRE(rig.ui.output().caret);
  }
  const std::string edited = rig.text;
  for (int step = 0; step < 200; ++step) rig.ui.key("ctrl+z");
  CHECK(rig.text == start);
  for (int step = 0; step < 200; ++step) rig.ui.key("ctrl+y");
  CHECK(rig.text == edited);
}
