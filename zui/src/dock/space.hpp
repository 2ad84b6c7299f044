#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/ui/dock.hpp>
#include <zui/ui/interact.hpp>

#include "dock/arrange.hpp"

namespace zui::detail {

struct TabDrag {
  std::string panel{};
  /// The OS window that the pointer is over, or else the one that the drag began in.
  Id window = Id::None;
  /// The pointer, from the corner of the space or, in any other window, of that window.
  Vec2 position{};
  /// Where the pointer holds the tab, from the tab's top left corner.
  Vec2 grip{};
  bool released = false;
  /// The group whose guides are showing.
  BoxKey guided{};
};

/// The divider that was last pressed.
struct DividerDrag {
  Id box = Id::None;
  /// Its place in Arrangement::dividers.
  std::size_t index = 0;
  float length_before = 0;
  std::vector<Size> sizes_before{};
};

/// Which edges a handle moves: -1 the left or top one, 1 the right or bottom one. None moves all.
using Edges = BasicVec2<int>;

/// The handle of a window that was last pressed.
struct WindowDrag {
  Id box = Id::None;
  std::string panel{};
  Edges edges{};
  Rect stored{};
  Rect shown{};
};

/// What a dock space keeps from one pass to the next.
struct SpaceState {
  /// The layout as this pass began. It holds still while panels and gestures edit the real one.
  DockLayout shown{};
  Arrangement arrangement{};
  /// For each tab of the arrangement, where it was last seen.
  std::vector<Rect> tab_rects{};
  std::optional<TabDrag> drag{};
  DividerDrag divider_drag{};
  WindowDrag window_drag{};
  /// The panel that last had the focus, which the commands act on.
  std::string current{};
  /// The panel whose tab is to take the focus.
  std::string wanted_focus{};
  Id last_focus = Id::None;
  bool was_captured = false;
  /// For building names without allocating.
  std::string scratch{};
};

/// One pass of a dock space. Rectangles are measured from the space's top left corner.
struct Space {
  Ui& ui;
  DockLayout& layout;
  SpaceState& kept;
  const Arrangement& arranged;
  /// The space's box, and the OS window that it is in.
  Id id;
  Id window;
  /// The space itself, in the window.
  Rect rect;
  /// What the last pass wanted focused.
  std::string focus;
  /// Whether a press or a move of the focus has just happened.
  bool pressed;
  bool refocused;

  Vec2 pointer() const { return pointer_input(ui).position.as<float>() - rect.origin(); }
  /// Shows the panel, and focuses its tab in the next pass.
  void go_to(std::string_view name) const;
};

/// A box at `rect` within the current one.
template <class Body>
void box_at(Ui& ui, const Rect& rect, BoxOptions options, Body&& body,
            CallSite site = CallSite::current()) {
  options.width = rect.width;
  options.height = rect.height;
  const auto placed = [&] {
    set_floating(ui, {.offset = rect.origin()});
    body();
  };
  box(ui, options, placed, site);
}

/// The state of the box that a panel's body runs in.
struct PanelName {
  std::string name{};
};

// group.cpp
void show_group(const Space& space, const ShownGroup& group);
void close_tab(const Space& space, const ShownGroup& group, std::size_t tab);

// panel_padding.cpp
/// Call it last in a panel's box. Keeps bare widgets away from its edge.
void pad_bare_widgets(Ui& ui);

// divider.cpp
void show_divider(const Space& space, const Divider& divider);
/// This and follow_window_drag() run before the space is arranged, so that it keeps up with the
/// pointer. They return whether they changed `layout`.
bool follow_divider_drag(Ui& ui, DockLayout& layout, const SpaceState& kept);

// window.cpp
bool follow_window_drag(Ui& ui, DockLayout& layout, const SpaceState& kept, Vec2 room);
/// Makes the current box, a floating group's frame, move it when dragged.
void window_grip(const Space& space, const ShownGroup& group);
void window_edges(const Space& space, const ShownGroup& group);
/// Takes the current box's keys that move and resize a floating group.
void window_keys(const Space& space, const ShownGroup& group);
/// The size at which a panel of that group starts to float.
Vec2 floating_size(const Space& space, const ShownGroup& group);

// torn_off.cpp
/// Shows a group in its OS window.
void show_torn_off(const Space& space, ShownGroup& group);
/// Fills a space whose panels are all torn off.
void show_vacancy(const Space& space);
/// Moves a panel of `group` to an OS window whose corner is at a point of `window`.
void tear_off(const Space& space, const ShownGroup& group, std::string_view name, Id window,
              Vec2 corner);

// drop.cpp
/// Follows a drag of the current box, which is that panel's tab.
void track_tab_drag(const Space& space, const DockPanel& panel, const Response& response);
/// Shows where the dragged tab would go, and once it is released, puts it there.
void finish_tab_drag(const Space& space);

}  // namespace zui::detail
