#include "os/png.hpp"

#include <png.h>

namespace zui::os {

Result<std::string> encode_png(int width, int height, int channels,
                               std::span<const std::uint8_t> pixels) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = static_cast<png_uint_32>(width);
  png.height = static_cast<png_uint_32>(height);
  png.format = channels == 1 ? PNG_FORMAT_GRAY : channels == 3 ? PNG_FORMAT_RGB : PNG_FORMAT_RGBA;
  if (pixels.size() != std::size_t{png.width} * png.height * PNG_IMAGE_PIXEL_SIZE(png.format)) {
    return fail("an image's pixels do not match its size");
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
    return fail(std::string("an image could not be written as PNG (") + png.message + ')');
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace zui::os
