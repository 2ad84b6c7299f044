#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include <zui/base/rect.hpp>

namespace zui::detail {

/// A place in a font's table, whose numbers are big-endian. Past the end it reads zeros.
struct TableReader {
  std::span<const std::uint8_t> bytes{};

  std::uint32_t whole(std::size_t at, std::size_t size) const {
    std::uint32_t value = 0;
    if (at > bytes.size() || size > bytes.size() - at) return value;
    for (const std::uint8_t byte : bytes.subspan(at, size)) value = value << 8U | byte;
    return value;
  }
  float units(std::size_t at) const { return static_cast<std::int16_t>(whole(at, 2)); }
  Vec2 point(std::size_t at) const { return {units(at), units(at + 2)}; }
  /// Fixed-point numbers of 2.14 and of 16.16 bits.
  float fraction(std::size_t at) const { return units(at) / 16384; }
  float fixed(std::size_t at) const {
    return units(at) + static_cast<float>(whole(at + 2, 2)) / 65536;
  }

  /// Where the offset of `size` bytes at `at` leads. An offset of zero leads nowhere.
  TableReader child(std::size_t at, std::size_t size = 3) const {
    const std::size_t offset = whole(at, size);
    return {offset > 0 && offset < bytes.size() ? bytes.subspan(offset) : bytes.first(0)};
  }

  /// Where the last record starts whose glyph, which comes first in it, is at most `glyph`; or
  /// zero. The records are sorted, and follow their count of 32 bits at `at`.
  std::size_t find(std::size_t at, std::size_t record_size, std::uint32_t glyph) const {
    std::size_t low = 0;
    std::size_t high = std::min<std::size_t>(whole(at, 4), bytes.size() / record_size);
    while (low < high) {
      const std::size_t middle = (low + high) / 2;
      if (whole(at + 4 + middle * record_size, 2) <= glyph) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low > 0 ? at + 4 + (low - 1) * record_size : 0;
  }
};

}  // namespace zui::detail
