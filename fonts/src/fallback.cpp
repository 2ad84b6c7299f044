#include "fallback.hpp"

#include <algorithm>

#include <unicode/uchar.h>

#include "utf8.hpp"

namespace zui::detail {
namespace {

constexpr std::size_t embedded_count = 4;
constexpr char32_t text_selector = 0xFE0E;
constexpr char32_t emoji_selector = 0xFE0F;

bool has_property(char32_t code, UProperty property) {
  return !is_plain(code) && u_hasBinaryProperty(static_cast<UChar32>(code), property) != 0;
}

bool is_emoji(std::u32string_view grapheme) {
  if (grapheme.find(text_selector) != std::u32string_view::npos) return false;
  return std::ranges::any_of(grapheme, [](char32_t code) {
    return code == emoji_selector || has_property(code, UCHAR_EMOJI_PRESENTATION);
  });
}

bool is_private_use(char32_t code) { return (code >= 0xE000 && code <= 0xF8FF) || code >= 0xF0000; }

/// Joiners, selectors and directional marks need no glyph.
bool lacks(const Font& font, char32_t code) {
  return !font.covers(code) && !has_property(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT);
}

}  // namespace

FontId FontSet::add(const Typeface& typeface) {
  const auto same = [&](const Typeface& other) { return &Font::of(other) == &Font::of(typeface); };
  const auto index = static_cast<std::size_t>(std::ranges::find_if(added_, same) - added_.begin());
  if (index == added_.size()) added_.push_back(typeface);
  return static_cast<FontId>(embedded_count + index);
}

const Font& FontSet::operator[](FontId id) const {
  const auto index = static_cast<std::size_t>(id);
  const bool added = index >= embedded_count && index - embedded_count < added_.size();
  return added ? Font::of(added_[index - embedded_count]) : Font::embedded(id);
}

const Font* FontSet::choose(const Font& wanted, std::u32string_view grapheme) {
  const char32_t base = grapheme.front();
  if (grapheme.size() == 1 && base < 0x80 && wanted.covers(base)) return &wanted;
  // The embedded text faces keep stylistic variants among the icons' code points.
  if (is_private_use(base) && (wanted.kind() != Font::Kind::Foreign || !wanted.covers(base))) {
    const Font& icons = Font::embedded(FontId::Icons);
    if (icons.covers(base)) return &icons;
  }
  const Font* font = is_emoji(grapheme) ? find_or_ask(wanted, grapheme, true) : nullptr;
  if (font == nullptr) font = find_or_ask(wanted, grapheme, false);
  if (font == nullptr) font = find_or_ask(wanted, grapheme.substr(0, 1), false);
  return font != nullptr ? font : &wanted;
}

const Font* FontSet::find(const Font& wanted, std::u32string_view characters, bool colored) const {
  const auto fits = [&](const Font& font) {
    return (!colored || font.colored()) &&
           std::ranges::none_of(characters, [&](char32_t code) { return lacks(font, code); });
  };
  if (fits(wanted)) return &wanted;
  for (const FontId id : {FontId::Regular, FontId::Mono}) {
    if (fits(Font::embedded(id))) return &Font::embedded(id);
  }
  for (const auto* typefaces : {&added_, &system_}) {
    for (const Typeface& typeface : *typefaces) {
      if (fits(Font::of(typeface))) return &Font::of(typeface);
    }
  }
  return nullptr;
}

const Font* FontSet::find_or_ask(const Font& wanted, std::u32string_view characters, bool colored) {
  const Font* font = find(wanted, characters, colored);
  if (font != nullptr || !lookup_) return font;
  for (const char32_t code : characters) {
    if (find(wanted, {&code, 1}, colored) != nullptr) continue;
    if (has_property(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) continue;
    if (!asked_.insert(static_cast<std::int32_t>(code) * (colored ? -1 : 1)).second) continue;
    // Keeping only a font that adds something bounds the list by the fonts that the system has.
    auto found = lookup_->find({.character = code, .emoji = colored});
    if (!found || !found->covers(code)) continue;
    const bool serves = colored && Font::of(*found).colored();
    if (serves || find(wanted, {&code, 1}, false) == nullptr) system_.push_back(std::move(*found));
  }
  return find(wanted, characters, colored);
}

}  // namespace zui::detail
