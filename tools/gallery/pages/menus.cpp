// A menu bar with submenus, a drop-down button and a context menu. F10 opens the bar, and Alt
// with an underlined letter opens one menu. The letters come from the labels.

#include <string>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "page.hpp"

namespace gallery {

void menus_page(Ui& ui) {
  struct Data {
    std::string chosen = "nothing yet";
    bool grid = true;
    bool local = false;
  };
  auto& data = state<Data>(ui);
  const auto item = [&](std::string_view text, const MenuItemOptions& options = {}) {
    if (menu_item(ui, text, options)) data.chosen = text;
  };

  example(ui, "Menu bar", [&] {
    menu_bar(ui, [&] {
      menu(ui, "File", {}, [&] {
        item("Open", {.icon = Icon::FolderOpen});
        menu(ui, "Open recent", {}, [&] {
          item("courtyard.glb");
          item("helmet.gltf");
        });
        menu_separator(ui);
        item("Save", {.icon = Icon::Save, .disabled = true});
      });
      menu(ui, "View", {}, [&] {
        if (menu_item(ui, "Grid", {.checked = data.grid})) data.grid = !data.grid;
      });
    });
    note(ui, "Chosen: " + data.chosen);
  });
  example(ui, "Drop-down button", [&] {
    menu(ui, "Space", {.icon = Icon::Globe, .value = data.local ? "Local" : "World"}, [&] {
      if (menu_item(ui, "World", {.checked = !data.local})) data.local = false;
      if (menu_item(ui, "Local", {.checked = data.local})) data.local = true;
    });
  });
  example(ui, "Context menu", [&] {
    const Look well{ui.theme().tab_strip, ui.theme().line, 4};
    box(ui, {.width = grow(), .height = 96, .align_x = Align::Center, .look = well}, [&] {
      set_text(ui, "Right-click, or press the Menu key", {.color = ui.theme().muted_text});
      semantics(ui, {.role = Role::Panel, .name = "Area"});
      context_menu(ui, interact(ui, {.focusable = true}), [&] {
        item("Duplicate", {.icon = Icon::Copy});
        item("Delete", {.icon = Icon::Delete});
      });
    });
  });
}

}  // namespace gallery
