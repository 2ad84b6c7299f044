#pragma once

#include <span>
#include <string>
#include <vector>

#include <zui/testing/script.hpp>

#include "shell.hpp"

namespace editor {

/// The commands that the editor adds to scripts. They keep a reference to `shell`.
std::vector<zui::testing::ScriptCommand> script_commands(Shell& shell);

/// The line that the `state` command prints, with these entities.
std::string state_json(Shell& shell, const zui::gizmo::SceneViewport& view, zui::Vec2d pointer,
                       std::span<const zui::EntityId> entities);

}  // namespace editor
