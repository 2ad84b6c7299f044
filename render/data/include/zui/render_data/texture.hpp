#pragma once

#include <cstdint>
#include <vector>

#include <zui/base/rect.hpp>

namespace zui {

/// Identifies an image that the UI can draw: an uploaded one, a scene view, or one of the host's. A
/// context allocates values from FirstFree on, and never reuses one.
enum class TextureId : std::uint32_t { None, GlyphAtlas, ColorGlyphAtlas, FirstFree };

enum class PixelFormat : std::uint8_t {
  Alpha8,  ///< One byte of coverage per pixel.
  Rgba8,   ///< sRGB with straight alpha.
};

/// Pixels in CPU memory.
struct Image {
  PixelVec size{};                          ///< In pixels.
  PixelFormat format = PixelFormat::Rgba8;  ///< The layout of each pixel.
  std::vector<std::uint8_t> pixels{};       ///< Top row first, with no padding between rows.
};

/// Creates, changes or frees a texture. A frame's updates apply in order, before anything is drawn.
struct TextureUpdate {
  enum class Kind : std::uint8_t {
    Replace,  ///< Creates the texture from `image`, or replaces it at any size.
    Patch,    ///< Writes `image` at `offset`.
    Free,     ///< Frees a texture or a scene view's images. Drawing it later shows a placeholder.
  };

  TextureId texture = TextureId::None;  ///< The texture to update.
  Kind kind = Kind::Replace;            ///< What to do.
  PixelVec offset{};                    ///< For Patch: where the image's top left pixel goes.
  Image image{};                        ///< For Replace and Patch.
};

}  // namespace zui
