#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/window_placement.hpp>

namespace zui {

/// One panel's place in a group of tabs.
struct DockTab {
  std::string name{};  ///< Matches DockPanel::name.
  bool open = true;    ///< A closed panel keeps its place, but takes no space.
  /// The least width and height of the panel's group wherever it is docked, in logical pixels.
  /// dock_row() and dock_column() set it from a child's Size::at_least().
  Vec2 least{};

  friend bool operator==(const DockTab&, const DockTab&) = default;
};

/// A node of a DockLayout: a split if it has children, and otherwise a group of tabs.
struct DockNode {
  Size length = grow();   ///< Along the parent's flow: logical pixels, or grow() for a share.
  Flow flow = Flow::Row;  ///< A split's direction: Row or Column.
  std::vector<DockNode> children{};  ///< A split's parts, in order.
  std::vector<DockTab> tabs{};       ///< A group's tabs, in order.
  /// The name of the front tab. If that tab is not shown, the first shown tab is in front.
  std::string active{};

  friend bool operator==(const DockNode&, const DockNode&) = default;
};

/// A group of tabs that floats over the docked panels, or is torn off into an OS window.
struct DockWindow {
  DockNode group{};  ///< The window's tabs.
  Rect rect{};       ///< In logical pixels from the dock space's top left corner.
  /// Set for an OS window. Where the host cannot open one, the group floats at `rect`.
  std::optional<WindowPlacement> placement{};
  /// Tells an OS window from the layout's others. dock_space() changes one that is taken.
  std::uint32_t number = 0;

  friend bool operator==(const DockWindow&, const DockWindow&) = default;
};

/// The arrangement of a dock_space(). It is a plain value that you can copy, compare and assign.
///
///     DockLayout layout{dock_row({dock_tabs({"Outliner"}, 260),
///                                 dock_tabs({"Scene"}),
///                                 dock_tabs({"Inspector", "Grid"}, 320)})};
struct DockLayout {
  DockNode root{};                    ///< The docked panels.
  std::vector<DockWindow> windows{};  ///< The floating and OS windows, from back to front.
  /// While panels are torn off: `root` as it was with them docked, so that they can return.
  DockNode home{};

  friend bool operator==(const DockLayout&, const DockLayout&) = default;
};

/// Makes a group of tabs, with the first of `names` in front. With a length such as
/// `Size(300).at_least(250)`, no divider makes its panels smaller than that limit.
DockNode dock_tabs(std::initializer_list<std::string_view> names, Size length = grow());
/// Makes a split whose children are side by side.
DockNode dock_row(std::vector<DockNode> children, Size length = grow());
/// Makes a split whose children are one above the other.
DockNode dock_column(std::vector<DockNode> children, Size length = grow());

bool is_panel_open(const DockLayout& layout, std::string_view name);
/// Opens a panel where it last was, and brings it to the front. A new name joins the main group.
void show_panel(DockLayout& layout, std::string_view name);
/// Closes a panel. The layout remembers its place.
void close_panel(DockLayout& layout, std::string_view name);

/// Where dock_panel() puts a panel. Center adds it to the target's tabs.
enum class DockSide : std::uint8_t { Center, Left, Right, Top, Bottom };

/// Docks a panel beside the group that holds the panel `target`, or along an edge of the whole
/// space if `target` is empty. A floating group only takes tabs. An unknown `target` is ignored.
void dock_panel(DockLayout& layout, std::string_view name, DockSide side,
                std::string_view target = {});
/// Moves a panel into a floating window of its own.
void float_panel(DockLayout& layout, std::string_view name, const Rect& rect);
/// Moves a panel into an OS window of its own. When the user closes that, its panels dock again.
void tear_off_panel(DockLayout& layout, std::string_view name,
                    const WindowPlacement& placement = {});

/// Adds each panel of `defaults` that `layout` lacks, next to its neighbours in `defaults`. Every
/// panel of `defaults` gets the least size that it has there.
void add_missing_panels(DockLayout& layout, const DockLayout& defaults);

/// The longest text that parse_dock_layout() accepts.
inline constexpr std::size_t max_dock_text_bytes = std::size_t{256} * 1024;

/// Serialises a layout as versioned text, which parse_dock_layout() reads back exactly.
std::string to_string(const DockLayout& layout);
/// Parses text from to_string(). An error names the line and the cause.
Result<DockLayout> parse_dock_layout(std::string_view text);

}  // namespace zui
