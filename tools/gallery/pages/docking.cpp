// Docking. Drag a tab beside a panel, among other tabs, or anywhere else to float it. The layout is
// a plain value, which remember_layout() keeps between runs.

#include <string>

#include <zui/app/settings.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "page.hpp"

namespace gallery {
namespace {

DockLayout default_layout() {
  return {dock_row({dock_tabs({"Objects"}, Size(130).at_least(110)),
                    dock_column({dock_tabs({"Scene"}), dock_tabs({"Log", "Notes"}, 140)})}),
          {{dock_tabs({"Brush"}), {250, 130, 220, 110}}}};
}

void lines(Ui& ui, const std::string& word) {
  list_box(ui, word + " list", 200, {}, [&, text = std::string()](RowIndex row) mutable {
    text = word + ' ' + std::to_string(row + 1);
    return ListItem{.text = text};
  });
}

}  // namespace

void docking_page(Ui& ui) {
  struct Data {
    DockLayout layout = default_layout();
    double size = 0.4;
    double saved_size = 0.4;
  };
  auto& data = state<Data>(ui);
  remember_layout(ui, data.layout, "docking-page");

  row(ui, {.gap = 8}, [&] {
    menu(ui, "Panels", {}, [&] {
      for (const char* name : {"Objects", "Log", "Notes", "Brush"}) {
        command_item(ui, std::string("Show ") + name);
      }
    });
    if (button(ui, "Reset layout")) data.layout = default_layout();
    if (button(ui, "Save brush")) data.saved_size = data.size;
  });
  const auto remark = [&] {
    scroll_area(ui, "Text", {.padding = 12}, [&] {
      note(ui, current_panel(ui) == "Scene" ? "This panel takes the room that the others leave."
                                            : "A list keeps its place behind this tab.");
    });
  };
  const auto brush = [&] { slider(ui, "Size", data.size); };
  const Look backdrop{.background = ui.theme().window, .radius = 10};
  box(ui, {.width = grow(), .height = 440, .padding = 4, .look = backdrop}, [&] {
    dock_space(ui, data.layout,
               {{"Objects", [&] { lines(ui, "Crate"); }},
                {.name = "Scene", .body = remark, .icon = Icon::Cube, .closable = false},
                {"Log", [&] { lines(ui, "Message"); }},
                {"Notes", remark},
                {.name = "Brush", .body = brush, .unsaved = data.size != data.saved_size}});
  });
  note(ui,
       "F6 goes from panel to panel, and the Menu key on a tab offers every move. "
       "Objects has a least width, and Brush has a mark while its size is unsaved.");
}

}  // namespace gallery
