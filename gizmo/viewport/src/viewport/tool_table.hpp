#pragma once

#include <array>
#include <string_view>

#include <zui/gizmo/settings.hpp>
#include <zui/ui/commands.hpp>

namespace zui::gizmo::detail {

struct ToolCommand {
  Tool tool;
  std::string_view name;
  Chord shortcut;
  Icon icon;
};

inline constexpr std::array tool_table{
    ToolCommand{Tool::Select, "Select tool", "q", Icon::Pointer},
    ToolCommand{Tool::Translate, "Move tool", "w", Icon::Move},
    ToolCommand{Tool::Rotate, "Rotate tool", "e", Icon::Rotate},
    ToolCommand{Tool::Scale, "Scale tool", "r", Icon::Scale},
    ToolCommand{Tool::All, "Transform tool", "t", Icon::Transform}};

}  // namespace zui::gizmo::detail
