// A canvas pans and zooms, with ordinary widgets inside. Drag its background or a node, and turn
// the wheel.

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/color.hpp>

#include "page.hpp"

namespace gallery {
namespace {

void draw_wire(Painter& painter, Vec2 from, Vec2 to) {
  const Vec2 start = painter.rect().origin() + from;
  const Vec2 end = painter.rect().origin() + to;
  const Vec2 pull{60, 0};
  painter.curve(start, start + pull, end - pull, end, {painter.theme().focus_ring, 2});
}

}  // namespace

void canvas_page(Ui& ui) {
  struct Data {
    CanvasView view;
    Vec2 noise{24, 48};
    Vec2 material{288, 200};
    int kind = 0;
    float size = 0.4F;
    Color color = rgb(0xC08A52);
  };
  auto& data = state<Data>(ui);
  const Look look{ui.theme().popup, ui.theme().line, 6};
  const BoxOptions node{.width = 188, .gap = 4, .padding = {8, 4, 8, 8}, .look = look};

  canvas(ui, "Graph", data.view, {.height = 440}, [&] {
    paint(
        ui, [](Painter& painter, Vec2 from, Vec2 to) { draw_wire(painter, from, to); },
        data.noise + Vec2{188, 16}, data.material + Vec2{0, 16});
    canvas_item(ui, "Noise", data.noise, node, [&] {
      heading(ui, "Noise");
      combo(ui, "Kind", data.kind, {"Perlin", "Cells", "White"});
      slider(ui, "Size", data.size, {.decimals = 2});
    });
    canvas_item(ui, "Material", data.material, node, [&] {
      heading(ui, "Material");
      color_field(ui, "Tint", data.color, {.label = LabelPlace::Hidden});
    });
  });
  if (button(ui, "Reset the view", {.icon = Icon::Frame})) data.view = {};
}

}  // namespace gallery
