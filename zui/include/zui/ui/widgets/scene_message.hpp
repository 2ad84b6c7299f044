#pragma once

#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

/// Runs `body`, in which show_scene() shows `message` in place of its scene. It is for a host whose
/// renderer draws no scene views. Returns whether any scene was replaced.
///
///     replace_scene_views(ui, "3D views need Vulkan.", [&] { label(ui, "The whole UI"); });
bool replace_scene_views(Ui& ui, std::string_view message, FunctionRef<void()> body);

}  // namespace zui
