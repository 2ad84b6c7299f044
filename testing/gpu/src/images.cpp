#include <algorithm>
#include <array>
#include <cstdlib>

#include <zui/base/color.hpp>
#include <zui/fonts/typeface.hpp>
#include <zui/testing/detail/reference_file.hpp>
#include <zui/testing_gpu/images.hpp>

#include "png.hpp"

namespace zui::testing {
namespace {

std::string size_text(PixelVec size) {
  return std::to_string(size.x) + " by " + std::to_string(size.y);
}

std::size_t offset_of(const Image& image, std::int32_t x, std::int32_t y) {
  return 4 * (static_cast<std::size_t>(y) * static_cast<std::size_t>(image.size.x) +
              static_cast<std::size_t>(x));
}

Result<> check_image(const Image& image) {
  if (image.size.x <= 0 || image.size.y <= 0) return fail("the picture has no pixels");
  if (image.format == PixelFormat::Rgba8 &&
      image.pixels.size() == offset_of(image, 0, image.size.y)) {
    return {};
  }
  return fail("the picture is not " + size_text(image.size) + " RGBA pixels");
}

std::string leave_image(const ReferenceFile& file, std::string_view kind, const Image& image) {
  const Result<std::string> png = detail::encode_png(image, embedded_font_versions());
  return png ? file.leave(kind, *png) : '\n' + png.error().message;
}

std::string blame_fonts(std::string_view png) {
  const std::string_view then = detail::fonts_of_png(png);
  const std::string now = embedded_font_versions();
  if (then.empty() || then == now) return {};
  return "\nThe likely cause is a different font version.\n  The reference's fonts: " +
         std::string(then) + "\n  This build's fonts:    " + now;
}

std::string summary(const ImageDifference& found, const Tolerance& tolerance) {
  return std::to_string(found.pixels) + " pixels differ by more than " +
         std::to_string(tolerance.channel) + ", and " + std::to_string(tolerance.pixels) +
         " may. They differ by up to " + std::to_string(found.largest) + ", and lie within " +
         size_text({found.bounds.width, found.bounds.height}) + " pixels at " +
         std::to_string(found.bounds.x) + ", " + std::to_string(found.bounds.y);
}

}  // namespace

Result<ImageDifference> compare_images(const Image& expected, const Image& actual, int channel) {
  for (const Image* image : {&expected, &actual}) {
    if (const Result<> whole = check_image(*image); !whole) return fail(whole.error());
  }
  if (expected.size != actual.size) {
    return fail("the picture is " + size_text(actual.size) + " pixels, not " +
                size_text(expected.size));
  }
  ImageDifference found{.marked = expected};
  PixelVec low = expected.size;
  PixelVec high{};
  for (std::int32_t y = 0; y < expected.size.y; ++y) {
    for (std::int32_t x = 0; x < expected.size.x; ++x) {
      const std::size_t at = offset_of(expected, x, y);
      const std::uint8_t* a = &expected.pixels[at];
      const std::uint8_t* b = &actual.pixels[at];
      const int off =
          std::max({std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2])});
      const auto grey = static_cast<std::uint8_t>((a[0] + a[1] + a[2]) / 6);
      const Color mark = off > channel ? rgb(0xFF00FF) : Color{grey, grey, grey, 255};
      std::ranges::copy(std::array{mark.r, mark.g, mark.b, mark.a}, &found.marked.pixels[at]);
      found.largest = std::max(found.largest, off);
      if (off <= channel) continue;
      ++found.pixels;
      low = {std::min(low.x, x), std::min(low.y, y)};
      high = {std::max(high.x, x + 1), y + 1};
    }
  }
  if (found.pixels > 0) found.bounds = {low.x, low.y, high.x - low.x, high.y - low.y};
  return found;
}

Result<> match_image(const Image& image, const References& references, std::string_view name,
                     const Tolerance& tolerance) {
  if (Result<> whole = check_image(image); !whole) return whole;
  const Result<ReferenceFile> file = ReferenceFile::locate(references, name, "png");
  if (!file) return fail(file.error());
  file->withdraw("actual");
  file->withdraw("diff");

  const Result<std::string> png = file->read();
  const Result<ImageDifference> found =
      png.and_then(detail::decode_png).and_then([&](const Image& expected) {
        return compare_images(expected, image, tolerance.channel);
      });
  if (found && found->pixels <= tolerance.pixels) return {};
  if (references.update) {
    return detail::encode_png(image, embedded_font_versions())
        .and_then([&](const std::string& bytes) { return file->write(bytes); });
  }

  std::string message = found ? summary(*found, tolerance) : found.error().message;
  if (png) message = file->path() + ": " + message + blame_fonts(*png);
  message += leave_image(*file, "actual", image);
  if (found) message += leave_image(*file, "diff", found->marked);
  return fail(std::move(message));
}

Image crop(const Image& image, const PixelRect& area) {
  const PixelRect kept = area.intersect({0, 0, image.size.x, image.size.y});
  if (kept.empty() || !check_image(image)) return {};
  Image part{.size = {kept.width, kept.height}};
  for (std::int32_t y = kept.y; y < kept.bottom(); ++y) {
    part.pixels.insert(part.pixels.end(), image.pixels.data() + offset_of(image, kept.x, y),
                       image.pixels.data() + offset_of(image, kept.right(), y));
  }
  return part;
}

}  // namespace zui::testing
