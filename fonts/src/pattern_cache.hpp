#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "digits.hpp"
#include "line_cache.hpp"
#include "number_table.hpp"

namespace zui::detail {

/// A text with a zero for each digit, as a key.
class Pattern {
 public:
  /// `key` is that of `text`.
  Pattern(std::string_view text, const LineCache::Key& key) : key_(key), size_(text.size()) {
    if (size_ <= LineCache::short_size) {
      has_digits_ = (digit_bits(key.head) | digit_bits(key.tail)) != 0;
      key_.head &= ~digit_bits(key.head);
      key_.tail &= ~digit_bits(key.tail);
    } else if (size_ <= max_pattern_bytes) {
      has_digits_ = zero_digits(text, bytes_.data());
      if (has_digits_) key_.head = LineCache::hash_long(long_text());
    }
  }

  /// False for a text with no digits, or too long to have a pattern.
  explicit operator bool() const { return has_digits_; }
  const LineCache::Key& key() const { return key_; }
  /// Empty for a short text, which its key holds.
  std::string_view long_text() const {
    return {bytes_.data(), size_ > LineCache::short_size ? size_ : 0};
  }

 private:
  LineCache::Key key_;
  std::size_t size_;
  bool has_digits_ = false;
  std::array<char, max_pattern_bytes> bytes_;
};

/// Shaped lines with blanks for their digits. Most text that changes does so only in its numbers,
/// and where all digits are as wide, one such line serves for any of them, in any script.
class PatternCache {
 public:
  /// No blank may lie further along its line, so that filling one need not check.
  static constexpr std::int64_t max_blank_x = max_line_pixels - 1024;

  /// Stands in a line's glyphs for the digit at `byte` of its text. No real glyph lacks a width.
  static GlyphQuad blank(std::size_t byte, Subpixel place) {
    return {.x = static_cast<std::int16_t>(place.pixel()),
            .y = static_cast<std::int16_t>(place.phase()),
            .width = 0,
            .height = static_cast<std::uint16_t>(byte),
            .texel = 0};
  }

  /// The line of `text`, in `arena`, from that of its pattern.
  static const TextLine* fill(const TextLine& pattern, std::string_view text,
                              const NumberTable& numbers, LineArena& arena) {
    LineWriter line(arena, text);
    for (const GlyphQuad& quad : pattern.glyphs) {
      if (quad.width != 0) {
        line.add(quad, 0);
      } else {
        line.add(numbers.digit(text[quad.height], static_cast<std::size_t>(quad.y)), quad.x);
      }
    }
    return line.finish(pattern.width, pattern.metrics);
  }

  /// Null if the pattern has no line.
  const TextLine* find(const Pattern& pattern) {
    return pattern ? lines_.find(pattern.key(), pattern.long_text()) : nullptr;
  }
  /// Notes that `pattern` was not found, and returns whether the last one with this `place` was the
  /// same.
  bool recurs(const Pattern& pattern, std::uint64_t place) {
    const auto tag = static_cast<std::uint32_t>(LineCache::hash(pattern.key()) >> 32U);
    return std::exchange(missed_[place % missed_.size()], tag) == tag;
  }
  /// `line` has blanks for all its digits, and no more glyphs than its text has bytes.
  void insert(const Pattern& pattern, TextLine line) {
    line.text = pattern.long_text();
    lines_.insert(pattern.key(), line);
  }

  void begin_frame() { lines_.begin_frame(); }
  void clear() { lines_.clear(); }

 private:
  LineCache lines_;
  std::array<std::uint32_t, 8192> missed_{};
};

}  // namespace zui::detail
