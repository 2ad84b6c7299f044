#pragma once

#include <cstdint>
#include <vector>

#include <zui/base/rect.hpp>

namespace zui {

/// Names an image that the UI can draw: an uploaded one, a scene view's, or one of the host's.
/// A UI context hands out the values from FirstFree on, and never reuses one.
enum class TextureId : std::uint32_t { None, GlyphAtlas, ColorGlyphAtlas, FirstFree };

enum class PixelFormat : std::uint8_t {
  Alpha8,  ///< Coverage.
  Rgba8,   ///< sRGB with straight alpha.
};

/// Pixels on the CPU, top row first, with no padding between rows.
struct Image {
  PixelVec size{};
  PixelFormat format = PixelFormat::Rgba8;
  std::vector<std::uint8_t> pixels{};
};

/// One step in a texture's life. A frame's updates apply in order, before anything is drawn.
struct TextureUpdate {
  enum class Kind : std::uint8_t {
    Replace,  ///< Creates the texture from `image`, or replaces it at any size.
    Patch,    ///< Writes `image` at `offset`.
    Free,     ///< Frees a texture or a scene view's images. Drawing it later shows a placeholder.
  };

  TextureId texture = TextureId::None;
  Kind kind = Kind::Replace;
  PixelVec offset{};
  Image image{};
};

}  // namespace zui
