#pragma once

#include <string_view>

#include <zui/ui/dock_layout.hpp>

namespace zui::detail {

/// The length that a panel gets when it is docked along an edge of the whole space.
constexpr float edge_length(DockSide side) {
  return side == DockSide::Left || side == DockSide::Right ? 260 : 200;
}

constexpr bool is_fixed(const DockNode& node) { return node.length.rule == Size::Rule::Fixed; }

/// The group that holds the panel, open or not; or null.
DockNode* group_of(DockLayout& layout, std::string_view name);
/// The window that holds the panel, or null.
DockWindow* window_of(DockLayout& layout, std::string_view name);

/// Adds the panel behind the main group's tabs, unless the layout has it.
void adopt_panel(DockLayout& layout, std::string_view name);
/// Shows the panel just before or just after the tab `target`.
void dock_next_to_tab(DockLayout& layout, std::string_view name, std::string_view target,
                      bool after);
/// Brings the window that holds the panel to the front, if it floats.
void raise_window(DockLayout& layout, std::string_view name);

/// Gives each OS window a number that no other has.
void number_windows(DockLayout& layout);
/// Docks the panels of that OS window where they were before they were torn off.
void dock_again(DockLayout& layout, std::uint32_t number);

}  // namespace zui::detail
