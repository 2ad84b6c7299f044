#include "shaper.hpp"

#include <algorithm>
#include <utility>

#include <hb.h>

#include "pair_table.hpp"
#include "utf8.hpp"

static_assert(HB_VERSION_ATLEAST(4, 0, 0), "ZUI needs HarfBuzz 4 or later");

namespace zui::detail {
namespace {

/// Placing marks takes time quadratic in their number, so a longer grapheme loses its last ones.
constexpr std::size_t max_grapheme_characters = 32;
constexpr Fixed spaces_per_tab = 4;

/// What is drawn for a character: one line has no place for line ends, or for control codes.
char32_t shown(char32_t code) {
  const bool blank =
      (code >= '\t' && code <= '\r') || code == 0x85 || code == 0x2028 || code == 0x2029;
  if (blank) return ' ';
  return code < 0x20 || (code >= 0x7F && code < 0xA0) ? replacement_character : code;
}

constexpr Fixed rounded(Fixed distance) { return (distance + fixed_one / 2) & ~(fixed_one - 1); }

}  // namespace

bool Shaper::has_even_digits(SizedFont font) const {
  const Font& face = fonts_[font.face];
  return face.kind() != Font::Kind::Icons && face.pairs().has_even_digits();
}

const Layout& Shaper::lay_out(std::string_view text, SizedFont font, ShapingContext around) {
  font_ = &fonts_[font.face];
  pixels_ = font.pixels;
  around_ = around;
  if (!buffer_) buffer_.reset(hb_buffer_create());
  decode(utf8_prefix(text, max_line_bytes));
  assign_fonts();
  assign_scripts();
  mark_numbers();

  layout_.width = 0;
  layout_.glyphs.clear();
  if (around.direction == TextDirection::Auto) {
    visual_runs(text_, TextDirection::Auto, bidi_runs_);
  } else {
    bidi_runs_.assign(1, {{0, text_.size()}, around.direction == TextDirection::RightToLeft});
  }
  for (const BidiRun& bidi : bidi_runs_) {
    split(bidi.range);
    if (bidi.right_to_left) std::ranges::reverse(runs_);
    for (const Run run : runs_) {
      if (!bidi.right_to_left && place_by_pairs(run)) continue;
      shape(run, bidi.right_to_left);
      place(run, bidi.right_to_left);
    }
  }
  return layout_;
}

void Shaper::decode(std::string_view text) {
  text_ = text;
  characters_.clear();
  graphemes_.clear();
  layout_.boxes.clear();
  grapheme_ends(text, grapheme_ends_);
  std::size_t at = 0;
  for (const std::size_t end : grapheme_ends_) {
    layout_.boxes.push_back({.range = {at, end}});
    const std::size_t first = characters_.size();
    while (at < end && characters_.size() - first < max_grapheme_characters) {
      characters_ += shown(decode_utf8(text, at));
    }
    at = end;
    graphemes_.push_back({.characters = {first, characters_.size()}, .style = {}});
  }
}

void Shaper::assign_fonts() {
  for (Grapheme& grapheme : graphemes_) {
    const auto [begin, end] = grapheme.characters;
    grapheme.style.font =
        fonts_.choose(*font_, std::u32string_view(characters_).substr(begin, end - begin));
  }
}

/// Spaces, digits and punctuation take the script before them, or at the start the one after.
void Shaper::assign_scripts() {
  hb_unicode_funcs_t* unicode = hb_unicode_funcs_get_default();
  const auto own_script = [&](const Grapheme& grapheme) {
    const hb_script_t script = hb_unicode_script(unicode, characters_[grapheme.characters.begin]);
    const bool shared =
        script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
    return shared ? HB_SCRIPT_INVALID : script;
  };
  const auto first = std::ranges::find_if(graphemes_, own_script);
  hb_script_t current = first == graphemes_.end() ? HB_SCRIPT_LATIN : own_script(*first);
  for (Grapheme& grapheme : graphemes_) {
    if (const hb_script_t own = own_script(grapheme); own != HB_SCRIPT_INVALID) current = own;
    grapheme.style.script = current;
  }
}

/// Tabular forms may widen hyphens and stops, and are not kerned, so prose gets them only in its
/// numbers.
void Shaper::mark_numbers() {
  const bool whole_line = characters_.find_first_not_of(number_characters) == std::string::npos &&
                          std::ranges::any_of(characters_, is_digit);
  for (Grapheme& grapheme : graphemes_) {
    const auto [begin, end] = grapheme.characters;
    const char32_t before = begin == 0 ? U' ' : characters_[begin - 1];
    const char32_t code = characters_[begin];
    const bool numeric =
        whole_line || is_digit(code) || (leads_digits(before, code) && is_digit(characters_[end]));
    if (!numeric || font_->kind() == Font::Kind::Icons) continue;
    grapheme.style.tabular = true;
    grapheme.style.script = HB_SCRIPT_LATIN;
  }
}

/// Fills runs_ from the graphemes that start within `bytes`.
void Shaper::split(TextRange bytes) {
  const auto index_at = [&](std::size_t offset) {
    const auto begin = [](const GraphemeBox& box) { return box.range.begin; };
    const auto found = std::ranges::lower_bound(layout_.boxes, offset, {}, begin);
    return static_cast<std::size_t>(found - layout_.boxes.begin());
  };
  runs_.clear();
  const std::size_t end = index_at(bytes.end);
  for (std::size_t i = index_at(bytes.begin); i < end; ++i) {
    if (runs_.empty() || graphemes_[i].style != graphemes_[i - 1].style) runs_.push_back({i, i});
    ++runs_.back().end;
  }
}

/// Places the run without HarfBuzz if the font's PairTable has all of it.
bool Shaper::place_by_pairs(Run run) {
  const Style& style = graphemes_[run.begin].style;
  const Font& font = *style.font;
  if (style.script != HB_SCRIPT_LATIN || font.kind() == Font::Kind::Icons) return false;
  const auto slot_at = [&](std::size_t index) {
    if (index == run.end) return edge_slot;
    const auto [begin, end] = graphemes_[index].characters;
    if (end - begin > 1 || text_[layout_.boxes[index].range.begin] == '\t') return other_slot;
    const Slot slot =
        style.tabular ? tabular_slot_of(characters_[begin]) : slot_of(characters_[begin]);
    return is_tabular(slot) == style.tabular ? slot : other_slot;
  };
  slots_.clear();
  for (std::size_t i = run.begin; i <= run.end; ++i) {
    if (slots_.emplace_back(slot_at(i)) == other_slot) return false;
  }
  PairTable& pairs = font.pairs();
  const auto needs_shaper = [&](Slot first, Slot second) {
    return pairs.advance(first, second) < 0;
  };
  if (std::ranges::adjacent_find(slots_, needs_shaper) != slots_.end()) return false;
  for (std::size_t i = 0; i + 1 < slots_.size(); ++i) {
    const Fixed left = layout_.width;
    layout_.glyphs.push_back({&font, pairs.glyph(slots_[i]), left, 0});
    if (&font == font_ && is_digit(static_cast<char32_t>(slots_[i]))) {
      layout_.glyphs.back().digit =
          static_cast<std::uint32_t>(layout_.boxes[run.begin + i].range.begin);
    }
    layout_.width += font.scaled(pairs.advance(slots_[i], slots_[i + 1]), pixels_);
    share_out({run.begin + i, run.begin + i + 1}, left, false);
  }
  return true;
}

void Shaper::shape(Run run, bool right_to_left) {
  hb_buffer_t* buffer = buffer_.get();
  hb_buffer_clear_contents(buffer);
  const std::size_t first = graphemes_[run.begin].characters.begin;
  const std::size_t count = graphemes_[run.end - 1].characters.end - first;
  constexpr hb_codepoint_t joiner = 0x200D;
  if (around_.joins_before && first == 0) hb_buffer_add_codepoints(buffer, &joiner, 1, 1, 0);
  // The whole line goes in as context, so that letters join across the ends of the run.
  hb_buffer_add_codepoints(buffer, reinterpret_cast<const hb_codepoint_t*>(characters_.data()),
                           static_cast<int>(characters_.size()), static_cast<unsigned>(first),
                           static_cast<int>(count));
  if (around_.joins_after && run.end == graphemes_.size()) {
    hb_buffer_add_codepoints(buffer, &joiner, 1, 0, 0);
  }
  // Clusters are numbered by grapheme, so that none can end inside one.
  unsigned added = 0;
  hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &added);
  std::size_t grapheme = run.begin;
  for (hb_glyph_info_t& info : std::span(infos, added)) {
    if (info.cluster >= graphemes_[grapheme].characters.end) ++grapheme;
    info.cluster = static_cast<std::uint32_t>(grapheme);
  }
  const Style& style = graphemes_[run.begin].style;
  hb_buffer_set_direction(buffer, right_to_left ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, static_cast<hb_script_t>(style.script));
  style.font->shape(buffer, style.tabular);
}

