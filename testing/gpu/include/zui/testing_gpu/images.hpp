#pragma once

#include <cstddef>
#include <string_view>

#include <zui/render_data/texture.hpp>
#include <zui/testing/references.hpp>

// The images here are Rgba8 and opaque, as a window's are.
namespace zui::testing {

/// How much a picture may differ from its reference. The default allows only for rounding.
struct Tolerance {
  int channel = 3;  ///< A pixel differs if its red, green or blue is off by more, out of 255.
  std::size_t pixels = 0;  ///< How many pixels may differ.
};

/// The result of compare_images().
struct ImageDifference {
  std::size_t pixels = 0;  ///< How many pixels differ.
  int largest = 0;         ///< The largest difference in any channel, out of 255.
  PixelRect bounds{};      ///< The bounding box of the pixels that differ.
  Image marked{};          ///< The expected image in dim grey, with those pixels in magenta.
};

/// Finds the pixels with a channel that is off by more than `channel`. Fails if the sizes differ.
Result<ImageDifference> compare_images(const Image& expected, const Image& actual, int channel);

/// Compares `image` with NAME.png. A missing or different reference fails, and leaves
/// NAME.actual.png and NAME.diff.png in the failure folder. A reference records the versions of the
/// embedded fonts, and the failure says if those have changed.
Result<> match_image(const Image& image, const References& references, std::string_view name,
                     const Tolerance& tolerance = {});

/// Returns the part of `image` that lies inside `area`.
Image crop(const Image& image, const PixelRect& area);

}  // namespace zui::testing
