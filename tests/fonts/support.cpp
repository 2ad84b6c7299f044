#include "support.hpp"

#include <filesystem>

#include "support/catch.hpp"

namespace zui::test {

std::optional<std::string> system_file(std::string_view name) {
  for (const char* root : {"/usr/share/unicode", "/usr/share/fonts"}) {
    std::error_code absent;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(root, absent)) {
      if (entry.path().filename() == name) return entry.path().string();
    }
  }
  skip(std::string(name) + " is not installed");
  return std::nullopt;
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string result;
  for (std::size_t i = 0; i < count; ++i) result += text;
  return result;
}

void Textures::update(TextEngine& engine) {
  for (const AtlasChange& change : engine.take_atlas_changes()) {
    Texture& texture = textures_[change.colored ? 1 : 0];
    if (texture.size != change.size) texture = {change.size, {}};
    texture.bytes.resize(change.pixels.size());
    const int depth = change.colored ? 4 : 1;
    for (int y = change.region.y; y < change.region.bottom(); ++y) {
      const int start = (y * change.size.x + change.region.x) * depth;
      std::copy_n(change.pixels.begin() + start, change.region.width * depth,
                  texture.bytes.begin() + start);
    }
  }
}

std::vector<std::uint8_t> Textures::pixels(const GlyphQuad& quad) const {
  const Texture& texture = textures_[quad.colored() ? 1 : 0];
  if (quad.u() + quad.width > texture.size.x || quad.v() + quad.height > texture.size.y) {
    FAIL("a glyph lies outside its atlas");
  }
  const int depth = quad.colored() ? 4 : 1;
  std::vector<std::uint8_t> result;
  for (int y = quad.v(); y < quad.v() + quad.height; ++y) {
    const auto row = texture.bytes.begin() + (y * texture.size.x + quad.u()) * depth;
    result.insert(result.end(), row, row + quad.width * depth);
  }
  return result;
}

std::vector<int> Textures::picture(const TextLine& line) const {
  std::vector<int> result;
  for (const GlyphQuad& quad : line.glyphs) {
    result.insert(result.end(), {quad.x, quad.y, quad.width, quad.height});
    const auto texels = pixels(quad);
    result.insert(result.end(), texels.begin(), texels.end());
  }
  return result;
}

std::vector<int> picture(TextEngine& engine, Textures& textures, std::string_view text,
                         SizedFont font) {
  const TextLine& line = engine.shape(text, font);
  textures.update(engine);
  return textures.picture(line);
}

}  // namespace zui::test
