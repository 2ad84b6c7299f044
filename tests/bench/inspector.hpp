#pragma once

#include <functional>

#include <zui/ui/ui.hpp>

namespace zui::bench {

/// The `inspector` screen in each toolkit, each with a model of its own.
std::function<void(Ui&)> zui_inspector_screen();
std::function<void()> imgui_inspector_screen();

}  // namespace zui::bench
