#include <array>
#include <cstdint>
#include <vector>

#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/plots.hpp>

#include "editing/number_rig.hpp"

using namespace zui;
using test::Rig;
using testing::Harness;

TEST_CASE("groups of digits are read as people write them, unless they can be read two ways") {
  Rig whole(0);
  for (const char* text : {"200,000", "200 000", "200_000", "200'000", "2,00,000", "200.000,0",
                           "0x30d40", "100,000+100,000", "200\u202F000\n"}) {
    INFO(text);
    whole.value = 0;
    CHECK(whole.entered(text) == 200000);
  }
  CHECK(whole.entered("-1,000,000") == -1000000);
  CHECK(whole.entered("1000*1.125") == 1125);
  CHECK(whole.entered("0b1010") == 10);
  CHECK(whole.refusal("200.000") == "“200.000” is ambiguous. Type 200000 or 200");
  CHECK(whole.value == 10);

  Rig real(0.0);
  CHECK(real.refusal("1,250") == "“1,250” is ambiguous. Type 1250 or 1.25");
  CHECK(real.entered("0,125") == 0.125);
  CHECK(real.entered("1234,567") == 1234.567);
  CHECK(real.entered("1,25") == 1.25);
  CHECK(real.entered("1.250") == 1.25);
  CHECK(real.entered("1 000,125") == 1000.125);
  CHECK(real.entered("0.000 001") == 1e-6);
  CHECK(real.entered("0xFF") == 255);
  CHECK(real.entered("0.1+0.2-0.3") == 0);
  for (const char* bad : {"1,000", "1__0", "0x", "0xFG", "1,00,0", "+=1", "1e99999999999"}) {
    INFO(bad);
    CHECK(!parse_number(bad));
  }
}

TEST_CASE("a vector field edits integers exactly too") {
  std::array<std::int64_t, 2> span{1767225600123456789, 9007199254740993};
  Harness ui([&](Ui& frame) { vector_field(frame, "Span", span); });
  ui.click("Span/X");
  ui.key("up");
  CHECK(span == std::array<std::int64_t, 2>{1767225600123456790, 9007199254740993});
}

TEST_CASE("plots and progress bars keep the digits that tell their values apart") {
  const std::vector<double> times{1767225600.25, 1767225600.5};
  const std::vector<float> levels{1000.001F, 1000.002F};
  Harness ui([&](Ui& frame) {
    line_plot(frame, "Times", {{"", times}});
    line_plot(frame, "Levels", {{"", levels}});
    progress_bar(frame, "Begun", 0.004);
    progress_bar(frame, "Nearly", 1 - 1e-9);
  });
  CHECK(ui.value("Times") == "1767225600.25 to 1767225600.5");
  CHECK(ui.value("Levels") == "1000.001 to 1000.002");
  CHECK(ui.value("Begun") == "<1%");
  CHECK(ui.value("Nearly") == "99%");
}

TEST_CASE("a hexadecimal field shows and reads its bits") {
  Rig rig(255, {.hex = true});
  CHECK(rig.ui.value("N") == "0xFF");
  rig.ui.expect("N", "255");
  rig.ui.expect("N", "0xff");
  CHECK(rig.entered("10") == 16);
  CHECK(rig.entered("0b1") == 0xB1);
  CHECK(rig.entered("1e3+a") == 0x1ED);
  CHECK(rig.entered("0xFFFFFFFE") == -2);
  CHECK(rig.ui.value("N") == "0xFFFFFFFE");
}

TEST_CASE("a suffix is shown, may be typed, and keeps other units out") {
  Rig rig(2.5, {.decimals = 1, .suffix = std::string(" m") + "m"});
  CHECK(rig.ui.value("N") == "2.5 mm");
  rig.ui.expect("N", "2.5");
  CHECK(rig.entered("5mm + 1 MM") == 6);
  CHECK(rig.refusal("5 cm") == "“cm” is not a unit of this field");
  for (const char* suffix :
       {"%", " °C", " m/s²", "×", "x", " µs", " eV", " px", " 1/s", " pints"}) {
    INFO(suffix);
    rig.options.suffix = suffix;
    rig.value = 0;
    CHECK(rig.entered(std::string("2*20") + suffix) == 40);
    rig.value = 7;
    rig.ui.settle();
    const std::string shown = rig.ui.value("N");
    rig.value = 0;
    CHECK(rig.entered(shown) == 7);
  }
  rig.options.suffix = std::string(65, 'm');
  CHECK(rig.ui.take_diagnostics([&] { rig.ui.frame(); }).size() == 1);
}

TEST_CASE("a logarithmic slider gives each power of ten the same length") {
  Rig rig(1.0, {.min = 1e-6, .max = 100, .logarithmic = true}, true);
  for (const auto& [x, value] : {std::pair{25.0, 1e-5}, {100, 0.01}, {175, 10}, {112.5, 0.0316}}) {
    rig.ui.click(Vec2d{x, 12});
    CHECK(rig.value == value);
  }
  CHECK(rig.after("home") == 1e-6);
  CHECK(rig.after("right") == 1.2e-6);

  Rig count(0, {.min = 0, .max = 1000000, .logarithmic = true}, true);
  count.ui.click(Vec2d{100, 12});
  CHECK((count.value > 500 && count.value < 2000));
  CHECK(count.after("home") == 0);
  CHECK(count.after("right") == 1);

  Rig across(1.0, {.min = -100, .max = 100, .logarithmic = true}, true);
  across.ui.click(Vec2d{100, 12});
  CHECK(across.value == 0);
  across.ui.click(Vec2d{50, 12});
  CHECK((across.value < -0.01 && across.value > -1));
}

