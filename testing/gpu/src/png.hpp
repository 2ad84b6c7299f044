#pragma once

#include <string>
#include <string_view>

#include <zui/base/result.hpp>
#include <zui/render_data/texture.hpp>

namespace zui::testing::detail {

/// A PNG without alpha, which holds `fonts` as its text "Fonts".
Result<std::string> encode_png(const Image& image, std::string_view fonts);
/// Any PNG up to the size of the largest window, as Rgba8.
Result<Image> decode_png(std::string_view bytes);
/// What encode_png() was given, or nothing for a PNG from elsewhere.
std::string_view fonts_of_png(std::string_view bytes);

}  // namespace zui::testing::detail
