#pragma once

// The characters that can be laid out from tables: Latin, Greek and Cyrillic letters, digits and
// the usual symbols. Each is a grapheme of its own, is never an emoji, and runs left to right.

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "utf8.hpp"

namespace zui::detail {

/// A character in its tabular or its usual form, as an index into a table. Most slots are the
/// character's code point; the other characters take the places of the control codes.
using Slot = std::size_t;
/// Up to the end of Latin Extended-A.
inline constexpr Slot slot_count = 0x180;
using SlotSet = std::bitset<slot_count>;

/// Stands before and after a text.
inline constexpr Slot edge_slot = 0;
/// Stands for every character outside the alphabet.
inline constexpr Slot other_slot = 0x7F;

/// The characters that a number is made of.
inline constexpr std::u32string_view number_characters = U"0123456789.-+%°";
/// Those that also have a usual form. Their tabular forms take the slots from 1 on.
inline constexpr std::u32string_view number_symbols = number_characters.substr(10);
/// These take the slots from 0x80 on.
inline constexpr std::u32string_view further_characters = U"…–—‘’‚“”„•‰′″€™←↑→↓−√∞≈≠≤≥ȘșȚțẞ✓";
static_assert(further_characters.size() == 0x20);

/// The slot of a character's usual form in Latin text. Digits have only the tabular one.
constexpr Slot slot_of(char32_t code) {
  if (code >= slot_count) {
    const std::size_t index = further_characters.find(code);
    return index < further_characters.size() ? 0x80 + index : other_slot;
  }
  return code < ' ' || (code >= 0x7F && code < 0xA0) || code == soft_hyphen ? other_slot : code;
}

/// A font may have other rules for each script, for the symbols too. So each has its own tables.
enum class Script : std::uint8_t { Latin, Greek, Cyrillic };
inline constexpr std::size_t script_count = 3;

/// Greek and Cyrillic letters take the slots from here on, in place of Latin Extended-A.
inline constexpr Slot first_letter_slot = 0x100;
/// The character in that slot.
constexpr char32_t first_letter(Script script) {
  return script == Script::Latin ? 0x100 : script == Script::Greek ? 0x380 : 0x400;
}

/// The script of a letter in the alphabet. Digits and symbols have none.
constexpr std::optional<Script> script_of(char32_t code) {
  if (code - first_letter(Script::Greek) < 0x80) return Script::Greek;
  if (code - first_letter(Script::Cyrillic) < 0x80) return Script::Cyrillic;
  if (code < 0xC0) {
    const bool letter = (code | 0x20U) - 'a' < 26 || code == U'ª' || code == U'º';
    return letter ? std::optional(Script::Latin) : std::nullopt;
  }
  return code < 0x2000 && code != U'×' && code != U'÷' ? std::optional(Script::Latin)
                                                       : std::nullopt;
}

/// Like slot_of(), for a symbol or for a letter of `script`.
constexpr Slot slot_of(char32_t code, Script script) {
  const Slot letter = code - first_letter(script);
  return letter < 0x80 ? first_letter_slot + letter : slot_of(code);
}

/// The slot of the tabular form of one of number_characters.
constexpr Slot tabular_slot_of(char32_t code) {
  return is_digit(code) ? code : 1 + number_symbols.find(code);
}

constexpr bool is_tabular(Slot slot) { return slot - '0' < 10 || slot - 1 < number_symbols.size(); }

/// The character in a slot, or 0.
constexpr char32_t character_in(Slot slot, Script script) {
  if (slot >= first_letter_slot) {
    return first_letter(script) + static_cast<char32_t>(slot - first_letter_slot);
  }
  if (slot - 1 < number_symbols.size()) return number_symbols[slot - 1];
  if (slot - 0x80 < further_characters.size()) return further_characters[slot - 0x80];
  const auto code = static_cast<char32_t>(slot);
  return slot_of(code) == other_slot ? 0 : code;
}

/// Whether `code` is a number's point or sign, given that a digit follows. A line starts as if
/// after a space.
constexpr bool leads_digits(char32_t before, char32_t code) {
  return code == '.' ? is_digit(before) : (code == '-' || code == '+') && before == ' ';
}

}  // namespace zui::detail
