#include "pair_table.hpp"

#include <algorithm>
#include <limits>
#include <new>

#include <hb-ot.h>
#include <hb.h>

namespace zui::detail {
namespace {

using Plan = std::unique_ptr<hb_shape_plan_t, decltype(&hb_shape_plan_destroy)>;

/// One of a font's tables. It has no bytes if the font lacks it.
class FontTable {
 public:
  FontTable(hb_face_t* face, const char* tag)
      : blob_(hb_face_reference_table(face, hb_tag_from_string(tag, -1))) {}

  std::span<const std::uint8_t> bytes() const {
    unsigned size = 0;
    const char* data = hb_blob_get_data(blob_.get(), &size);
    return {reinterpret_cast<const std::uint8_t*>(data), size};
  }

 private:
  HarfBuzzPtr<hb_blob_t> blob_;
};

/// Whether the old `kern` table has nothing but lists of pairs.
bool kerns_only_pairs(std::span<const std::uint8_t> kern) {
  const auto word = [&](std::size_t at) { return std::size_t{kern[at]} << 8U | kern[at + 1]; };
  if (kern.size() < 4) return true;
  if (word(0) != 0) return false;
  for (std::size_t left = word(2), at = 4; left > 0 && at + 6 <= kern.size(); --left) {
    const std::uint8_t format = kern[at + 4];
    if (format != 0) return false;
    at += word(at + 2);
  }
  return true;
}

/// Apple's and Graphite's tables hold programs, whose reach cannot be read off.
bool has_only_opentype_rules(hb_face_t* face) {
  const auto has = [&](const char* tag) { return !FontTable(face, tag).bytes().empty(); };
  return std::ranges::none_of(std::array{"morx", "mort", "kerx", "trak", "Silf", "Wasm"}, has) &&
         kerns_only_pairs(FontTable(face, "kern").bytes());
}

Plan plan_for(const Font& font, Script script, bool tabular) {
  const auto own = font.features(tabular);
  std::vector<hb_feature_t> features(own.begin(), own.end());
  // HarfBuzz applies these only around a fraction slash, which is not in the alphabet.
  for (const char* off : {"-frac", "-numr", "-dnom"}) {
    hb_feature_from_string(off, -1, &features.emplace_back());
  }
  hb_segment_properties_t properties{};
  properties.direction = HB_DIRECTION_LTR;
  properties.script = static_cast<hb_script_t>(tag_of(script));
  unsigned axes = 0;
  const int* coordinates = hb_font_get_var_coords_normalized(font.harfbuzz(), &axes);
  Plan plan(
      hb_shape_plan_create2(hb_font_get_face(font.harfbuzz()), &properties, features.data(),
                            static_cast<unsigned>(features.size()), coordinates, axes, nullptr),
      hb_shape_plan_destroy);
  if (plan.get() == hb_shape_plan_get_empty()) throw std::bad_alloc();
  return plan;
}

std::vector<std::uint32_t> lookups_in(const Plan& plan, hb_tag_t table) {
  const std::unique_ptr<hb_set_t, decltype(&hb_set_destroy)> set(hb_set_create(), hb_set_destroy);
  hb_ot_shape_plan_collect_lookups(plan.get(), table, set.get());
  if (hb_set_allocation_successful(set.get()) == 0) throw std::bad_alloc();
  std::vector<std::uint32_t> indices;
  for (hb_codepoint_t index = HB_SET_VALUE_INVALID; hb_set_next(set.get(), &index) != 0;) {
    indices.push_back(index);
  }
  return indices;
}

}  // namespace

PairTable::PairTable(const Font& font, Script script) : font_(font), script_(script) {
  if (!has_only_opentype_rules(hb_font_get_face(font.harfbuzz()))) return;
  read_rules(false);
  read_rules(true);
}

void PairTable::read_rules(bool tabular) {
  std::vector<SlotGlyph> glyphs;
  for (Slot slot = 0; slot < slot_count; ++slot) {
    hb_codepoint_t glyph = 0;
    const char32_t code = character_in(slot, script_);
    if (is_tabular(slot) != tabular || code == 0) continue;
    // This leaves out other scripts' letters, and the few symbols among the Greek ones.
    const std::uint32_t expected =
        script_of(code) ? tag_of(script_) : std::uint32_t{HB_SCRIPT_COMMON};
    if (hb_unicode_script(hb_unicode_funcs_get_default(), code) != expected) continue;
    if (hb_font_get_nominal_glyph(font_.harfbuzz(), code, &glyph) == 0) continue;
    glyphs.push_back({glyph, slot});
    usable_.set(slot);
  }
  hb_face_t* face = hb_font_get_face(font_.harfbuzz());
  const Plan plan = plan_for(font_, script_for(tabular), tabular);
  const FontTable gsub(face, "GSUB");
  const FontTable gpos(face, "GPOS");
  rules_.add({gsub.bytes(), lookups_in(plan, HB_OT_TAG_GSUB)},
             {gpos.bytes(), lookups_in(plan, HB_OT_TAG_GPOS)}, glyphs);
  // Rules may skip a mark, and then its neighbours affect each other.
  for (const auto [glyph, slot] : glyphs) {
    if (hb_ot_layout_get_glyph_class(face, glyph) == HB_OT_LAYOUT_GLYPH_CLASS_MARK) {
      usable_.reset(slot);
    }
  }
}

bool PairTable::has_even_digits() {
  if (const Digits known = digits_; known != Digits::Unknown) return known == Digits::Even;
  const auto like_zero = [&](Slot digit, Slot other) {
    return advance(digit, other) >= 0 && advance(digit, other) == advance('0', edge_slot) &&
           advance(other, digit) == advance(other, '0');
  };
  bool even = true;
  for (Slot digit = '0'; digit <= '9'; ++digit) {
    even = even && like_zero(digit, edge_slot) &&
           std::ranges::all_of(number_characters, [&](char32_t code) {
             return like_zero(digit, tabular_slot_of(code));
           });
  }
  digits_ = even ? Digits::Even : Digits::Uneven;
  return even;
}

std::int32_t PairTable::learn(Slot first, Slot second) {
  const std::scoped_lock lock(learning_);
  std::int32_t advance = find_advance(first, second);
  const auto most = std::min<std::int64_t>(max_ems * font_.units_per_em(),
                                           std::numeric_limits<std::int16_t>::max());
  if (advance < 0 || advance > most) advance = needs_shaper;
  entries_[first][second].store(static_cast<std::uint16_t>(advance - unknown),
                                std::memory_order_release);
  return advance;
}

std::int32_t PairTable::find_advance(Slot first, Slot second) {
  if (single(first).advance < 0 || single(second).advance < 0) return needs_shaper;
  // Numbers and the text around them are shaped apart.
  if (first == edge_slot || second == edge_slot || is_tabular(first) != is_tabular(second)) {
    return single(first).advance;
  }
  if (rules_.pairs[first][second]) return needs_shaper;
  const std::array text{character_in(first, script_), character_in(second, script_)};
  const bool tabular = is_tabular(first);
  const auto pair = font_.shape_pair({text.data(), text.size()}, script_for(tabular), tabular);
  const bool kerned_at_most = pair[0].glyph == single(first).glyph && pair[1] == single(second);
  return kerned_at_most ? pair[0].advance : needs_shaper;
}

const ShapedGlyph& PairTable::single(Slot slot) {
  std::optional<ShapedGlyph>& known = singles_[slot];
  if (known) return *known;
  if (slot == edge_slot) return known.emplace(ShapedGlyph{.advance = 0});
  if (!usable_[slot] || rules_.anywhere[slot]) return known.emplace();
  const char32_t code = character_in(slot, script_);
  const bool tabular = is_tabular(slot);
  return known.emplace(font_.shape_pair({&code, 1}, script_for(tabular), tabular)[0]);
}

}  // namespace zui::detail
