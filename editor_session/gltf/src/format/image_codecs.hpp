#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>
#include <zui/render_data/texture.hpp>

namespace zui::gltf::detail {

constexpr bool has_webp = ZUI_GLTF_WEBP;

/// Such as "image/png", judged by content. Empty for an unknown format.
std::string_view media_type_of(std::string_view bytes);

/// Hears of an image's width and height before its pixels are allocated, and may throw.
using AdmitImage = FunctionRef<void(std::uint32_t, std::uint32_t)>;

/// Decodes to Rgba8. Gamma and colour profiles are ignored, as glTF requires.
Result<Image> decode_image(std::string_view bytes, AdmitImage admit);
/// From its header alone. Nothing if that cannot be read.
std::optional<PixelVec> size_of_image(std::string_view bytes);
Result<std::string> encode_png(const Image& image);

}  // namespace zui::gltf::detail
