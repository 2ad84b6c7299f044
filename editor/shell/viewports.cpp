#include "viewports.hpp"

#include <algorithm>
#include <utility>

#include <zui/gizmo/tools.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "arrange_commands.hpp"

namespace editor {

using namespace zui;

namespace {

bool is_torn_off(const DockLayout& layout, std::string_view panel) {
  return std::ranges::any_of(layout.windows, [&](const DockWindow& window) {
    return window.placement && std::ranges::count(window.group.tabs, panel, &DockTab::name) != 0;
  });
}

}  // namespace

DockNode Viewports::default_node() {
  const auto group = [](std::size_t index) {
    DockNode node = dock_tabs({panel_names.at(index)});
    node.tabs.front().open = index == 0;
    return node;
  };
  return dock_column({dock_row({group(0), group(1)}), dock_row({group(2), group(3)})});
}

gizmo::SceneViewport& Viewports::current_in(Id window) {
  const auto first = std::ranges::find(windows_, window);
  if (first == windows_.end() || windows_.at(current_) == window || current().captured()) {
    return current();
  }
  return views.at(static_cast<std::size_t>(first - windows_.begin()));
}

std::optional<Id> Viewports::window_of(const gizmo::SceneViewport& view) const {
  return windows_.at(static_cast<std::size_t>(&view - views.data()));
}

void Viewports::frame_others(const Bounds& bounds) {
  std::size_t index = 0;
  for (const ViewAxis side : {ViewAxis::Top, ViewAxis::Front, ViewAxis::Right}) {
    ViewCamera& camera = views.at(++index).camera();
    camera = {};
    camera.set_projection(Projection::Orthographic);
    camera.view_from(side);
    camera.frame(bounds, 1);
  }
}

void Viewports::declare(Ui& ui, DockLayout& layout) {
  current_ = std::exchange(shown_, std::nullopt).value_or(current_);
  current_ = std::exchange(chosen_, std::nullopt).value_or(current_);
  if (command(ui, {.name = "One viewport"})) {
    for (const std::string_view name : std::span(panel_names).subspan(1)) close_panel(layout, name);
  }
  if (command(ui, {.name = "Four viewports"})) {
    for (const std::string_view name : panel_names) show_panel(layout, name);
  }
  several_ = std::ranges::any_of(std::span(panel_names).subspan(1), [&](std::string_view name) {
    return is_panel_open(layout, name);
  });
  windows_ = {};
  shares_toolbar_ =
      several_ && std::ranges::any_of(panel_names, [&](std::string_view name) {
        return is_panel_open(layout, name) && !(can_open_windows(ui) && is_torn_off(layout, name));
      });
}

void Viewports::shared_toolbar(Ui& ui, EditorSession& session) const {
  if (shares_toolbar_) gizmo::viewport_toolbar(ui, session);
}

void Viewports::panel(Ui& ui, EditorSession& session, KitCommands& kit) {
  constexpr std::array<std::string_view, 4> names{"Viewport", "Viewport 2", "Viewport 3",
                                                  "Viewport 4"};
  const auto index = static_cast<std::size_t>(std::ranges::find(panel_names, current_panel(ui)) -
                                              panel_names.begin());
  gizmo::SceneViewport& view = views.at(index);
  if (!shown_ || index == current_) shown_ = index;
  windows_.at(index) = current_os_window(ui);
  if (!several_ || current_os_window(ui) != Id::None) gizmo::viewport_toolbar(ui, session);
  kit.drop_zone(ui, view, [&] {
    if (index == current_) arrange_in_view(ui, session, view);
    const Response response = gizmo::scene_viewport(ui, session, view, {.name = names.at(index)});
    const bool pointed = contains_pointer(ui) && !pointer_captured(ui);
    if (index != current_ && (pointed || response.focus_gained)) {
      // It takes over in the next pass, so that no command is declared twice.
      chosen_ = index;
      ui.request_pass();
    }
    return response.id;
  });
}

}  // namespace editor
