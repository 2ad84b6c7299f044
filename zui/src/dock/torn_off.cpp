#include <algorithm>
#include <cmath>

#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/core.hpp"

namespace zui::detail {
namespace {

Vec2 least_size(const DockNode& group) {
  Vec2 least = min_window_size;
  for (const DockTab& tab : group.tabs) {
    if (tab.open) least = {std::max(least.x, tab.least.x), std::max(least.y, tab.least.y)};
  }
  return least;
}

}  // namespace

void show_torn_off(const Space& space, ShownGroup& group) {
  Ui& ui = space.ui;
  const DockWindow& shown = *group.torn_off;
  const DockPanel& front = space.arranged.front(group);
  const auto body = [&] {
    set_look(ui, {.background = ui.theme().window});
    group.os_window = core(ui).windows.current;
    const Vec2 size = ui.window_size();
    group.rect = Rect{0, 0, size.x, size.y}.inset(ui.theme().gutter);
    Space within = space;
    within.rect.x = within.rect.y = 0;
    show_group(within, group);
  };
  bool open = true;
  WindowPlacement placement = *shown.placement;
  os_window(ui, title_of(front), open, placement,
            {.key = combine(BoxKey("os window").hash(), shown.number),
             .min_size = least_size(shown.group),
             .padding = 0},
            body);
  if (!open) {
    dock_again(space.layout, shown.number);
    return space.go_to(front.name);
  }
  if (placement == shown.placement) return;
  for (DockWindow& window : space.layout.windows) {
    if (window.placement && window.number == shown.number) window.placement = placement;
  }
}

void show_vacancy(const Space& space) {
  Ui& ui = space.ui;
  const Theme& theme = ui.theme();
  const BoxOptions vacancy{.width = grow(),
                           .height = grow(),
                           .align_x = Align::Center,
                           .align_y = Align::Center,
                           .gap = theme.gap,
                           .padding = theme.panel_padding,
                           .look = {.background = theme.panel, .radius = theme.panel_radius}};
  column(ui, vacancy, [&] {
    // The guide of a dragged tab takes the same place.
    if (space.kept.drag) return;
    label(ui, "Every panel is in another window");
    if (desktop_position(ui, space.window, {})) {
      label(ui, "Drag a tab here to dock it.", {.color = theme.muted_text});
    }
    if (!button(ui, "Dock all panels")) return;
    for (const DockWindow& window : space.kept.shown.windows) {
      if (window.placement) dock_again(space.layout, window.number);
    }
  });
}

void tear_off(const Space& space, const ShownGroup& group, std::string_view name, Id window,
              Vec2 corner) {
  const std::optional<PixelVec> position = desktop_position(space.ui, window, corner);
  if (group.torn_off != nullptr && group.tabs.count == 1) {
    DockWindow* own = window_of(space.layout, name);
    if (own != nullptr && own->placement && position) own->placement->position = position;
    return;
  }
  const Vec2 size = group.rect.inset(-space.ui.theme().gutter).size();
  tear_off_panel(space.layout, name,
                 {{std::round(std::clamp(size.x, 320.0F, 1280.0F)),
                   std::round(std::clamp(size.y, 240.0F, 720.0F))},
                  position});
  space.go_to(name);
}

}  // namespace zui::detail
