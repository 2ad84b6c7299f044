#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <string_view>

#include <zui/fonts/text_engine.hpp>

#include "alphabet.hpp"

struct hb_blob_t;
struct hb_buffer_t;
struct hb_feature_t;  // NOLINT(readability-identifier-naming)
struct hb_font_t;

namespace zui::detail {

/// A horizontal distance in 1/65536 of a pixel. Sums of these are exact, so that every way of
/// laying out one text puts its glyphs in the same places.
using Fixed = std::int64_t;
inline constexpr Fixed fixed_one = 65536;
constexpr float to_pixels(Fixed distance) { return static_cast<float>(distance) / fixed_one; }

enum class GlyphId : std::uint32_t { Missing };

/// A glyph and its advance, in font units. The advance is negative if there is no such glyph.
struct ShapedGlyph {
  GlyphId glyph = GlyphId::Missing;
  std::int32_t advance = -1;

  friend bool operator==(const ShapedGlyph&, const ShapedGlyph&) = default;
};

/// A script's ISO 15924 tag, as HarfBuzz takes it.
std::uint32_t tag_of(Script script);

class PairTable;

struct HarfBuzzDeleter {
  void operator()(hb_blob_t* blob) const;
  void operator()(hb_buffer_t* buffer) const;
  void operator()(hb_font_t* font) const;
};
template <class T>
using HarfBuzzPtr = std::unique_ptr<T, HarfBuzzDeleter>;

/// One face at no particular size. Engines on any thread share it.
class Font {
 public:
  enum class Kind : std::uint8_t { EmbeddedText, Icons, Foreign };

  Font(HarfBuzzPtr<hb_blob_t> file, std::uint32_t index, Kind kind);
  ~Font();

  /// One of the four built-in faces, parsed on first use.
  static const Font& embedded(FontId id);
  static const Font& of(const Typeface& typeface);

  Kind kind() const { return kind_; }
  std::span<const std::uint8_t> file() const;
  std::uint32_t index() const { return index_; }
  /// As "Inter Regular 3.019".
  std::string name_and_version() const;
  bool colored() const { return colored_; }
  bool covers(char32_t character) const {
    return character < ascii_.size() ? ascii_[character] : has_glyph(character);
  }

  std::uint32_t units_per_em() const { return units_per_em_; }
  FontMetrics metrics(float pixels) const;
  float cap_height(float pixels) const { return cap_height_ * pixels; }
  Fixed scaled(std::int32_t units, float pixels) const {
    return std::llround(static_cast<double>(units) * pixels * fixed_one / units_per_em_);
  }

  /// Shapes `buffer` in font units; `tabular` with digits of one width and no kerning.
  void shape(hb_buffer_t* buffer, bool tabular) const;
  /// Shapes one or two characters. Gives no glyphs unless each makes one, which stands at the pen.
  std::array<ShapedGlyph, 2> shape_pair(std::u32string_view text, Script script,
                                        bool tabular) const;
  /// What shape() changes of HarfBuzz's default features.
  std::span<const hb_feature_t> features(bool tabular) const;
  hb_font_t* harfbuzz() const { return font_.get(); }

  /// Made on first use. It lives as long as the font.
  PairTable& pairs(Script script = Script::Latin) const;

 private:
  bool has_glyph(char32_t character) const;
  void read_heights();

  HarfBuzzPtr<hb_blob_t> file_;
  HarfBuzzPtr<hb_font_t> font_;
  std::uint32_t index_;
  Kind kind_;
  bool colored_ = false;
  std::array<bool, 128> ascii_{};
  std::uint32_t units_per_em_ = 1;
  // In ems.
  float ascent_ = 0;
  float descent_ = 0;
  float cap_height_ = 0;
  mutable std::mutex making_pairs_;
  mutable std::array<std::unique_ptr<PairTable>, script_count> pairs_;
};

}  // namespace zui::detail
