#include "widgets/color/hsv.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <zui/ui/widgets/color.hpp>

namespace zui {

Color detail::Hsv::color() const {
  const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
  const auto channel = [&](float sixths) {
    const float round = std::fmod(sixths + hue * 6, 6.0F);
    return byte(value * (1 - saturation * std::clamp(std::min(round, 4 - round), 0.0F, 1.0F)));
  };
  return {channel(5), channel(3), channel(1), byte(alpha)};
}

void detail::Hsv::follow(Color wanted) {
  if (color().a != wanted.a) alpha = static_cast<float>(wanted.a) / 255;
  if (color() == wanted) return;
  const float r = wanted.r;
  const float g = wanted.g;
  const float b = wanted.b;
  const float most = std::max({r, g, b});
  const float spread = most - std::min({r, g, b});
  value = most / 255;
  if (most > 0) saturation = spread / most;
  if (spread == 0) return;
  float sixths = 4 + (r - g) / spread;
  if (most == g) sixths = 2 + (b - r) / spread;
  if (most == r) sixths = (g - b) / spread;
  hue = (sixths < 0 ? sixths + 6 : sixths) / 6;
}

std::string to_hex(Color color) {
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string text = "#";
  for (const std::uint8_t channel : {color.r, color.g, color.b, color.a}) {
    text.append({digits[channel / 16U], digits[channel % 16U]});
  }
  if (color.a == 255) text.resize(7);
  return text;
}

Result<Color> parse_color(std::string_view text, std::uint8_t alpha) {
  constexpr std::string_view around = " \t\r\n\"';";
  text.remove_prefix(std::min(text.size(), text.find_first_not_of(around)));
  text = text.substr(0, text.find_last_not_of(around) + 1);
  for (const std::string_view prefix : {"#", "0x", "0X"}) {
    if (text.starts_with(prefix)) text.remove_prefix(prefix.size());
  }
  const std::size_t size = text.size();
  if ((size != 3 && size != 4 && size != 6 && size != 8) ||
      text.find_first_not_of("0123456789abcdefABCDEF") != std::string_view::npos) {
    return fail("A colour is 3, 4, 6 or 8 hex digits, such as #C08A52.");
  }
  const std::size_t each = size <= 4 ? 1 : 2;
  std::array<std::uint8_t, 4> channels{0, 0, 0, alpha};
  for (std::size_t at = 0; at * each < size; ++at) {
    const char* first = text.data() + at * each;
    std::from_chars(first, first + each, channels[at], 16);
    if (each == 1) channels[at] *= 17;
  }
  return Color{channels[0], channels[1], channels[2], channels[3]};
}

}  // namespace zui
