#pragma once

#include <cstdint>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui {

/// What a number measures, which decides the units that may be typed after it.
enum class Unit : std::uint8_t { None, Metres, Degrees, Percent };

/// Reads a number or a sum as people type it, in any locale: "1,5", "1 000", "2*(3+1)", "pi/2",
/// "0xFF", "90°", "25 cm". It refuses "1,000", which is a thousand to some and one to others. The
/// error says what is wrong, to the user.
Result<double> parse_number(std::string_view text, Unit unit = Unit::None);

}  // namespace zui
