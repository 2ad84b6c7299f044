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
  /// `index` picks a face from a collection, as Fontconfig numbers them. The file is mapped, and
  /// must not change while in use.
  static Result<Typeface> from_file(const std::string& path, std::uint32_t index = 0);
  /// Copies `bytes`.
  static Result<Typeface> from_bytes(std::span<const std::uint8_t> bytes, std::uint32_t index = 0);

  /// Whether it has a glyph for this character.
  bool covers(char32_t character) const;

 private:
  friend class detail::Font;
  explicit Typeface(std::shared_ptr<const detail::Font> font) : font_(std::move(font)) {}

  std::shared_ptr<const detail::Font> font_;
};

/// The name and version of each embedded font, on one line. They are those of the system that built
/// the library.
std::string embedded_font_versions();

/// What a TextEngine asks of the system's fonts.
struct FontRequest {
  char32_t character = 0;
  /// The character is meant as an emoji, so a colour font is best.
  bool emoji = false;
};

/// Finds fonts for the characters that an engine's own fonts lack.
class FontLookup {
 public:
  virtual ~FontLookup() = default;

  /// Called on the engine's thread. The engine keeps the answer, also when there is none.
  virtual std::optional<Typeface> find(FontRequest request) = 0;
};

}  // namespace zui
