#include "image_codecs.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <cstring>
#include <memory>

#include <fmt/core.h>
#include <png.h>
#include <turbojpeg.h>
#if ZUI_GLTF_WEBP
#include <webp/decode.h>
#endif

#include "os/png.hpp"

namespace zui::gltf::detail {
namespace {

const unsigned char* unsigned_data(std::string_view bytes) {
  return reinterpret_cast<const unsigned char*>(bytes.data());
}

Image allocate(int width, int height, AdmitImage admit) {
  const auto columns = static_cast<std::uint32_t>(width);
  const auto rows = static_cast<std::uint32_t>(height);
  admit(columns, rows);
  return {.size = {width, height},
          .pixels = std::vector<std::uint8_t>(std::size_t{4} * columns * rows)};
}

/// libpng reports an error with longjmp, so each step holds nothing that needs destroying.
class PngReader {
 public:
  explicit PngReader(std::string_view bytes)
      : rest_(bytes),
        png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, on_warning)),
        info_(png_create_info_struct(png_)) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  Result<Image> decode(AdmitImage admit) {
    if (!info_) return fail("libpng could not start");
    if (!read_header()) return failure();
    Image image = allocate(static_cast<int>(png_get_image_width(png_, info_)),
                           static_cast<int>(png_get_image_height(png_, info_)), admit);
    if (!read_pixels(image)) return failure();
    return image;
  }

 private:
  bool read_header() {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_read_fn(png_, this, on_read);
    png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    // Compressed text and profiles are of no use here, and could take any amount of memory.
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
    png_read_info(png_, info_);
    return true;
  }

  bool read_pixels(Image& image) {
    if (setjmp(png_jmpbuf(png_)) != 0) return false;
    png_set_expand(png_);
    png_set_scale_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const std::size_t row_bytes = std::size_t{4} * static_cast<std::size_t>(image.size.x);
    for (int pass = 0; pass < passes; ++pass) {
      for (std::size_t at = 0; at < image.pixels.size(); at += row_bytes) {
        png_read_row(png_, &image.pixels[at], nullptr);
      }
    }
    return true;
  }

  tl::unexpected<Error> failure() const {
    return fail(fmt::format("the PNG is damaged ({})", error_.data()));
  }

  static void on_read(png_structp png, png_bytep out, std::size_t count) {
    std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (count > rest.size()) png_error(png, "it is truncated");
    std::memcpy(out, rest.data(), count);
    rest.remove_prefix(count);
  }
  static void on_error(png_structp png, png_const_charp message) {
    auto& error = static_cast<PngReader*>(png_get_error_ptr(png))->error_;
    std::string_view(message).copy(error.data(), error.size() - 1);
    png_longjmp(png, 1);
  }
  static void on_warning(png_structp /*png*/, png_const_charp /*message*/) {}

  std::string_view rest_;
  std::array<char, 128> error_{};
  png_structp png_;
  png_infop info_;
};

/// JPEG files store their inks inverted, so each is the light that gets through.
void rgba_from_cmyk(std::vector<std::uint8_t>& pixels) {
  for (std::size_t at = 0; at < pixels.size(); at += 4) {
    for (std::size_t i = at; i < at + 3; ++i) {
      pixels[i] = static_cast<std::uint8_t>((pixels[i] * pixels[at + 3] + 127) / 255);
    }
    pixels[at + 3] = 255;
  }
}

Result<Image> decode_jpeg(std::string_view bytes, AdmitImage admit) {
  const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
  if (!decoder) return fail("libjpeg-turbo could not start");
  const auto failure = [&] {
    return fail(fmt::format("the JPEG is damaged ({})", tjGetErrorStr2(decoder.get())));
  };
  int width = 0;
  int height = 0;
  int sampling = 0;
  int color_space = 0;
  // It is 32 bits on Windows, and the rest of a longer file then counts as missing.
  const auto size = static_cast<unsigned long>(std::min<std::size_t>(bytes.size(), ULONG_MAX));
  // This also fails on unusual chroma sampling and on mere warnings, which still decode.
  tjDecompressHeader3(decoder.get(), unsigned_data(bytes), size, &width, &height, &sampling,
                      &color_space);
  if (width <= 0 || height <= 0) return failure();

  Image image = allocate(width, height, admit);
  const bool inks = color_space == TJCS_CMYK || color_space == TJCS_YCCK;
  if (tjDecompress2(decoder.get(), unsigned_data(bytes), size, image.pixels.data(), width, 0,
                    height, inks ? TJPF_CMYK : TJPF_RGBA, TJFLAG_LIMITSCANS) != 0) {
    const std::string_view cause = tjGetErrorStr2(decoder.get());
    // An error that follows a warning is called a warning too. It leaves the last pixel clear.
    const bool stopped = !inks && image.pixels.back() == 0;
    if (tjGetErrorCode(decoder.get()) != TJERR_WARNING || stopped ||
        cause.starts_with("Premature end")) {
      return failure();
    }
  }
  if (inks) rgba_from_cmyk(image.pixels);
  return image;
}

Result<Image> decode_webp([[maybe_unused]] std::string_view bytes,
                          [[maybe_unused]] AdmitImage admit) {
#if ZUI_GLTF_WEBP
  WebPBitstreamFeatures features{};
  if (WebPGetFeatures(unsigned_data(bytes), bytes.size(), &features) == VP8_STATUS_OK) {
    if (features.has_animation != 0) return fail("it is an animated WebP image");
    Image image = allocate(features.width, features.height, admit);
    if (WebPDecodeRGBAInto(unsigned_data(bytes), bytes.size(), image.pixels.data(),
                           image.pixels.size(), features.width * 4)) {
      return image;
    }
  }
  return fail("the WebP image is damaged");
#else
  return fail("it is WebP, and this build of ZUI was made without libwebp");
#endif
}

}  // namespace

std::string_view media_type_of(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "image/png";
  if (bytes.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
  if (bytes.size() >= 12 && bytes.starts_with("RIFF") && bytes.substr(8, 4) == "WEBP") {
    return "image/webp";
  }
  if (bytes.size() >= 12 && bytes.substr(4, 8) == "ftypavif") return "image/avif";
  if (bytes.starts_with("DDS |")) return "image/vnd-ms.dds";
  return bytes.starts_with("\xABKTX 20") ? "image/ktx2" : "";
}

Result<Image> decode_image(std::string_view bytes, AdmitImage admit) {
  const std::string_view type = media_type_of(bytes);
  if (type == "image/png") return PngReader(bytes).decode(admit);
  if (type == "image/jpeg") return decode_jpeg(bytes, admit);
  if (type == "image/webp") return decode_webp(bytes, admit);
  return fail("it is not a PNG, JPEG or WebP image");
}

std::optional<PixelVec> size_of_image(std::string_view bytes) {
  struct Stated {
    PixelVec size;
  };
  try {
    [[maybe_unused]] const Result<Image> failure =
        decode_image(bytes, [](std::uint32_t width, std::uint32_t height) {
          throw Stated{{static_cast<int>(width), static_cast<int>(height)}};
        });
    return std::nullopt;
  } catch (const Stated& stated) {
    return stated.size;
  }
}

Result<std::string> encode_png(const Image& image) {
  const int channels = image.format == PixelFormat::Rgba8 ? 4 : 1;
  return os::encode_png(image.size.x, image.size.y, channels, image.pixels);
}

}  // namespace zui::gltf::detail
