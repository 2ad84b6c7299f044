#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "alphabet.hpp"

namespace zui::detail {

/// A font's GSUB or GPOS table, and those of its lookups that shaping applies.
struct ActiveLookups {
  std::span<const std::uint8_t> table;
  std::vector<std::uint32_t> indices;
};

/// A glyph that a slot has at some stage of shaping.
struct SlotGlyph {
  std::uint32_t glyph;
  Slot slot;

  friend auto operator<=>(const SlotGlyph&, const SlotGlyph&) = default;
};

/// Where a font's rules may do more than replace a single glyph or kern a pair: ligatures,
/// contextual forms and attachments. It may name too much, but never too little.
struct ContextRules {
  /// The slots that such a rule may affect whatever their neighbours are.
  SlotSet anywhere;
  /// For each slot, the slots that may set off such a rule by following it.
  std::vector<SlotSet> pairs = std::vector<SlotSet>(slot_count);

  /// Adds the rules that can match `glyphs`, which gains what single substitutions make of them.
  /// If the tables are damaged or too intricate, all the slots of `glyphs` go into `anywhere`.
  void add(const ActiveLookups& gsub, const ActiveLookups& gpos, std::vector<SlotGlyph>& glyphs);
};

}  // namespace zui::detail
