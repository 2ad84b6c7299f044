#pragma once

// What the Vulkan and OpenGL renderers both know of the UI's shaders.

#include <array>
#include <cstdint>

#include <zui/render_data/draw_list.hpp>

namespace zui::detail {

// The bits of `features`, as in ui.glsl.
inline constexpr std::uint32_t draws_boxes = 1;
inline constexpr std::uint32_t draws_glyphs = 2;
inline constexpr std::uint32_t draws_images = 4;
inline constexpr std::uint32_t draws_everything = 15;
inline constexpr std::uint32_t linear_target = 16;
inline constexpr std::uint32_t linear_image = 32;
inline constexpr std::uint32_t passes_quads = 64;

/// The leanest of four pipelines that can draw `quad`.
std::uint32_t kinds_for(const Quad& quad, const DrawList& ui);

/// The opaque value with which to clear a target to `background`.
std::array<float, 4> clear_color(Color background, bool linear);

}  // namespace zui::detail
