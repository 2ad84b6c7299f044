#pragma once

#include <span>

#include <zui/render_data/damage.hpp>

#include "passes/backend.hpp"

namespace zui::render {

/// Draws `ui` inside rendering that has already begun, and only within `area`.
void draw_ui(Backend& backend, VkCommandBuffer commands, const DrawList& ui,
             const HostRendering& rendering, PixelRect area);

/// Clears the `damage` of `target` and draws `ui` there, which may show `pictures`. It borrows
/// `ui`.
void add_ui_pass(Graph& graph, Backend& backend, const DrawList& ui, ImageId target, Damage damage,
                 std::span<const ImageId> pictures);

}  // namespace zui::render
