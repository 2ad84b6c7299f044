#pragma once

#include <array>
#include <atomic>
#include <mutex>
#include <optional>

#include "context_rules.hpp"
#include "font.hpp"

namespace zui::detail {

/// What HarfBuzz makes of each pair of slots in one font and script, in font units.
///
/// In most text a character always has the same glyph, and its advance depends only on the
/// next character. The font's rules say where that may not hold. Every other pair is shaped once,
/// when it is first asked for. Engines on any thread share the table.
class PairTable {
 public:
  /// No advance in the table is larger than this many ems.
  static constexpr std::uint32_t max_ems = 3;

  PairTable(const Font& font, Script script);

  /// The advance of `first` when `second` follows, with their kerning. It is negative if a text
  /// with this pair needs the shaper. Either may be edge_slot, which has no width.
  std::int32_t advance(Slot first, Slot second) {
    const std::int32_t known = entries_[first][second].load(std::memory_order_acquire) + unknown;
    return known != unknown ? known : learn(first, second);
  }
  /// The same, but also negative if nobody has asked for the pair yet.
  std::int64_t known_advance(Slot first, Slot second) const {
    return std::int64_t{entries_[first][second].load(std::memory_order_relaxed)} + unknown;
  }
  /// The slot's glyph, once advance() has accepted a pair with it.
  GlyphId glyph(Slot slot) const { return singles_[slot]->glyph; }
  /// Whether any digit can take the place of any other in a number, and nothing moves.
  bool has_even_digits();

 private:
  static constexpr std::int32_t unknown = -2;
  static constexpr std::int32_t needs_shaper = -1;

  /// Numbers are shaped as Latin, whatever is around them.
  Script script_for(bool tabular) const { return tabular ? Script::Latin : script_; }
  void read_rules(bool tabular);
  std::int32_t learn(Slot first, Slot second);
  std::int32_t find_advance(Slot first, Slot second);
  const ShapedGlyph& single(Slot slot);

  /// Each is an advance less `unknown`, so that they start as 0.
  std::array<std::array<std::atomic<std::uint16_t>, slot_count>, slot_count> entries_{};

  const Font& font_;
  Script script_;
  /// The slots that have a glyph which is no mark.
  SlotSet usable_;
  ContextRules rules_;

  enum class Digits : std::uint8_t { Unknown, Even, Uneven };
  std::atomic<Digits> digits_{Digits::Unknown};

  std::mutex learning_;
  std::array<std::optional<ShapedGlyph>, slot_count> singles_{};
};

}  // namespace zui::detail
