#pragma once

#include <memory>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <zui/fonts/typeface.hpp>

#include "font.hpp"

namespace zui::detail {

/// An engine's fonts, and the choice among them for each grapheme.
class FontSet {
 public:
  explicit FontSet(std::shared_ptr<FontLookup> lookup) : lookup_(std::move(lookup)) {}

  FontId add(const Typeface& typeface);
  std::size_t added_count() const { return added_.size(); }
  /// An unknown `id` gives the regular face. The font lives as long as the set.
  const Font& operator[](FontId id) const;

  /// The first that can draw `grapheme` of: `wanted`, the embedded fonts, the added ones and the
  /// system's. An emoji takes a colour font before any of them. Failing all, it is `wanted`.
  const Font* choose(const Font& wanted, std::u32string_view grapheme);

 private:
  const Font* find(const Font& wanted, std::u32string_view characters, bool colored) const;
  const Font* find_or_ask(const Font& wanted, std::u32string_view characters, bool colored);

  std::shared_ptr<FontLookup> lookup_;
  std::vector<Typeface> added_;
  std::vector<Typeface> system_;
  /// Characters that the system has been asked for; those meant as emoji are negated.
  std::unordered_set<std::int32_t> asked_;
};

}  // namespace zui::detail
