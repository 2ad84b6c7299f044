#include <algorithm>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/state.hpp>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/core.hpp"
#include "frame/edit_tracker.hpp"
#include "frame/widget_support.hpp"

namespace zui {
namespace {

using detail::ShownGroup;
using detail::Space;

void show_commands(const Space& space, std::span<const DockPanel> panels) {
  for (const DockPanel& panel : panels) {
    const std::string& name = space.kept.scratch.assign("Show ").append(detail::title_of(panel));
    if (command(space.ui, {.name = name, .shortcut = panel.shortcut, .icon = panel.icon})) {
      space.go_to(panel.name);
    }
  }
}

void step_group(const Space& space, const ShownGroup* from, bool forward) {
  const auto& groups = space.arranged.groups;
  const std::size_t count = groups.size();
  std::size_t next = forward ? 0 : count - 1;
  if (from != nullptr && contains_focus(space.ui)) {
    next = (static_cast<std::size_t>(from - groups.data()) + (forward ? 1 : count - 1)) % count;
  }
  space.go_to(space.arranged.front(groups[next]).name);
}

void step_tab(const Space& space, const ShownGroup& group, bool forward) {
  const std::size_t next = (group.active + (forward ? 1 : group.tabs.count - 1)) % group.tabs.count;
  space.go_to(space.arranged.panel(group, next).name);
}

void navigation_commands(const Space& space) {
  Ui& ui = space.ui;
  const ShownGroup* group = space.arranged.group_with(space.kept.current);
  // Hiding a panel would strand a gesture within it.
  const auto runs = [&](std::string_view name, Chord shortcut, bool enabled) {
    return command(ui,
                   {.name = name, .shortcut = shortcut, .disabled = !enabled, .fallback = true}) &&
           !pointer_captured(ui);
  };
  const bool any = !space.arranged.groups.empty();
  if (runs("Next panel", "f6", any)) step_group(space, group, true);
  if (runs("Previous panel", "shift+f6", any)) step_group(space, group, false);
  const bool several = group != nullptr && group->tabs.count > 1;
  if (runs("Next tab", "ctrl+pagedown", several) && several) step_tab(space, *group, true);
  if (runs("Previous tab", "ctrl+pageup", several) && several) step_tab(space, *group, false);
  const bool closable = group != nullptr && space.arranged.front(*group).closable;
  if (runs("Close panel", "ctrl+f4", closable) && closable) {
    detail::close_tab(space, *group, group->active);
  }
}

void hide_panel(Ui& ui, const DockPanel& panel) {
  if (!end_edits(ui, panel.name)) return hidden_box(ui, panel.name);
  box(ui, {.key = panel.name}, [&] {
    detail::set_aside(ui);
    panel.body();
  });
}

// Every panel has the ID of a child of the space itself, wherever it is shown, so it keeps its
// state.
void show_all(const Space& space, std::span<const DockPanel> panels) {
  auto& groups = space.kept.arrangement.groups;
  if (!groups.empty() && groups.front().torn_off != nullptr) show_vacancy(space);
  const auto first_window = std::ranges::find_if_not(groups, &ShownGroup::docked);
  for (auto group = groups.begin(); group != first_window; ++group) show_group(space, *group);
  for (const detail::Divider& divider : space.arranged.dividers) show_divider(space, divider);
  for (auto group = first_window; group != groups.end(); ++group) {
    group->torn_off != nullptr ? show_torn_off(space, *group) : show_group(space, *group);
  }
  for (const DockPanel& panel : panels) {
    const auto shows_it = [&](auto& group) { return &space.arranged.front(group) == &panel; };
    if (std::ranges::none_of(groups, shows_it)) hide_panel(space.ui, panel);
  }
}

bool run_space(Ui& ui, DockLayout& layout, std::span<const DockPanel> panels) {
  auto& kept = state<detail::SpaceState>(ui);
  const Rect rect = detail::measured_box(ui).rect;
  const bool dragged =
      follow_divider_drag(ui, layout, kept) || follow_window_drag(ui, layout, kept, rect.size());
  bool adopted = false;
  for (const DockPanel& panel : panels) {
    adopted = adopted || detail::group_of(layout, panel.name) == nullptr;
    detail::adopt_panel(layout, panel.name);
  }
  if (kept.shown != layout) {
    detail::number_windows(layout);
    kept.shown = layout;
  }
  // Before the first layout, the window is the best guess at the space's size.
  kept.arrangement.arrange(ui, kept.shown, panels, rect.empty() ? ui.window_size() : rect.size());
  kept.tab_rects.resize(kept.arrangement.panels.size());

  const bool captured = pointer_captured(ui);
  const Space space{.ui = ui,
                    .layout = layout,
                    .kept = kept,
                    .arranged = kept.arrangement,
                    .id = ui.id(),
                    .window = detail::core(ui).windows.current,
                    .rect = rect,
                    .focus = std::exchange(kept.wanted_focus, {}),
                    .pressed = !std::exchange(kept.was_captured, captured) && captured,
                    .refocused = std::exchange(kept.last_focus, focused_id(ui)) != focused_id(ui)};
  show_all(space, panels);
  finish_tab_drag(space);
  show_commands(space, panels);
  navigation_commands(space);

  const bool changed = layout != kept.shown;
  if (changed || !kept.wanted_focus.empty()) detail::request_refresh(ui);
  return changed || dragged || adopted;
}

}  // namespace

void Space::go_to(std::string_view name) const {
  show_panel(layout, name);
  kept.wanted_focus = name;
}

bool dock_space(Ui& ui, DockLayout& layout, std::span<const DockPanel> panels, CallSite site) {
  return box(
      ui, {.width = grow(), .height = grow(), .clip = true},
      [&] { return run_space(ui, layout, panels); }, site);
}

std::string_view current_panel(Ui& ui) {
  const auto* panel = enclosing_state<detail::PanelName>(ui);
  return panel != nullptr ? std::string_view(panel->name) : std::string_view();
}

}  // namespace zui
