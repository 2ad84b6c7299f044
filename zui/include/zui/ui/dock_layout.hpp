#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/ui/box.hpp>

namespace zui {

/// A panel's place. A closed panel keeps it, and takes no room.
struct DockTab {
  std::string name{};
  bool open = true;

  friend bool operator==(const DockTab&, const DockTab&) = default;
};

/// A split, if it has children, or else a group of tabs.
struct DockNode {
  /// Along the parent's flow: a number of logical pixels, or grow() for a share of the rest.
  Size length = grow();
  /// Row or Column.
  Flow flow = Flow::Row;
  std::vector<DockNode> children{};
  std::vector<DockTab> tabs{};
  /// The tab in front. If that one is not shown, the first that is stands in.
  std::string active{};

  friend bool operator==(const DockNode&, const DockNode&) = default;
};

/// A group of tabs that floats over the rest.
struct DockWindow {
  DockNode group{};
  /// From the dock space's top left corner.
  Rect rect{};

  friend bool operator==(const DockWindow&, const DockWindow&) = default;
};

/// Where every panel is. It is a plain value: copy it, compare it, and assign to it to reset it.
///
///     DockLayout layout{dock_row({dock_tabs({"Outliner"}, 260),
///                                 dock_tabs({"Scene"}),
///                                 dock_tabs({"Inspector", "Grid"}, 320)})};
struct DockLayout {
  DockNode root{};
  /// From back to front.
  std::vector<DockWindow> windows{};

  friend bool operator==(const DockLayout&, const DockLayout&) = default;
};

/// A group with the first of `names` in front.
DockNode dock_tabs(std::initializer_list<std::string_view> names, Size length = grow());
/// Nodes side by side, and one above the other.
DockNode dock_row(std::vector<DockNode> children, Size length = grow());
DockNode dock_column(std::vector<DockNode> children, Size length = grow());

bool is_panel_open(const DockLayout& layout, std::string_view name);
/// Opens the panel where it last was, and brings it to the front. A new name joins the main group.
void show_panel(DockLayout& layout, std::string_view name);
void close_panel(DockLayout& layout, std::string_view name);

/// Center is among the target's tabs.
enum class DockSide : std::uint8_t { Center, Left, Right, Top, Bottom };

/// Shows the panel beside the group that holds `target`, or with an empty `target`, along an edge
/// of the whole space. A floating group only takes tabs. An unknown `target` changes nothing.
void dock_panel(DockLayout& layout, std::string_view name, DockSide side,
                std::string_view target = {});
/// Shows the panel in a floating window of its own.
void float_panel(DockLayout& layout, std::string_view name, const Rect& rect);

/// Puts each panel of `defaults` that `layout` lacks next to the neighbours that it has there.
void add_missing_panels(DockLayout& layout, const DockLayout& defaults);

/// Longer text is refused.
inline constexpr std::size_t max_dock_text_bytes = std::size_t{256} * 1024;

/// Versioned text, which parse_dock_layout() reads back exactly.
std::string to_string(const DockLayout& layout);
/// The error names the line and the cause.
Result<DockLayout> parse_dock_layout(std::string_view text);

}  // namespace zui
