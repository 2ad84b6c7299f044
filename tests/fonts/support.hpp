#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include <zui/fonts/text_engine.hpp>
#include <zui/fonts/typeface.hpp>

namespace zui::test {

/// A font or a Unicode data file of the system. Reports a skip if there is none of that name.
std::optional<std::string> system_file(std::string_view name);

std::string repeated(std::string_view text, std::size_t count);

/// The atlases as a renderer has them: it copies only the regions that are said to have changed.
class Textures {
 public:
  void update(TextEngine& engine);
  PixelVec size() const { return textures_[0].size; }

  /// A glyph's texels, row by row.
  std::vector<std::uint8_t> pixels(const GlyphQuad& quad) const;
  /// Everything that decides how a line looks, and nothing about where its glyphs are kept.
  std::vector<int> picture(const TextLine& line) const;

 private:
  struct Texture {
    PixelVec size{};
    std::vector<std::uint8_t> bytes{};
  };
  std::array<Texture, 2> textures_{};
};

std::vector<int> picture(TextEngine& engine, Textures& textures, std::string_view text,
                         SizedFont font = {});

}  // namespace zui::test
