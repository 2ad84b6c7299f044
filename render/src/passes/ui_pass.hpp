#pragma once

#include <span>

#include "passes/backend.hpp"

namespace zui::render {

/// Draws `ui` inside rendering that has already begun.
void draw_ui(Backend& backend, VkCommandBuffer commands, const DrawList& ui,
             const HostRendering& rendering);

/// Clears `target` and draws `ui`, which may show `pictures`. It borrows `ui`.
void add_ui_pass(Graph& graph, Backend& backend, const DrawList& ui, ImageId target,
                 std::span<const ImageId> pictures);

}  // namespace zui::render
