#include "viewports.hpp"

#include <algorithm>
#include <utility>

#include <zui/gizmo/tools.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>

#include "arrange_commands.hpp"

namespace editor {

using namespace zui;

DockNode Viewports::default_node() {
  const auto group = [](std::size_t index) {
    DockNode node = dock_tabs({panel_names.at(index)});
    node.tabs.front().open = index == 0;
    return node;
  };
  return dock_column({dock_row({group(0), group(1)}), dock_row({group(2), group(3)})});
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
}

void Viewports::shared_toolbar(Ui& ui, EditorSession& session) const {
  if (several_) gizmo::viewport_toolbar(ui, session);
}

void Viewports::panel(Ui& ui, EditorSession& session, KitCommands& kit) {
  constexpr std::array<std::string_view, 4> names{"Viewport", "Viewport 2", "Viewport 3",
                                                  "Viewport 4"};
  const auto index = static_cast<std::size_t>(std::ranges::find(panel_names, current_panel(ui)) -
                                              panel_names.begin());
  gizmo::SceneViewport& view = views.at(index);
  if (!shown_ || index == current_) shown_ = index;
  if (index == 0 && !several_) gizmo::viewport_toolbar(ui, session);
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
