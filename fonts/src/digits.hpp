#pragma once

// Finds and zeroes the digits of a text, eight bytes at a time.

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace zui::detail {

/// Up to this size, texts that differ only in their digits share their layout.
inline constexpr std::size_t max_pattern_bytes = 256;

/// 0x0F in each byte of `bytes` that is a digit. Clearing those bits makes it a zero.
constexpr std::uint64_t digit_bits(std::uint64_t bytes) {
  constexpr std::uint64_t each = 0x0101010101010101U;
  const std::uint64_t value = bytes ^ each * '0';
  const std::uint64_t ten_or_more = ((value & each * 0x7F) + each * (0x80 - 10)) | value;
  return (~ten_or_more >> 7U & each) * 0x0F;
}

/// Copies `text` to `pattern` with a zero for each digit. Returns whether there was any.
inline bool zero_digits(std::string_view text, char* pattern) {
  std::uint64_t any = 0;
  const auto copy = [&](std::size_t at, std::size_t count) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, text.data() + at, count);
    any |= digit_bits(bytes);
    bytes &= ~digit_bits(bytes);
    std::memcpy(pattern + at, &bytes, count);
  };
  if (text.size() >= 8) {
    for (std::size_t at = 0; at + 8 < text.size(); at += 8) copy(at, 8);
    copy(text.size() - 8, 8);
  } else {
    for (std::size_t at = 0; at < text.size(); ++at) copy(at, 1);
  }
  return any != 0;
}

}  // namespace zui::detail
