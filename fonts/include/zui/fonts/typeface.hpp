#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include <zui/base/result.hpp>

namespace zui {

namespace detail {
class Font;
}

/// A TrueType or OpenType face. Copies share one immutable font, and any thread may use them.
class Typeface {
 public:
  /// Loads a font file. `index` selects a face in a collection, as Fontconfig numbers them. The
  /// file is memory-mapped, and must not change while in use.
  static Result<Typeface> from_file(const std::string& path, std::uint32_t index = 0);
  /// Loads a font from a copy of `bytes`.
  static Result<Typeface> from_bytes(std::span<const std::uint8_t> bytes, std::uint32_t index = 0);

  /// Whether the font has a glyph for `character`.
  bool covers(char32_t character) const;

 private:
  friend class detail::Font;
  explicit Typeface(std::shared_ptr<const detail::Font> font) : font_(std::move(font)) {}

  std::shared_ptr<const detail::Font> font_;
};

/// Returns the names and versions of the embedded fonts, on one line. They depend on the system
/// that built the library.
std::string embedded_font_versions();

/// A TextEngine's request for a fallback font.
struct FontRequest {
  char32_t character = 0;  ///< The code point that the font must cover.
  bool emoji = false;      ///< The character is used as an emoji, so prefer a colour font.
};

/// Finds fallback fonts for the characters that an engine's own fonts lack.
class FontLookup {
 public:
  virtual ~FontLookup() = default;

  /// Returns a font, if any. The engine calls this on its thread, and caches the result.
  virtual std::optional<Typeface> find(FontRequest request) = 0;
};

}  // namespace zui
