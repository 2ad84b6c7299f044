#pragma once

#include "hosts.hpp"

namespace zui::bench {

/// The `inspector` screen in each toolkit, each with a model of its own.
UiFunction zui_inspector_screen();
ImGuiHost::Body imgui_inspector_screen();

}  // namespace zui::bench
