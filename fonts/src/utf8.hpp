#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include <zui/fonts/detail/decode_utf8.hpp>

namespace zui::detail {

inline constexpr char32_t replacement_character = 0xFFFD;
inline constexpr char32_t soft_hyphen = 0xAD;

constexpr bool is_ascii(char byte) { return static_cast<std::uint8_t>(byte) < 0x80; }
constexpr bool is_ascii(std::string_view text) {
  return std::all_of(text.begin(), text.end(), [](char byte) { return is_ascii(byte); });
}
constexpr bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

/// Whether a character is known, without asking ICU, to be no mark, emoji, invisible format or
/// right-to-left letter. It takes in all that the engine itself adds to ASCII text.
constexpr bool is_plain(char32_t code) {
  if (code < 0x300) return code != soft_hyphen;
  constexpr std::array<std::pair<char32_t, char32_t>, 12> ranges{{
      {0x0370, 0x0482},  // Greek and Cyrillic.
      {0x048A, 0x052F},
      {0x1E00, 0x1FFF},  // More Latin and Greek.
      {0x2010, 0x2027},  // Punctuation.
      {0x2030, 0x205E},
      {0x2070, 0x20BF},  // Superscripts and currencies.
      {0x2100, 0x22FF},  // Arrows and mathematics.
      {0x3041, 0x3096},  // Kana.
      {0x30A0, 0x30FF},
      {0x4E00, 0x9FFF},  // Han.
      {0xAC00, 0xD7A3},  // Hangul syllables.
      {replacement_character, replacement_character},
  }};
  return std::ranges::any_of(
      ranges, [&](const auto& range) { return code >= range.first && code <= range.second; });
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
