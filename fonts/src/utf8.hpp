#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include <zui/fonts/detail/decode_utf8.hpp>

namespace zui::detail {

inline constexpr char32_t replacement_character = 0xFFFD;

constexpr bool is_ascii(char byte) { return static_cast<std::uint8_t>(byte) < 0x80; }
constexpr bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return is_ascii(byte); });
}
constexpr bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

/// Whether a character is known, without asking ICU, to be no mark, emoji, invisible format or
/// right-to-left letter. It takes in all that the engine itself adds to ASCII text.
constexpr bool is_plain(char32_t code) {
  constexpr char32_t soft_hyphen = 0xAD;
  return (code < 0x300 && code != soft_hyphen) || code == U'…' || code == replacement_character;
}

/// The longest start of `text` that has at most `limit` bytes and splits no character.
constexpr std::string_view utf8_prefix(std::string_view text, std::size_t limit) {
  if (text.size() <= limit) return text;
  for (std::size_t back = 0; back < 4 && back <= limit; ++back) {
    const bool continues = (static_cast<std::uint8_t>(text[limit - back]) & 0xC0U) == 0x80;
    if (!continues) return text.substr(0, limit - back);
  }
  return text.substr(0, limit);
}

}  // namespace zui::detail
