#include <algorithm>
#include <array>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/core.hpp"

namespace zui::detail {
namespace {

struct SideName {
  DockSide side;
  std::string_view beside_group;
  std::string_view in_space;
};

constexpr std::array<SideName, 5> side_names{{{DockSide::Center, "As a tab", "Centre"},
                                              {DockSide::Left, "On the left", "Left edge"},
                                              {DockSide::Right, "On the right", "Right edge"},
                                              {DockSide::Top, "Above", "Top edge"},
                                              {DockSide::Bottom, "Below", "Bottom edge"}}};

/// The items that dock `name` beside `target`, or without one, in the whole space.
void side_items(const Space& space, std::string_view name, const ShownGroup* target, bool own) {
  for (const auto& [side, beside_group, in_space] : side_names) {
    const bool as_tab = side == DockSide::Center;
    if (as_tab ? own : target != nullptr && !target->docked()) continue;
    if (!menu_item(space.ui, target != nullptr ? beside_group : in_space)) continue;
    dock_panel(space.layout, name, side,
               target != nullptr ? std::string_view(space.arranged.front(*target).name)
                                 : std::string_view());
    space.go_to(name);
  }
}

void move_items(const Space& space, const ShownGroup& group, std::string_view name) {
  side_items(space, name, nullptr, false);
  menu_separator(space.ui);
  for (const ShownGroup& target : space.arranged.groups) {
    const bool own = &target == &group;
    if (own && (group.tabs.count == 1 || !group.docked())) continue;
    // A group goes by its front tab, but not by the one that is leaving it.
    const DockPanel* known_as = &space.arranged.front(target);
    if (known_as->name == name) {
      known_as = &space.arranged.panel(target, target.active == 0 ? 1 : 0);
    }
    menu(space.ui, space.kept.scratch.assign("Beside ").append(title_of(*known_as)),
         {.key = target.key}, [&] { side_items(space, name, &target, own); });
  }
}

void tab_menu(const Space& space, const ShownGroup& group, std::size_t tab) {
  Ui& ui = space.ui;
  const DockPanel& panel = space.arranged.panel(group, tab);
  if (menu_item(ui, "Float", {.disabled = group.floats && group.tabs.count == 1})) {
    const Vec2 size = floating_size(space, group);
    const Rect rect{group.rect.x + 32, group.rect.y + 48, size.x, size.y};
    float_panel(space.layout, panel.name, window_within(rect, space.rect.size()));
    space.go_to(panel.name);
  }
  const bool torn_off = group.torn_off != nullptr;
  if (can_open_windows(ui) &&
      menu_item(ui, "New window", {.disabled = torn_off && group.tabs.count == 1})) {
    tear_off(space, group, panel.name, torn_off ? group.os_window : space.window,
             space.rect.origin() + group.rect.origin() + Vec2{32, 48});
  }
  menu(ui, "Move to", {}, [&] { move_items(space, group, panel.name); });
  menu_separator(ui);
  if (menu_item(ui, "Close", {.shortcut = "ctrl+f4", .disabled = !panel.closable})) {
    close_tab(space, group, tab);
  }
}

void reorder_keys(const Space& space, const ShownGroup& group, std::size_t tab) {
  const auto pass = [&](std::size_t other) {
    const std::string_view name = space.arranged.panel(group, tab).name;
    dock_next_to_tab(space.layout, name, space.arranged.panel(group, other).name, other > tab);
  };
  if (take_key(space.ui, "ctrl+shift+left") && tab > 0) pass(tab - 1);
  if (take_key(space.ui, "ctrl+shift+right") && tab + 1 < group.tabs.count) pass(tab + 1);
}

void within_tab(const Space& space, const ShownGroup& group, std::size_t tab,
                const Response& response) {
  Rect rect = last_rect(space.ui, response.id).value_or(Rect{});
  rect.x -= space.rect.x;
  rect.y -= space.rect.y;
  space.kept.tab_rects[group.tabs.first + tab] = rect;
  track_tab_drag(space, space.arranged.panel(group, tab), response);
  if (response.focused && !response.held) {
    reorder_keys(space, group, tab);
    if (group.floats) window_keys(space, group);
  }
  context_menu(space.ui, response, [&] { tab_menu(space, group, tab); });
}

/// Called in each of a group's boxes: using the group makes it the current one, and raises it.
void note_use(const Space& space, const ShownGroup& group) {
  if ((space.refocused && contains_focus(space.ui)) ||
      (space.pressed && contains_pointer(space.ui))) {
    space.kept.current = space.arranged.front(group).name;
    raise_window(space.layout, space.kept.current);
  }
}

/// Call it in the group's frame. An open menu does not count as having taken the focus.
bool is_focused(const Space& space, const ShownGroup& group) {
  if (space.arranged.group_with(space.kept.current) != &group) return false;
  const Core& self = core(space.ui);
  const Node* focused = self.shown.find(self.router.focus_under_popups());
  const Node* frame = self.current_as_shown();
  return focused == nullptr || frame == nullptr || frame->parent()->contains(focused);
}

void draw_window_back(Painter& painter) {
  const Theme& theme = painter.theme();
  const Rect& rect = painter.rect();
  painter.shadow({rect.x, rect.y + 4, rect.width, rect.height}, theme.shadow, theme.panel_radius,
                 16);
  painter.fill(rect, theme.panel, theme.panel_radius);
}

// Clips are square, so the window's colour is laid over what the content puts in the corners.
void draw_corner_masks(Painter& painter) {
  const Rect& rect = painter.rect();
  const float radius = painter.theme().panel_radius;
  for (const float x : {rect.x, rect.right() - radius}) {
    painter.clip({x, rect.bottom() - radius, radius, radius}, [&] {
      painter.outline(rect.inset(-radius), {painter.theme().window, radius}, 2 * radius);
    });
  }
}

bool is_outlined(const Theme& theme, const ShownGroup& group) {
  return group.floats || theme.field_border.a != 0;
}

void frame(const Space& space, const ShownGroup& group) {
  Ui& ui = space.ui;
  const Theme& theme = ui.theme();
  note_use(space, group);
  if (group.floats) {
    paint(ui, [](Painter& painter) { draw_window_back(painter); });
    window_grip(space, group);
  } else {
    set_look(ui, {.background = theme.panel, .radius = theme.panel_radius});
  }
  const StripOptions options{.active = group.active,
                             .focus = space.focus == space.arranged.front(group).name,
                             .accent = is_focused(space, group),
                             .always_show_close = group.floats,
                             .outlined = is_outlined(theme, group)};
  const StripRequest request = tab_strip(
      ui, std::span(space.arranged.labels).subspan(group.tabs.first, group.tabs.count), options,
      [&](std::size_t tab, const Response& response) { within_tab(space, group, tab, response); });
  if (request.activate) {
    const std::string_view name = space.arranged.panel(group, *request.activate).name;
    if (!request.by_drag) space.kept.current = name;
    show_panel(space.layout, name);
  }
  if (request.close) close_tab(space, group, *request.close);
}

void content(const Space& space, const ShownGroup& group) {
  Ui& ui = space.ui;
  const DockPanel& panel = space.arranged.front(group);
  // A press on the background focuses the panel, for the commands that its body scopes to it.
  interact(ui, {.focusable = true, .tab_stop = false, .keys_click = false, .focus_ring = false});
  semantics(ui, {.role = Role::Panel, .name = title_of(panel)});
  note_use(space, group);
  state<PanelName>(ui).name = panel.name;
  panel.body();
  pad_bare_widgets(ui);
}

void trim(const Space& space, const ShownGroup& group) {
  Ui& ui = space.ui;
  const Theme& theme = ui.theme();
  set_floating(ui, {.offset = group.rect.origin(), .passthrough = true});
  if (!group.floats) paint(ui, [](Painter& painter) { draw_corner_masks(painter); });
  if (!is_outlined(theme, group)) return;
  // A window lies over panels of its own colour, so its edge has 3:1 contrast with that.
  const Color edge = mix(theme.line, theme.muted_text, group.floats ? 0.6F : 0.15F);
  paint(
      ui,
      [](Painter& painter, Color color) {
        painter.outline(painter.rect(), {color}, painter.theme().panel_radius);
      },
      edge);
}

}  // namespace

void close_tab(const Space& space, const ShownGroup& group, std::size_t tab) {
  close_panel(space.layout, space.arranged.panel(group, tab).name);
  const auto& groups = space.arranged.groups;
  if (group.tabs.count > 1) {
    const std::size_t neighbour = tab + 1 < group.tabs.count ? tab + 1 : tab - 1;
    space.go_to(space.arranged.panel(group, tab == group.active ? neighbour : group.active).name);
  } else if (groups.size() > 1 && focus_visible(space.ui)) {
    space.go_to(space.arranged.front(groups[&group == groups.data() ? 1 : 0]).name);
  }
}

void show_group(const Space& space, const ShownGroup& group) {
  Ui& ui = space.ui;
  const Rect& rect = group.rect;
  const float strip = std::min(strip_height(ui.theme()), rect.height);
  box_at(ui, rect, {.key = group.key}, [&] { frame(space, group); });
  const BoxOptions panel{.key = space.arranged.front(group).name,
                         .width = rect.width,
                         .height = rect.height - strip,
                         .clip = true};
  box_as_child_of(ui, space.id, panel, [&] {
    set_floating(ui, {.offset = {rect.x, rect.y + strip}});
    content(space, group);
  });
  box_at(ui, rect, {}, [&] { trim(space, group); });
  if (group.floats) window_edges(space, group);
}

}  // namespace zui::detail
