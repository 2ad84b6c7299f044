// Drag and drop. A payload is any value, and a target takes one type of it. Escape cancels, and a
// list scrolls while a payload is held near its edge.

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/tabs.hpp>

#include "page.hpp"

namespace gallery {
namespace {

using Layers = std::array<int, 24>;
struct LayerRow {
  int row = 0;
};

void swatch(Ui& ui, std::string_view name, Color color, Color& painted) {
  const BoxOptions square{.width = 32, .height = 32, .look = {.background = color, .radius = 4}};
  box(ui, square, [&] {
    const Response response = interact(ui, {.focusable = true, .cursor = Cursor::Hand});
    semantics(ui, {.role = Role::Button, .name = name});
    if (response.clicked) painted = color;
    if (drag_source(ui, response, {}, [&] { return color; })) {
      drag_preview(ui, [&] { box(ui, square); });
    }
  });
}

/// Moves a layer into the gap before row `gap`.
void move_layer(Layers& layers, int from, int gap) {
  const auto at = [&](int row) {
    return layers.begin() + std::clamp<int>(row, 0, Layers{}.size());
  };
  if (gap < from) std::rotate(at(gap), at(from), at(from + 1));
  if (gap > from) std::rotate(at(from), at(from + 1), at(gap));
}

void layer_row(Ui& ui, int layer, int row, Layers& layers) {
  const std::string name = "Layer " + std::to_string(layer);
  const Response response = interact(ui, {.focusable = true});
  semantics(ui, {.role = Role::ListItem, .name = name});
  set_look(ui, control_look(ui.theme(), response, ButtonKind::Flat));
  const bool lifted = drag_source(ui, response, {name, Icon::File}, [&] { return LayerRow{row}; });
  set_text(ui, name, {.color = lifted ? ui.theme().muted_text : ui.theme().text});
  if (const auto drop = drop_target<LayerRow>(ui, {.inside = false, .between = true})) {
    move_layer(layers, drop.dropped->row, drop.place == DropPlace::After ? row + 1 : row);
  }
  if (take_key(ui, "alt+up")) move_layer(layers, row, row - 1);
  if (take_key(ui, "alt+down")) move_layer(layers, row, row + 2);
}

}  // namespace

void drag_drop_page(Ui& ui) {
  struct Data {
    Data() { std::iota(layers.begin(), layers.end(), 1); }
    Layers layers{};
    Color painted = rgb(0x8A8F9A);
    std::size_t tab = 0;
    std::string file = "Drop a file from the desktop here";
  };
  auto& data = state<Data>(ui);
  const Theme& theme = ui.theme();
  const BoxOptions well{.width = grow(), .gap = 8, .padding = 12, .look = {{}, theme.line, 4}};

  example(ui, "A typed payload, with a preview of its own", [&] {
    row(ui, {.width = grow(), .gap = 8}, [&] {
      swatch(ui, "Red", theme.axis_x, data.painted);
      swatch(ui, "Green", theme.axis_y, data.painted);
      swatch(ui, "Blue", theme.axis_z, data.painted);
      row(ui, well, [&] {
        if (const auto drop = drop_target<Color>(ui)) data.painted = *drop.dropped;
        icon(ui, Icon::Cube, data.painted);
        label(ui, "Drop a colour here");
      });
    });
  });
  example(ui, "A tab or a tree node opens when a drag rests on it", [&] {
    const auto walls = [&] {
      if (const auto drop = drop_target<Color>(ui)) data.painted = *drop.dropped;
      label(ui, "Drop the colour on this page");
    };
    tabs(ui, "Surfaces", data.tab,
         {{"Floor", [&] { label(ui, "Hold a colour over Walls"); }}, {"Walls", walls}});
  });
  example(ui, "Reordering, also by Alt+Up and Alt+Down", [&] {
    box(ui, {.width = grow(), .look = well.look}, [&] {
      scroll_area(ui, "Layers", {.height = 200, .padding = 4}, [&] {
        int row = 0;
        // A copy, since a drop reorders the real ones.
        for (const int layer : Layers(data.layers)) {
          box(ui, {.key = layer, .width = grow(), .height = 24, .padding = {8, 0}},
              [&] { layer_row(ui, layer, row++, data.layers); });
        }
      });
    });
  });
  example(ui, "Files", [&] {
    row(ui, well, [&] {
      for (const std::string& path : take_dropped_files(ui)) data.file = path;
      icon(ui, Icon::FolderOpen);
      label(ui, data.file, {.overflow = Overflow::EllipsisMiddle});
    });
  });
}

}  // namespace gallery
