#include <array>
#include <charconv>
#include <cmath>

#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "fuzz.hpp"

void zui::test::fuzz(std::string_view input) {
  for (const Unit unit : {Unit::None, Unit::Metres, Unit::Degrees, Unit::Percent}) {
    const Result<double> number = parse_number(input, unit);
    if (!number) {
      require(!number.error().message.empty(), "a refusal has a cause");
      continue;
    }
    require(std::isfinite(*number), "a number is finite");
    std::array<char, 32> text{};
    const std::string_view exact(text.data(),
                                 std::to_chars(text.data(), &text.back(), *number).ptr);
    require(parse_number(exact, unit) == *number, std::string(exact) + " reads back");
  }
  if (const Result<Color> color = parse_color(input)) {
    require(parse_color(to_hex(*color)) == *color, "a colour reads back");
  }
}
