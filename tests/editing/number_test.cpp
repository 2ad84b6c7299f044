#include <charconv>
#include <clocale>
#include <random>

#include <zui/ui/widgets/fields.hpp>

#include "editing/number_rig.hpp"
#include "editing/number_text.hpp"
#include "editing/support.hpp"

using namespace zui;
using testing::Harness;

namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr double not_a_number = std::numeric_limits<double>::quiet_NaN();

using test::Rig;

std::string shown(double value, int decimals, Unit unit = Unit::None) {
  return std::string(detail::NumberText(value, {.decimals = decimals, .unit = unit}, {}).view());
}

void check_typed_numbers() {
  for (const auto& [text, expected] : {std::pair{"1,5", 1.5},
                                       {" 2 ", 2},
                                       {"1e-3", 0.001},
                                       {"−4", -4},
                                       {"2*3+1", 7},
                                       {"90°", 90}}) {
    Rig rig(0.25);
    rig.enter(text);
    CHECK(rig.value == expected);
    CHECK(rig.phases.take() == "b~C");
  }
  CHECK(Rig(1.5).ui.value("N") == "1.500");
}

}  // namespace

TEST_CASE("numbers are typed as people write them") { check_typed_numbers(); }

TEST_CASE("a locale with a decimal comma changes nothing") {
  test::set_variable("LOCPATH", ZUI_TEST_LOCALES);
  if (std::setlocale(LC_ALL, test::on_windows ? "German" : "comma") == nullptr)
    return test::skip("no German locale");
  CHECK(std::string(std::localeconv()->decimal_point) == ",");
  check_typed_numbers();
  std::setlocale(LC_ALL, "C");
}

TEST_CASE("sums, groups of digits, other scripts and units are read") {
  struct Case {
    const char* text;
    double value;
    Unit unit = Unit::None;
  };
  for (const Case& c : std::initializer_list<Case>{{"1 000", 1000},
                                                   {"1,000.5", 1000.5},
                                                   {"1.000,5", 1000.5},
                                                   {"1'234'567", 1234567},
                                                   {".5", 0.5},
                                                   {"5.", 5},
                                                   {"=2*(3+1)", 8},
                                                   {"-2^2", -4},
                                                   {"2^-1", 0.5},
                                                   {"8/2/2", 2},
                                                   {"3×2÷4", 1.5},
                                                   {"50%", 0.5},
                                                   {"50 %", 50, Unit::Percent},
                                                   {"٣٫٥", 3.5},
                                                   {"１２．５", 12.5},
                                                   {"25 cm", 0.25, Unit::Metres},
                                                   {"1m + 5mm", 1.005, Unit::Metres},
                                                   {"1/2 in", 0.0127, Unit::Metres},
                                                   {"1 m / 50 cm", 2, Unit::Metres},
                                                   {"pi/2 rad", 90, Unit::Degrees},
                                                   {"2π rad", 360, Unit::Degrees}}) {
    INFO(c.text);
    CHECK(parse_number(c.text, c.unit).value_or(not_a_number) == Approx(c.value).epsilon(1e-15));
  }
  for (const char* bad :
       {"", "1.2.3", "0.000.001", "2 3", "(1", "1+", "1e999", "inf", "5 kg", "0^-1"}) {
    INFO(bad);
    CHECK(!parse_number(bad));
  }
  CHECK(!parse_number("5°", Unit::Metres));
  CHECK(!parse_number("5 cm", Unit::Degrees));
  CHECK(!parse_number(std::string(900, '(')));
  CHECK(!parse_number(std::string(1 << 20, '1')));
}

TEST_CASE("text that is no number leaves the value, and the field says why") {
  for (const auto& [text, why] : {std::pair{"abc", "“abc” is not a number"},
                                  {"1/0", "Cannot divide by zero"},
                                  {"nan", "“nan” is not a number"},
                                  {"1,000.5,2", "“1,000.5,2” is not a number"}}) {
    Rig rig(2.0);
    rig.enter(text);
    CHECK(rig.ui.find(Role::Alert).name == why);
    rig.ui.key("tab");
    CHECK(rig.ui.exists(Role::Alert));
    CHECK(rig.ui.value("N") == "2.000");
    rig.ui.advance(Seconds(20));
    CHECK(!rig.ui.exists(Role::Alert));
    CHECK(!rig.ui.output().next_frame);
    CHECK(rig.phases.take().empty());
  }
}

