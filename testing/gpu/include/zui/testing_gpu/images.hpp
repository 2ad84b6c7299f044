#pragma once

#include <cstddef>
#include <string_view>

#include <zui/render_data/texture.hpp>
#include <zui/testing/references.hpp>

// The images here are Rgba8 and opaque, as a window's are.
namespace zui::testing {

/// How far a picture may be from its reference. The default allows for rounding, and no more.
struct Tolerance {
  /// A pixel differs when its red, green or blue is off by more than this, out of 255.
  int channel = 3;
  /// How many pixels may differ.
  std::size_t pixels = 0;
};

struct ImageDifference {
  std::size_t pixels = 0;
  /// The most that any channel is off by.
  int largest = 0;
  /// Around the pixels that differ.
  PixelRect bounds{};
  /// The expected image in dim grey, with those pixels in magenta.
  Image marked{};
};

/// Finds the pixels with a channel that is off by more than `channel`. Fails if the sizes differ.
Result<ImageDifference> compare_images(const Image& expected, const Image& actual, int channel);

/// Compares `image` with NAME.png. A missing or different reference fails, and leaves
/// NAME.actual.png and NAME.diff.png in the failure folder. A reference records the versions of the
/// embedded fonts, and the failure says if those have changed.
Result<> match_image(const Image& image, const References& references, std::string_view name,
                     const Tolerance& tolerance = {});

/// The part of `image` that lies within `area`.
Image crop(const Image& image, const PixelRect& area);

}  // namespace zui::testing
