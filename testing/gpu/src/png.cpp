#include "png.hpp"

#include <png.h>
#include <zlib.h>

#include <zui/testing/driver.hpp>

#include "os/png.hpp"

namespace zui::testing::detail {
namespace {

using namespace std::string_view_literals;

// libpng's simplified interface knows nothing of text, so that one chunk is handled here. A chunk
// is the length of its data, a type, the data, and a checksum of the type and the data.
constexpr std::size_t word = 4;
constexpr std::size_t after_header_chunk = 33;
constexpr std::string_view fonts_chunk_start = "tEXtFonts\0"sv;

std::string big_endian(std::size_t number) {
  std::string bytes(word, '\0');
  png_save_uint_32(reinterpret_cast<png_bytep>(bytes.data()), static_cast<png_uint_32>(number));
  return bytes;
}

std::string fonts_chunk(std::string_view fonts) {
  const std::string body = std::string(fonts_chunk_start).append(fonts);
  return big_endian(body.size() - word) + body +
         big_endian(crc32_z(0, reinterpret_cast<const Bytef*>(body.data()), body.size()));
}

}  // namespace

Result<std::string> encode_png(const Image& image, std::string_view fonts) {
  std::vector<std::uint8_t> rgb;
  rgb.reserve(image.pixels.size());
  for (std::size_t at = 0; at < image.pixels.size(); ++at) {
    if (at % 4 != 3) rgb.push_back(image.pixels[at]);
  }
  return os::encode_png(image.size.x, image.size.y, 3, rgb).map([&](std::string&& bytes) {
    return std::move(bytes.insert(after_header_chunk, fonts_chunk(fonts)));
  });
}

Result<Image> decode_png(std::string_view bytes) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  if (png_image_begin_read_from_memory(&png, bytes.data(), bytes.size()) == 0) {
    return fail(png.message);
  }
  if (std::max(png.width, png.height) > Display::max_side) {
    png_image_free(&png);
    return fail("a side is over " + std::to_string(Display::max_side) + " pixels");
  }
  png.format = PNG_FORMAT_RGBA;
  Image image{.size = {static_cast<std::int32_t>(png.width), static_cast<std::int32_t>(png.height)},
              .pixels = std::vector<std::uint8_t>(std::size_t{4} * png.width * png.height)};
  if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
    return fail(png.message);
  }
  return image;
}

std::string_view fonts_of_png(std::string_view bytes) {
  const std::size_t start = bytes.find(fonts_chunk_start, word);
  if (start == std::string_view::npos) return {};
  const std::size_t length =
      png_get_uint_32(reinterpret_cast<png_const_bytep>(bytes.data() + start - word));
  const std::string_view body = bytes.substr(start, word + length);
  return body.substr(std::min(body.size(), fonts_chunk_start.size()));
}

}  // namespace zui::testing::detail
