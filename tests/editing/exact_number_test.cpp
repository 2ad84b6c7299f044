#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <random>

#include "editing/number_rig.hpp"

using namespace zui;
using test::Rig;

namespace {

template <class T>
constexpr T lowest = std::numeric_limits<T>::lowest();
template <class T>
constexpr T highest = std::numeric_limits<T>::max();

template <class T>
void check_integers() {
  INFO(sizeof(T) << " bytes from " << +lowest<T>);
  std::mt19937_64 random(sizeof(T));
  Rig<T> rig(0);
  for (int round = 0; round < 40; ++round) {
    const std::array edges{lowest<T>, highest<T>, T(lowest<T> + 1), T(highest<T> - 1)};
    const T value = round < 4 ? edges.at(static_cast<std::size_t>(round))
                              : static_cast<T>(random() >> (round % 3 == 0 ? random() % 64 : 0));
    rig.options.hex = round % 5 == 4;
    rig.value = value;
    rig.ui.settle();
    const std::string shown = rig.ui.value("N");
    if (!rig.options.hex) REQUIRE(shown == std::to_string(value));
    rig.value = 1;
    REQUIRE(rig.entered(shown) == value);
    const T above = value == highest<T> ? value : T(value + 1);
    REQUIRE(rig.after("up") == above);
    REQUIRE(rig.after("down") == T(above - 1));
    rig.ui.drag_by("N", {-20, 0}, {.steps = 1, .release = false});
    REQUIRE(rig.value == (above - 1 < lowest<T> + 20 ? lowest<T> : T(above - 21)));
    REQUIRE(rig.after("escape") == T(above - 1));
    rig.ui.release();
  }
  Rig<T> bar(0, {.min = lowest<T>, .max = highest<T>}, true);
  bar.ui.click(Vec2d{150, 12});
  const T three_quarters = T(highest<T> - highest<T> / (lowest<T> < 0 ? 2 : 4));
  CHECK((bar.value == three_quarters || bar.value == three_quarters - 1));
  CHECK(bar.after("end") == highest<T>);
  CHECK(bar.after("pageup") == highest<T>);
  CHECK(bar.after("home") == lowest<T>);
  CHECK(bar.after("pagedown") == lowest<T>);
  CHECK(bar.after("right") > lowest<T>);
  CHECK(bar.after("left") == lowest<T>);
}

template <class T, class Bits>
void check_reals() {
  std::mt19937_64 random(sizeof(T));
  Rig<T> rig(0);
  const std::array edges{lowest<T>, highest<T>, std::numeric_limits<T>::min(),
                         std::numeric_limits<T>::denorm_min(), T(7.038531e-26F)};
  for (std::size_t round = 0; round < 150; ++round) {
    T value =
        round < edges.size() ? edges.at(round) : std::bit_cast<T>(static_cast<Bits>(random()));
    int exponent = 0;
    if (round % 2 == 1 && round > edges.size()) {
      value = std::ldexp(std::frexp(value, &exponent), static_cast<int>(random() % 80) - 25);
    }
    if (!std::isfinite(value)) continue;
    rig.value = value;
    rig.ui.settle();
    const std::string shown = rig.ui.value("N");
    INFO(shown);
    // The largest double rounds to a text that is past it.
    if (std::abs(value) < highest<T>) {
      REQUIRE(parse_number(shown).value() == Approx(value).epsilon(0.01));
    }
    rig.ui.click("N");
    const std::string offered = test::copied(rig.ui);
    REQUIRE(rig.after("enter") == value);
    REQUIRE(rig.phases.take().empty());
    rig.value = 1;
    REQUIRE(rig.entered(offered) == value);
    const bool rises = value < 0;
    const T next = rig.after(rises ? Chord("up") : Chord("down"));
    REQUIRE((rises ? next > value : next < value));
    REQUIRE(rig.ui.value("N") != shown);
    REQUIRE(std::abs(next - value) <= std::abs(value));
    const T back = rig.after(rises ? Chord("down") : Chord("up"));
    REQUIRE(std::abs(back - value) <= std::abs(value) * std::numeric_limits<T>::epsilon() * 2);
    rig.phases.take();
  }
  Rig<T> bar(0, {.min = lowest<T>, .max = highest<T>}, true);
  bar.ui.click(Vec2d{150, 12});
  CHECK(bar.value == Approx(highest<T> / 2));
  for (int key = 0; key < 3; ++key) bar.ui.key("pageup");
  CHECK(bar.value == highest<T>);
}

}  // namespace

TEST_CASE("integers of every width are shown, typed, stepped, dragged and slid exactly") {
  check_integers<std::int8_t>();
  check_integers<std::uint8_t>();
  check_integers<std::int16_t>();
  check_integers<std::uint16_t>();
  check_integers<std::int32_t>();
  check_integers<std::uint32_t>();
  check_integers<std::int64_t>();
  check_integers<std::uint64_t>();
}

TEST_CASE("floats and doubles of every size are readable, typed back exactly and stepped") {
  check_reals<float, std::uint32_t>();
  check_reals<double, std::uint64_t>();
}

