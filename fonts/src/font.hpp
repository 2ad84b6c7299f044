#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/fonts/text_engine.hpp>

struct hb_blob_t;
struct hb_buffer_t;
struct hb_font_t;

namespace zui::detail {

/// A horizontal distance in 1/65536 of a pixel. Sums of these are exact, so that every way of
/// laying out one text puts its glyphs in the same places.
using Fixed = std::int64_t;
inline constexpr Fixed fixed_one = 65536;
constexpr float to_pixels(Fixed distance) { return static_cast<float>(distance) / fixed_one; }

enum class GlyphId : std::uint32_t { Missing };

/// The characters that a number is made of.
inline constexpr std::u32string_view number_characters = U"0123456789.-+%°";

/// From the space to the tilde.
inline constexpr std::size_t printable_ascii_count = 95;

/// A character as the font draws it alone, in font units.
struct SingleGlyph {
  GlyphId glyph = GlyphId::Missing;
  std::int32_t advance = 0;

  friend bool operator==(const SingleGlyph&, const SingleGlyph&) = default;
};

struct HarfBuzzDeleter {
  void operator()(hb_blob_t* blob) const;
  void operator()(hb_buffer_t* buffer) const;
  void operator()(hb_font_t* font) const;
};
template <class T>
using HarfBuzzPtr = std::unique_ptr<T, HarfBuzzDeleter>;

/// One face at no particular size. It is immutable, so engines on any thread share it.
class Font {
 public:
  enum class Kind : std::uint8_t { EmbeddedText, Icons, Foreign };

  Font(HarfBuzzPtr<hb_blob_t> file, std::uint32_t index, Kind kind);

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

  FontMetrics metrics(float pixels) const;
  float cap_height(float pixels) const { return cap_height_ * pixels; }
  Fixed scaled(std::int32_t units, float pixels) const {
    return std::llround(static_cast<double>(units) * pixels * fixed_one / units_per_em_);
  }

  /// Shapes `buffer` in font units; `tabular` with digits of one width and no kerning.
  void shape(hb_buffer_t* buffer, bool tabular) const;

  /// One for each of number_characters. It is Missing where the character cannot be drawn without
  /// regard to its neighbours.
  std::span<const SingleGlyph> number_glyphs() const { return number_glyphs_; }
  /// Likewise for printable ASCII, in prose and numbers alike. Empty unless the font is an embedded
  /// one of fixed width.
  std::span<const SingleGlyph> ascii_glyphs() const { return ascii_glyphs_; }

 private:
  bool has_glyph(char32_t character) const;
  void read_heights();
  void find_number_glyphs();
  void find_ascii_glyphs();

  HarfBuzzPtr<hb_blob_t> file_;
  HarfBuzzPtr<hb_font_t> font_;
  std::uint32_t index_;
  Kind kind_;
  bool colored_ = false;
  std::array<bool, 128> ascii_{};
  double units_per_em_ = 1;
  // In ems.
  float ascent_ = 0;
  float descent_ = 0;
  float cap_height_ = 0;
  std::array<SingleGlyph, number_characters.size()> number_glyphs_{};
  std::vector<SingleGlyph> ascii_glyphs_;
};

}  // namespace zui::detail
