// A viewport is an area for a 3D view. It takes the focus, every button and the wheel, and knows
// its exact pixels. The editor draws its scene into one with show_scene().

#include <string>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/viewport.hpp>

#include "page.hpp"

namespace gallery {
namespace {

std::string pair(PixelVec value, const char* between) {
  return std::to_string(value.x) + between + std::to_string(value.y);
}

void draw_drag(Painter& painter, Vec2 from, Vec2 to) {
  painter.line(from, to, {painter.theme().text, 1.5F, 4});
  painter.circle(from, 4, painter.theme().warning);
}

}  // namespace

void viewport_page(Ui& ui) {
  viewport(ui, "View", {.height = 320, .cursor = Cursor::Crosshair}, [&](const Viewport& view) {
    set_look(ui, {ui.theme().tab_strip, ui.theme().line, 4});
    const PointerInput& pointer = view.pointer;
    if (pointer.captured) {
      paint(
          ui, [](Painter& painter, Vec2 from, Vec2 to) { draw_drag(painter, from, to); },
          pointer.press_position.as<float>(), pointer.position.as<float>());
    }
    column(ui, {.gap = 4, .padding = 12}, [&] {
      label(ui, pair(view.pixels.size(), " × ") + " physical pixels");
      if (view.response.hovered || pointer.captured) {
        label(ui, "Pixel " + pair(view.texel_at(pointer.position), ", "));
      }
    });
  });
  note(ui, "Drag from inside it. It keeps the pointer, even outside the window.");
}

}  // namespace gallery
