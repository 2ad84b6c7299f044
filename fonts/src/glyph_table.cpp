#include "glyph_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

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

/// Reads a character and leaves `at` on its last byte. It gives 0 for most that are not in the
/// alphabet. Unlike decode_utf8() it can be inlined, so the loop around it keeps its registers.
char32_t read_character(const char*& at, const char* end) {
  const auto byte = [&](int index) -> char32_t { return static_cast<std::uint8_t>(at[index]); };
  const auto continues = [&](int index) { return end - at > index && byte(index) >> 6U == 2; };
  if (is_ascii(*at)) return byte(0);
  if (byte(0) >= 0xC2 && byte(0) < 0xE0 && continues(1)) {
    const char32_t code = (byte(0) & 0x1FU) << 6U | (byte(1) & 0x3FU);
    at += 1;
    return code;
  }
  if (byte(0) <= 0xE0 || byte(0) >= 0xF0 || !continues(1) || !continues(2)) return 0;
  const char32_t code = (byte(0) & 0xFU) << 12U | (byte(1) & 0x3FU) << 6U | (byte(2) & 0x3FU);
  at += 2;
  return code;
}

/// Whether `code`, which ends at `at`, is the point or the sign of a number.
bool is_in_number(char32_t before, char32_t code, const char* at, const char* end) {
  return leads_digits(before, code) && at + 1 != end && is_digit(static_cast<std::uint8_t>(at[1]));
}

/// Symbols before the first letter take its script.
Script first_script(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    if (const auto script = script_of(read_character(at, end))) return *script;
  }
  return Script::Latin;
}

/// A bare number is tabular throughout, which the walks do not know.
bool may_take(std::string_view text) {
  return text.size() <= max_line_bytes && !NumberTable::is_number(text);
}

}  // namespace

GlyphTable::GlyphTable(const Font& font, float pixels, GlyphCache& glyphs)
    : font_(font), glyphs_(glyphs), pixels_(pixels), metrics_(font.metrics(pixels)) {
  const auto scaled_em = static_cast<std::uint64_t>(std::ldexp(pixels * fixed_one, scale_bits));
  scale_ = (scaled_em + font.units_per_em() - 1) / font.units_per_em();
  tables_for(Script::Latin);
}

Fixed GlyphTable::scaled(std::int64_t units) const {
  constexpr std::uint64_t half = std::uint64_t{1} << (scale_bits - 1);
  return static_cast<Fixed>((static_cast<std::uint64_t>(units) * scale_ + half) >> scale_bits);
}

GlyphTable::ScriptTables& GlyphTable::tables_for(Script script) {
  ScriptTables& tables = scripts_[static_cast<std::size_t>(script)];
  if (tables.pairs == nullptr) tables.pairs = &font_.pairs(script);
  return tables;
}

template <class Visit>
Fixed GlyphTable::walk_quickly(std::string_view text, Script script, Visit visit) const {
  const PairTable& pairs = *scripts_[static_cast<std::size_t>(script)].pairs;
  Fixed pen = 0;
  Slot before = edge_slot;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    Slot slot = slots_by_byte[static_cast<std::uint8_t>(*at)];
    if (slot == look_around) [[unlikely]] {
      const char32_t code = read_character(at, end);
      slot = first_letter_slot + code - first_letter(script);
      if (code - first_letter(script) >= 0x80) {
        const char32_t previous = before == edge_slot ? U' ' : static_cast<char32_t>(before);
        slot = is_in_number(previous, code, at, end) ? tabular_slot_of(code) : slot_of(code);
        // The same slots hold this script's letters.
        if (slot >= first_letter_slot) return -1;
      }
    }
    const std::int64_t units = pairs.known_advance(before, slot);
    if (units < 0) return -1;
    pen += scaled(units);
    if (!visit(slot, pen)) return -1;
    before = slot;
  }
  const std::int64_t units = pairs.known_advance(before, edge_slot);
  return units < 0 || pen + scaled(units) > max_width ? -1 : pen + scaled(units);
}

