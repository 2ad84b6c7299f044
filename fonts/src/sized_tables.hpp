#pragma once

#include <array>
#include <bit>
#include <map>
#include <utility>

#include "glyph_cache.hpp"
#include "shaper.hpp"

namespace zui::detail {

/// A `Table` for each sized font that is in use, made when first asked for.
template <class Table>
class SizedTables {
 public:
  SizedTables(const FontSet& fonts, GlyphCache& glyphs) : fonts_(fonts), glyphs_(glyphs) {}

  /// Null for icons, for sizes over Table::max_pixels, and when there can be no more tables.
  Table* find(SizedFont font) {
    const std::uint64_t key =
        std::bit_cast<std::uint32_t>(font.pixels) | static_cast<std::uint64_t>(font.face) << 32U;
    Recent& recent = recent_[key * 0x9E3779B97F4A7C15U >> (64 - recent_bits)];
    if (recent.key != key) [[unlikely]] {
      recent = {key, find_or_make(clamped(font))};
    }
    return recent.table;
  }

  bool empty() const { return tables_.empty(); }

  /// `evicted` says that the glyphs have gone. Unless `enabled`, this frame makes no table.
  void begin_frame(bool evicted, bool enabled) {
    if (std::exchange(enabled_, enabled) != enabled || evicted || tables_.size() >= max_tables) {
      tables_.clear();
      recent_ = {};
    }
  }

 private:
  /// A zooming canvas brings a new size every frame.
  static constexpr std::size_t max_tables = 128;
  static constexpr int recent_bits = 5;

  struct Recent {
    std::uint64_t key = ~std::uint64_t{0};
    Table* table = nullptr;
  };

  [[gnu::noinline]] Table* find_or_make(SizedFont font) {
    const Font& face = fonts_[font.face];
    if (!enabled_ || face.kind() == Font::Kind::Icons || font.pixels > Table::max_pixels) {
      return nullptr;
    }
    const std::pair key{font.face, font.pixels};
    if (tables_.size() >= max_tables && !tables_.contains(key)) return nullptr;
    return &tables_.try_emplace(key, face, font.pixels, glyphs_).first->second;
  }

  std::array<Recent, std::size_t{1} << recent_bits> recent_{};
  std::map<std::pair<FontId, float>, Table> tables_;
  const FontSet& fonts_;
  GlyphCache& glyphs_;
  bool enabled_ = true;
};

}  // namespace zui::detail