TEST_CASE("sums in a 64-bit field are exact") {
  Rig<std::uint64_t> rig(0);
  CHECK(rig.entered("18446603336526616000") == 18446603336526616000U);
  CHECK(rig.entered("2^64-2") == 18446744073709551614U);
  CHECK(rig.entered("-=3") == 18446744073709551611U);
  CHECK(rig.entered("4294967297*4294967293") == 18446744065119617021U);
  CHECK(rig.entered("18446744073709551615/5*3") == 11068046444225730969U);
  CHECK(rig.entered("1767225600.123456789e9") == 1767225600123456789U);
  CHECK(rig.entered("*=3") == 5301676800370370367U);
  CHECK(rig.entered("/=3") == 1767225600123456789U);
  CHECK(rig.entered("1e18+1") == 1000000000000000001U);
  CHECK(rig.entered("0xFFFF_8000_0000_0001") == 0xFFFF800000000001U);
  CHECK(rig.entered("2^64") == highest<std::uint64_t>);
  CHECK(rig.entered("3-4") == 0);
}

TEST_CASE("limits and steps of 64 bits are exact, for tests and screen readers too") {
  constexpr std::int64_t base = 1767225600123456789;
  Rig rig(base, {.min = base - 3, .max = base + 5});
  CHECK(rig.entered("0") == base - 3);
  CHECK(rig.after("pageup") == base + 5);
  rig.ui.expect("N", "1767225600123456794");
  CHECK_THROWS(rig.ui.expect("N", "1767225600123456795"));
  rig.ui.push(ActionEvent{rig.ui.find("N").id, ActionEvent::Action::SetValue, double(base + 5)});
  rig.ui.settle();
  CHECK(rig.value == base + 5);

  Rig bar(base, {.min = base, .max = base + 10}, true);
  bar.ui.click(Vec2d{60, 12});
  CHECK(bar.value == base + 3);
  Rig strides(std::int64_t{1}, {.step = base});
  strides.ui.key("tab");
  CHECK(strides.after("up") == base + 1);
  CHECK(strides.after("pageup") == highest<std::int64_t>);
}

TEST_CASE("digits and steps suit the value and the range") {
  for (const auto& [value, text] : {std::pair{0.0004, "0.0004"},
                                    {0.05, "0.050"},
                                    {0.012345, "0.0123"},
                                    {-2.5e-9, "-2.5e-9"},
                                    {0.0, "0.000"}}) {
    CHECK(Rig(value).ui.value("N") == text);
  }
  CHECK(Rig(123456.7F).ui.value("N") == "123456.700");
  CHECK(Rig(1.0002, {.step = 0.0001}).ui.value("N") == "1.0002");
  CHECK(Rig(0.25, {.decimals = 0}).ui.value("N") == "0.25");

  const auto stepped = [](auto value, NumberOptions options = {}) {
    Rig rig(value, std::move(options));
    rig.ui.key("tab");
    return rig.after("up");
  };
  CHECK(stepped(500000.0F) == 500001);
  CHECK(stepped(16777216.0F, {.step = 1}) == 16777218.0F);
  CHECK(stepped(0.0004) == 0.00041);
  CHECK(stepped(1767225600.123456) == 1767225600.133456);
  CHECK(stepped(0.2, {.step = 0.1F}) == 0.3);
  CHECK(stepped(0.0, {.min = 0, .max = 1e-6}) == 1e-8);

  Rig tiny(1e-4);
  tiny.ui.key("tab");
  CHECK(tiny.after("pagedown") == 0);
  CHECK(tiny.after("pagedown") == -1e-4);

  Rig bar(1e-5, {.min = 1e-5, .max = 4e-4, .decimals = GENERATE(-1, 3)}, true);
  CHECK(bar.ui.find("N").value.starts_with("0.00001"));
  bar.ui.click(Vec2d{100, 12});
  CHECK(bar.value == 2.05e-4);
  CHECK(bar.after("right") == 2.089e-4);
}

TEST_CASE("a field of any width shows a text that is near its value, or none") {
  for (const double value : {0.00042, -1.26e-7, 0.0151, 123456.789, -9.99e250, 999.96}) {
    Rig rig(value, {.suffix = " ms"});
    for (int width = 24; width < 130; width += 3) {
      rig.options.width = static_cast<float>(width);
      rig.ui.settle();
      std::string text = rig.ui.texts("N").at(0).shown;
      INFO(text << " in " << width);
      REQUIRE(test::width_of(rig.ui, text) <= std::max(width - 11, 13));
      if (text == "…" && width < 64) continue;
      if (text.ends_with(" ms")) text.resize(text.size() - 3);
      REQUIRE(parse_number(text).value() == Approx(value).epsilon(0.34));
    }
  }
  Rig address(0xFFFF800012345678, {.width = 80, .hex = true});
  const std::string text = address.ui.texts("N").at(0).shown;
  CHECK((text.starts_with("0x…") && text.ends_with("678")));
}