void Shaper::place(Run run, bool right_to_left) {
  unsigned count = 0;
  const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer_.get(), &count);
  const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer_.get(), nullptr);
  const Font& font = *graphemes_[run.begin].style.font;
  const bool icons = font.kind() == Font::Kind::Icons;
  // An icon among text is centred on the capitals; it would otherwise stand on the baseline.
  const float drop = icons && &font != font_ ? (pixels_ - font_->cap_height(pixels_)) / 2 : 0;

  Fixed& pen = layout_.width;
  Fixed cluster_left = pen;
  // The graphemes that no cluster has taken yet.
  Run rest = run;
  for (unsigned i = 0; i < count; ++i) {
    const std::size_t cluster = infos[i].cluster;
    layout_.glyphs.push_back(
        {&font, GlyphId{infos[i].codepoint}, pen + font.scaled(positions[i].x_offset, pixels_),
         static_cast<Fixed>(drop * fixed_one) - font.scaled(positions[i].y_offset, pixels_)});
    const Fixed advance = font.scaled(positions[i].x_advance, pixels_);
    const bool tab = text_[layout_.boxes[cluster].range.begin] == '\t';
    pen += icons ? rounded(advance) : advance * (tab ? spaces_per_tab : 1);

    const bool last = i + 1 == count;
    if (!last && infos[i + 1].cluster == cluster) continue;
    if (right_to_left) {
      const std::size_t begin = last ? rest.begin : cluster;
      share_out({begin, std::exchange(rest.end, begin)}, cluster_left, true);
    } else {
      const std::size_t end = last ? rest.end : infos[i + 1].cluster;
      share_out({std::exchange(rest.begin, end), end}, cluster_left, false);
    }
    cluster_left = pen;
  }
  share_out(rest, pen, right_to_left);
}

/// Divides the room from `left` to the pen evenly among the graphemes of a ligature.
void Shaper::share_out(Run cluster, Fixed left, bool right_to_left) {
  const Fixed width = layout_.width - left;
  const auto count = static_cast<Fixed>(cluster.end - cluster.begin);
  float edge = to_pixels(left);
  for (Fixed i = 0; i < count; ++i) {
    const auto step = static_cast<std::size_t>(i);
    GraphemeBox& box = layout_.boxes[right_to_left ? cluster.end - 1 - step : cluster.begin + step];
    box.right = to_pixels(i + 1 == count ? layout_.width : left + width * (i + 1) / count);
    box.left = std::exchange(edge, box.right);
    box.right_to_left = right_to_left;
  }
}

}  // namespace zui::detail
