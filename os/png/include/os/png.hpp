#pragma once

#include <cstdint>
#include <span>
#include <string>

#include <zui/base/result.hpp>

namespace zui::os {

/// The bytes of a PNG file. `channels` is 1 for grey, 3 for RGB or 4 for RGBA.
Result<std::string> encode_png(int width, int height, int channels,
                               std::span<const std::uint8_t> pixels);

}  // namespace zui::os