TEST_CASE("a double-click on a slider types, and leaves no change behind") {
  Rig rig(1.0, {.min = 0, .max = 10}, true);
  rig.ui.move({150, 12});
  for (int click = 0; click < 2; ++click) {
    rig.ui.press();
    rig.ui.release();
  }
  CHECK(rig.ui.value("N") == "1");
  CHECK(rig.after("escape") == 1);
  rig.ui.advance(Seconds(1));
  CHECK(rig.phases.take() == "b~~X");
  rig.ui.double_click("N");
  rig.ui.type("4");
  CHECK(rig.after("enter") == 4);
  CHECK(rig.phases.take() == "b~~Xb~C");
  rig.ui.play("move 20 12\nclick\nclick\nkey escape\nmove 60 12\nclick\nexpect N 3");
  CHECK(rig.phases.take() == "b~~Xb~C");
}

TEST_CASE("a click on a slider is committed once it cannot be half of a double-click") {
  Rig rig(1.0, {.min = 0, .max = 10}, true);
  rig.ui.move({150, 12});
  rig.ui.press();
  rig.ui.release();
  CHECK(rig.phases.take() == "b~");
  const int way = GENERATE(0, 1, 2, 3, 4, 5);
  if (way == 0) rig.ui.advance(Seconds(0.4));
  if (way == 1) rig.ui.move_by({0, 30});
  if (way == 2) rig.ui.key("ctrl+z");
  if (way == 3) rig.ui.key("tab");
  if (way == 4) rig.ui.key("right");
  if (way == 5) {
    rig.ui.push(PointerMoveEvent{{20, 12}});
    rig.ui.push(ButtonEvent{.down = true});
    rig.ui.push(ButtonEvent{.down = false});
    rig.ui.settle();
  }
  rig.ui.advance(Seconds(way == 5 ? 1 : 0));
  CHECK(rig.phases.take() == (way == 5 ? "Cb~C" : way == 4 ? "~C" : "C"));
  CHECK(rig.value == (way == 5 ? 1 : way == 4 ? 7.6 : 7.5));
}

TEST_CASE("Shift makes a slider's drag fine, with no jump at either end of it") {
  Rig rig(1.0, {.min = 0, .max = 10}, true);
  rig.ui.key_down(Key::Shift);
  rig.ui.move({100, 12});
  rig.ui.press();
  CHECK(rig.value == 1);
  rig.ui.move_by({20, 0});
  CHECK(rig.value == 1.1);
  rig.ui.key_up(Key::Shift);
  rig.ui.move_by({20, 0});
  CHECK(rig.value == 2.1);
  rig.ui.release();
  rig.ui.drag({40, 12}, {100, 12}, {.release = false});
  rig.ui.key_down(Key::Shift);
  rig.ui.move_by({-1, 0});
  CHECK(rig.value == 4.995);
}

TEST_CASE("an operation applies to each of several values, within the limits") {
  std::vector<std::int64_t> values{1, 40, -9007199254740993};
  std::vector<std::int64_t> before;
  test::Phases phases;
  Harness ui([&](Ui& frame) {
    std::int64_t shown = values[0];
    NumberChange change;
    const bool mixed = values[0] != values[1];
    const Response response =
        number_field(frame, "N", shown, {.max = 100, .mixed = mixed, .change = &change});
    phases.add(response);
    if (response.began) before = values;
    for (std::size_t at = 0; response.changed && at < values.size(); ++at) {
      values[at] = change.applied_to(before[at]);
    }
  });
  const auto entered = [&](std::string_view text) {
    ui.click("N");
    ui.type(text);
    ui.key("enter");
    return values;
  };
  CHECK(entered("-=1") == std::vector<std::int64_t>{0, 39, -9007199254740994});
  CHECK(entered("*=3") == std::vector<std::int64_t>{0, 100, -27021597764222982});
  CHECK(entered("/= 2") == std::vector<std::int64_t>{0, 50, -13510798882111491});
  CHECK(phases.take() == "b~Cb~Cb~C");
  ui.drag_by("N", {20, 0}, {.release = false});
  ui.key("escape");
  ui.release();
  CHECK(values == std::vector<std::int64_t>{0, 50, -13510798882111491});
  CHECK(entered("-1") == std::vector<std::int64_t>{-1, -1, -1});
}

TEST_CASE("an operation works on one value, and is refused where it would flatten several") {
  Rig rig(0.1);
  CHECK(rig.entered("+=0.2") == 0.3);
  CHECK(rig.entered("/=3") == 0.1);
  rig.ui.type("*=3");
  CHECK(rig.after("enter") == 0.3);
  CHECK(rig.refusal("/=0") == "Cannot divide by zero");
  rig.options.mixed = true;
  CHECK(rig.refusal("+=1") == "These values differ, and can only be set to one number");
  CHECK(rig.value == 0.3);
}
