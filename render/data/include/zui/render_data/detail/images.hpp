#pragma once

// How the Vulkan and OpenGL renderers both treat the images that they are given.

#include <cstddef>
#include <cstdint>
#include <span>

#include <zui/base/result.hpp>
#include <zui/render_data/texture.hpp>

namespace zui::detail {

inline std::size_t bytes_per_pixel(PixelFormat format) {
  return format == PixelFormat::Rgba8 ? 4 : 1;
}

/// The chequerboard that is drawn for a texture that is missing.
Image placeholder_image();

/// Fails if the image is empty, has the wrong number of bytes, or is larger than a device allows.
Result<> check_image(const Image& image, std::int32_t max_side);
/// Fails unless the patch suits a texture of this size and format. No size means no texture.
Result<> check_patch(const TextureUpdate& patch, PixelVec size, PixelFormat format);

/// Multiplies the colours in `copy`, a copy of Rgba8 pixels, by their alpha. It reads only the
/// original, since mapped memory may be very slow to read.
void premultiply_copy(std::span<const std::uint8_t> straight, std::byte* copy);

}  // namespace zui::detail