TEST_CASE("numbers are shown as std::to_chars writes them") {
  std::mt19937_64 random(7);
  for (int round = 0; round < 50000; ++round) {
    const int decimals = static_cast<int>(random() % 10);
    const double digits = static_cast<double>(random() % 2000001) - 1000000;
    // Every other one lies on a tie, or as near to it as a double can.
    const double value = round % 2 == 0 ? std::ldexp(digits, static_cast<int>(random() % 70) - 40)
                                        : (digits + 0.5) / std::pow(10, decimals);
    std::array<char, 64> bytes{};
    std::string expected(
        bytes.data(),
        std::to_chars(bytes.begin(), bytes.end(), value, std::chars_format::fixed, decimals).ptr);
    if (expected.find_first_not_of("-0.") == std::string::npos && value != 0) {
      REQUIRE(parse_number(shown(value, decimals)).value() == Approx(value).epsilon(0.005));
      continue;
    }
    if (shown(value, decimals) != expected) FAIL(shown(value, decimals) << " is not " << expected);
  }
  CHECK(shown(-0.0004, 3) == "-0.0004");
  CHECK(shown(-0.0, 3) == "0.000");
  CHECK(shown(-1.5e300, 3, Unit::Degrees) == "-1.500e300°");
  CHECK(shown(0x1p53, 0) == "9007199254740992");
  CHECK(shown(-not_a_number, 3) == "NaN");
  CHECK(shown(-infinity, 3) == "-∞");
}

TEST_CASE("typing offers every digit, and changes nothing unless they are edited") {
  for (const auto& [value, text] : {std::pair{double{0.1F}, "0.10000000149011612"},
                                    {0.123456789, "0.123456789"},
                                    {1e9, "1000000000"},
                                    {1.0 / 3, "0.3333333333333333"}}) {
    Rig rig(value);
    rig.ui.click("N");
    CHECK(test::copied(rig.ui) == text);
    rig.ui.key("enter");
    CHECK(rig.value == value);
    CHECK(rig.phases.take().empty());
  }
  Rig single(0.1F);
  single.enter("0.1");
  CHECK(single.phases.take().empty());
}

TEST_CASE("leaving a number field commits once, and Escape drops the text") {
  Rig rig(1.0);
  rig.ui.click("N");
  rig.ui.type("5");
  CHECK(rig.value == 1);
  const int way = GENERATE(0, 1, 2, 3);
  if (way == 0) rig.ui.key("tab");
  if (way == 1) rig.ui.click("Other");
  if (way == 2) rig.ui.click(Vec2d{500, 500});
  if (way == 3) rig.ui.key("escape");
  CHECK(rig.value == (way == 3 ? 1 : 5));
  CHECK(rig.phases.take() == (way == 3 ? "" : "b~C"));
}

TEST_CASE("typed text never lands on an object that is selected meanwhile") {
  const bool keyed = GENERATE(true, false);
  // With a key it holds even when the two objects have the same value.
  std::array values{1.0, keyed ? 1.0 : 2.0};
  const auto before = values;
  std::size_t selected = 0;
  Harness ui([&](Ui& frame) {
    number_field(frame, "N", values[selected], {.key = keyed ? BoxKey(selected) : BoxKey()});
  });
  ui.click("N");
  ui.type("77");
  selected = 1;
  ui.settle();
  ui.key("enter");
  CHECK(values == before);
}

TEST_CASE("a value that is being animated can still be typed") {
  Rig rig(0.0);
  rig.ui.click("N");
  for (const char* text : {"", "", "", "4", "2"}) {
    rig.value += 0.5;
    rig.ui.type(text);
  }
  rig.ui.key("enter");
  CHECK(rig.value == 42);
}

TEST_CASE("a scrub is one edit, and Escape or lost focus puts the value back") {
  const double start = GENERATE(0.3, not_a_number);
  Rig rig(start);
  rig.ui.drag_by("N", {40, 0}, {.release = false});
  CHECK(rig.value == (std::isnan(start) ? 0.4 : 0.7));
  const int way = GENERATE(0, 1, 2);
  if (way == 1) rig.ui.key("escape");
  if (way == 2) rig.ui.blur();
  rig.ui.release();
  CHECK(rig.phases.take() == (way == 0 ? "b~~~~C" : "b~~~~~X"));
  if (way != 0)
    CHECK(std::bit_cast<std::uint64_t>(rig.value) == std::bit_cast<std::uint64_t>(start));
  CHECK(!rig.ui.output().wants_text);
}

TEST_CASE("a scrub is finer with Shift, reports only real changes, and turns at a limit") {
  Rig rig(0.1F, {.max = 1});
  rig.ui.drag_by("N", {10, 0}, {.steps = 1, .release = false});
  rig.ui.move_by({0, 5});
  CHECK(rig.phases.take() == "b~");
  rig.ui.move_by({400, 0});
  CHECK(rig.value == 1);
  rig.ui.move_by({-10, 0});
  CHECK(rig.value == 0.9F);
  rig.ui.key_down(Key::Shift);
  rig.ui.move_by({-10, 0});
  CHECK(rig.value == 0.89F);
}