template <class Visit>
Fixed GlyphTable::walk(std::string_view text, Visit visit) {
  Script script = first_script(text);
  ScriptTables* tables = &tables_for(script);
  Fixed pen = 0;
  Slot before = edge_slot;
  const auto step_to = [&](Slot slot) {
    const std::int32_t units = tables->pairs->advance(std::exchange(before, slot), slot);
    return units >= 0 && (pen += scaled(units)) <= max_width;
  };
  char32_t previous = ' ';
  const char* const end = text.data() + text.size();
  for (const char* at = text.data(); at != end; ++at) {
    const char32_t code = read_character(at, end);
    if (const Script own = script_of(code).value_or(script); own != script) {
      // Scripts are shaped apart, and symbols go with the letters before them.
      if (!step_to(edge_slot)) return -1;
      script = own;
      tables = &tables_for(script);
    }
    const bool tabular = is_in_number(std::exchange(previous, code), code, at, end);
    const Slot slot = tabular ? tabular_slot_of(code) : slot_of(code, script);
    if (!step_to(slot) || !visit(*tables, slot, pen)) return -1;
  }
  return step_to(edge_slot) ? pen : -1;
}

[[gnu::flatten]] Fixed GlyphTable::width_of(std::string_view text) {
  if (!may_take(text)) return -1;
  const Fixed width = walk_quickly(text, Script::Latin, [](Slot, Fixed) { return true; });
  return width >= 0 ? width : any_width(text);
}

[[gnu::flatten]] Fixed GlyphTable::any_width(std::string_view text) {
  return walk(text, [](const ScriptTables&, Slot, Fixed) { return true; });
}

const TextLine* GlyphTable::quick_line(std::string_view text, Script script,
                                       LineArena& arena) const {
  const std::vector<Image>& drawn = scripts_[static_cast<std::size_t>(script)].images;
  if (drawn.empty()) return nullptr;
  const Image* const images = drawn.data();
  LineWriter line(arena, text);
  const Fixed width = walk_quickly(text, script, [&](Slot slot, Fixed pen) {
    const Subpixel place(pen);
    const Image& image = images[slot * phase_count + place.phase()];
    if (image.quad.width == 0) return image.drawn;
    line.add(image.quad, place.pixel());
    return true;
  });
  return width >= 0 ? line.finish(to_pixels(width), metrics_) : nullptr;
}

[[gnu::flatten]] const TextLine* GlyphTable::lay_out(std::string_view text, LineArena& arena) {
  if (!may_take(text)) return nullptr;
  const TextLine* line = quick_line(text, Script::Latin, arena);
  return line != nullptr ? line : any_line(text, arena);
}

[[gnu::flatten]] const TextLine* GlyphTable::any_line(std::string_view text, LineArena& arena) {
  if (const Script script = first_script(text); script != Script::Latin) {
    if (const TextLine* quick = quick_line(text, script, arena)) return quick;
  }
  LineWriter line(arena, text);
  const Fixed width = walk(text, [&](ScriptTables& tables, Slot slot, Fixed pen) {
    if (tables.images.empty()) tables.images.resize(slot_count * phase_count);
    const Subpixel place(pen);
    Image& image = tables.images[slot * phase_count + place.phase()];
    if (!image.drawn && !draw(image, tables.pairs->glyph(slot), place.phase())) return false;
    if (image.quad.width > 0) line.add(image.quad, place.pixel());
    return true;
  });
  return width >= 0 ? line.finish(to_pixels(width), metrics_) : nullptr;
}

/// Returns false if the glyph is too large.
bool GlyphTable::draw(Image& image, GlyphId glyph, std::size_t phase) {
  GlyphQuad quad = glyphs_.get(font_, glyph, pixels_, phase);
  const std::int32_t top = quad.y + metrics_.baseline;
  if (std::max({-quad.x, -top, quad.x + quad.width, top + quad.height}) > max_glyph_reach) {
    return false;
  }
  quad.y = static_cast<std::int16_t>(top);
  image = {quad, true};
  return true;
}

}  // namespace zui::detail
