#include "latin_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "line_writer.hpp"
#include "number_table.hpp"

namespace zui::detail {
namespace {

/// With this many fraction bits, and the scale rounded up, multiplying an advance by the scale
/// gives exactly what Font::scaled() does: the error is less than any distance from a tie.
constexpr int scale_bits = 38;
/// With these limits no glyph passes max_line_pixels, so that placing one need not check.
constexpr std::int32_t max_glyph_reach = 2048;
constexpr Fixed max_width = (max_line_pixels - max_glyph_reach - 1) * fixed_one;

/// Marks the bytes whose slot depends on the bytes around them.
constexpr std::uint8_t look_around = 0xFF;
constexpr auto slots_by_byte = [] {
  std::array<std::uint8_t, 256> table{};
  table.fill(look_around);
  for (char32_t code = 0; code < 0x80; ++code) {
    const bool in_numbers = leads_digits('0', code) || leads_digits(' ', code);
    if (!in_numbers) table[code] = static_cast<std::uint8_t>(slot_of(code));
  }
  return table;
}();

/// Reads a character that is not ASCII, and leaves `at` on its last byte. Unlike decode_utf8() it
/// makes no call, which would cost every character's loop its registers.
[[gnu::always_inline]] inline Slot read_wide(const char*& at, const char* end) {
  const auto byte = [&](int index) -> char32_t { return static_cast<std::uint8_t>(at[index]); };
  const auto continues = [&](int index) { return end - at > index && byte(index) >> 6U == 2; };
  if (byte(0) >= 0xC2 && byte(0) < 0xE0 && continues(1)) {
    const char32_t code = (byte(0) & 0x1FU) << 6U | (byte(1) & 0x3FU);
    at += 1;
    return slot_of(code);
  }
  if (byte(0) <= 0xE0 || byte(0) >= 0xF0 || !continues(1) || !continues(2)) return other_slot;
  const char32_t code = (byte(0) & 0xFU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU);
  at += 2;
  return slot_of(code);
}

/// Calls `visit(before, slot)` for each character, and returns the last slot. It stops with
/// other_slot if `visit` returns false.
template <class Visit>
[[gnu::always_inline]] inline Slot for_each_pair(std::string_view text, Visit visit) {
  Slot before = edge_slot;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    Slot slot = slots_by_byte[static_cast<std::uint8_t>(*at)];
    if (slot == look_around) [[unlikely]] {
      if (const auto code = static_cast<std::uint8_t>(*at); is_ascii(*at)) {
        const bool tabular =
            at + 1 != end && is_digit(static_cast<std::uint8_t>(at[1])) &&
            leads_digits(before == edge_slot ? U' ' : static_cast<char32_t>(before), code);
        slot = tabular ? tabular_slot_of(code) : code;
      } else {
        slot = read_wide(at, end);
      }
    }
    if (!visit(before, slot)) [[unlikely]] {
      return other_slot;
    }
    before = slot;
  }
  return before;
}

/// A bare number is tabular throughout, which for_each_pair() does not know.
[[gnu::always_inline]] inline bool is_in_reach(std::string_view text) {
  return text.size() <= max_line_bytes && !NumberTable::is_number(text);
}

}  // namespace

LatinTable::LatinTable(const Font& font, float pixels, GlyphCache& glyphs)
    : font_(font),
      pairs_(font.pairs()),
      glyphs_(glyphs),
      pixels_(pixels),
      metrics_(font.metrics(pixels)) {
  const auto scaled_em = static_cast<std::uint64_t>(std::ldexp(pixels * fixed_one, scale_bits));
  scale_ = (scaled_em + font.units_per_em() - 1) / font.units_per_em();
}

/// Calls `visit(slot, pen)` for each character, and returns the width. That is negative if `visit`
/// returns false, or if a pair has not been learnt or needs the shaper.
template <class Visit>
[[gnu::always_inline]] inline Fixed LatinTable::walk(std::string_view text, Visit visit) const {
  const PairTable& pairs = pairs_;
  const std::uint64_t scale = scale_;
  Fixed pen = 0;
  const auto advance = [&](Slot before, Slot slot) {
    const std::int64_t units = pairs.known_advance(before, slot);
    if (units < 0) return false;
    constexpr std::uint64_t half = std::uint64_t{1} << (scale_bits - 1);
    pen += static_cast<Fixed>((static_cast<std::uint64_t>(units) * scale + half) >> scale_bits);
    return true;
  };
  const Slot last = for_each_pair(
      text, [&](Slot before, Slot slot) { return advance(before, slot) && visit(slot, pen); });
  return advance(last, edge_slot) && pen <= max_width ? pen : -1;
}

Fixed LatinTable::width_of(std::string_view text) {
  if (!is_in_reach(text)) return -1;
  const Fixed width = walk(text, [](Slot, Fixed) { return true; });
  return width >= 0 ? width : learn_width(text);
}

const TextLine* LatinTable::lay_out(std::string_view text, LineArena& arena) {
  if (!is_in_reach(text)) return nullptr;
  const Image* const images = images_.data();
  if (images == nullptr) return learn_line(text, arena);
  LineWriter line(arena, text);
  const Fixed width = walk(text, [&](Slot slot, Fixed pen) {
    const Subpixel place(pen);
    const Image& image = images[slot * phase_count + place.phase()];
    if (image.quad.width == 0) [[unlikely]] {
      return image.drawn;
    }
    line.add(image.quad, place.pixel());
    return true;
  });
  return width >= 0 ? line.finish(width, metrics_) : learn_line(text, arena);
}

Fixed LatinTable::learn_width(std::string_view text) {
  const auto learn = [&](Slot before, Slot slot) { return pairs_.advance(before, slot) >= 0; };
  if (!learn(for_each_pair(text, learn), edge_slot)) return -1;
  return walk(text, [](Slot, Fixed) { return true; });
}

const TextLine* LatinTable::learn_line(std::string_view text, LineArena& arena) {
  if (learn_width(text) < 0) return nullptr;
  images_.resize(slot_count * phase_count);
  const auto draw = [&](Slot slot, Fixed pen) {
    const std::size_t phase = Subpixel(pen).phase();
    Image& image = images_[slot * phase_count + phase];
    if (image.drawn) return true;
    GlyphQuad quad = glyphs_.get(font_, pairs_.glyph(slot), pixels_, phase);
    const std::int32_t top = quad.y + metrics_.baseline;
    const std::int32_t reach = std::max({-quad.x, -top, quad.x + quad.width, top + quad.height});
    if (reach > max_glyph_reach) return false;
    quad.y = static_cast<std::int16_t>(top);
    image = {quad, true};
    return true;
  };
  return walk(text, draw) >= 0 ? lay_out(text, arena) : nullptr;
}

}  // namespace zui::detail