TEST_CASE("arrow keys step without gathering rounding errors") {
  Rig rig(0.1F);
  rig.ui.key("tab");
  for (int i = 0; i < 10; ++i) rig.ui.key("down");
  CHECK(rig.value == 0);
  CHECK(rig.phases.take().size() == 30);
  Rig tiny(0.0, {.step = 1e-12});
  tiny.ui.key("tab");
  tiny.ui.key("pageup");
  CHECK(tiny.value == Approx(1e-11).epsilon(1e-15));
}

TEST_CASE("values keep to their limits and to their type") {
  Rig small(std::uint8_t{5});
  small.enter("300");
  CHECK(small.value == 255);
  small.enter("-1");
  CHECK(small.value == 0);
  small.enter("2,6");
  CHECK(small.ui.value("N") == "3");
  small.ui.key("shift+up");
  CHECK(small.value == 4);
  Rig wide(std::int64_t{0}, {.min = not_a_number, .max = not_a_number});
  wide.enter("1e30");
  CHECK(wide.value == std::numeric_limits<std::int64_t>::max());
  Rig single(0.0F, {.min = -2});
  single.enter("1e300");
  CHECK(single.value == std::numeric_limits<float>::max());
  single.enter("-7");
  CHECK(single.value == -2);
}

TEST_CASE("a mixed field starts empty, and reports even the value that it was given") {
  Rig rig(3.0, {.mixed = true});
  CHECK(rig.ui.value("N") == "mixed");
  rig.ui.click("N");
  CHECK(rig.ui.value("N").empty());
  rig.ui.key("enter");
  CHECK(rig.phases.take().empty());
  rig.enter("3");
  CHECK(rig.phases.take() == "b~C");
}

TEST_CASE("a digit starts typing in a focused field, and fires no shortcut") {
  Rig rig(0.0);
  rig.enter("5");
  rig.ui.key("1");
  rig.ui.key("1");
  rig.ui.key("enter");
  CHECK(rig.value == 11);
  CHECK(rig.shortcuts == 0);
}

TEST_CASE("a narrow field drops decimals, then uses an exponent; a fitted one keeps its width") {
  const auto glyphs = [](double value) {
    Harness ui([&](Ui& frame) {
      number_field(frame, "N", value, {.width = 48, .label = LabelPlace::Hidden});
    });
    return std::ranges::count(ui.output().frame.ui.quads, Quad::Kind::Glyph, &Quad::kind);
  };
  CHECK(glyphs(1234.567) == std::ssize(std::string_view("1235")));
  CHECK(glyphs(1e20) == std::ssize(std::string_view("1e20")));
  Rig rig(1234.5, {.width = fit()});
  const float width = rig.ui.rect("N").width;
  rig.ui.click("N");
  CHECK(rig.ui.rect("N").width == Approx(width).margin(1));
}

TEST_CASE("a slider follows the pointer, stops at its steps, and takes keys and typing") {
  Rig rig(1.0, {.min = 0, .max = 10, .step = 0.5}, true);
  rig.ui.click(Vec2d{63, 12});
  CHECK(rig.value == 3);
  CHECK(rig.phases.take() == "b~C");
  rig.ui.drag({100, 12}, {700, 300}, {.steps = 1, .release = false});
  CHECK(rig.value == 10);
  rig.ui.key("escape");
  rig.ui.release();
  CHECK(rig.value == 3);
  CHECK(rig.phases.take() == "b~~~X");
  rig.ui.key("left");
  CHECK(rig.value == 2.5);
  rig.ui.key("home");
  CHECK(rig.value == 0);
  rig.ui.key_down(Key::Ctrl);
  rig.ui.click("N");
  rig.ui.key_up(Key::Ctrl);
  CHECK(rig.value == 0);
  rig.ui.type("7.25");
  rig.ui.key("enter");
  CHECK(rig.value == 7.25);
}

TEST_CASE("a vector field names the component, and Tab goes through them, also when retained") {
  std::array<float, 3> position{1, 2, 3};
  std::string edits;
  Harness ui([&](Ui& frame) {
    retained(frame, {.width = 300}, 0, [&] {
      const VectorResponse response =
          vector_field(frame, "Position", position, {}, {false, false, true});
      if (response.committed) edits += std::to_string(response.component);
    });
  });
  CHECK(ui.value("Position/Z") == "mixed");
  ui.click("Position/Y");
  ui.type("5");
  ui.key("tab");
  ui.type("6");
  ui.drag_by("Position/X", {-20, 0});
  CHECK(position == std::array<float, 3>{0.8F, 5, 6});
  CHECK(edits == "120");
}

TEST_CASE("Tab commits a number that is the only stop") {
  int count = 1;
  zui::testing::Harness ui([&](zui::Ui& frame) { number_field(frame, "Count", count); });
  ui.click("Count");
  ui.type("42");
  ui.key(GENERATE(zui::Chord("tab"), zui::Chord("shift+tab")));
  CHECK(count == 42);
}
