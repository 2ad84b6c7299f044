// Textures. A patch uploads only the pixels that changed, and dropping the handle frees the image.

#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr PixelVec sheet{320, 200};
constexpr int cell = 10;

Image checks(PixelVec size, Color even, Color odd) {
  Image image{.size = size};
  for (int index = 0; index < size.x * size.y; ++index) {
    const Color color = (index % size.x / cell + index / size.x / cell) % 2 == 0 ? even : odd;
    image.pixels.insert(image.pixels.end(), {color.r, color.g, color.b, color.a});
  }
  return image;
}

void sketch_pad(Ui& ui, Texture& texture) {
  const Response response = interact(ui, {.cursor = Cursor::Crosshair});
  semantics(ui, {.role = Role::Canvas, .name = "Sketch pad"});
  const Rect rect = measured(ui).rect;
  const auto dab = [&](Vec2d position) {
    if (!rect.contains(position.as<float>())) return;
    const PixelVec at = (position.as<float>() - rect.origin()).as<int>();
    texture.patch({at.x / cell * cell, at.y / cell * cell},
                  checks({cell, cell}, ui.theme().accent, {}));
  };
  auto& last = state<Vec2d>(ui);
  if (response.pressed) dab(last = pointer_input(ui).position);
  for (const PointerSample& sample : pointer_input(ui).path) {
    const Vec2d run = sample.position - last;
    const int steps = 1 + static_cast<int>(std::hypot(run.x, run.y) / cell);
    for (int step = 1; step <= steps; ++step) dab(last + run * (1.0 * step / steps));
    last = sample.position;
  }
  paint(
      ui, [](Painter& painter, TextureId id) { painter.image(painter.rect(), id, 6); },
      texture.id());
}

}  // namespace

void textures_page(Ui& ui) {
  auto& texture = state<Texture>(ui);
  example(ui, "Drag to draw", [&] {
    if (button(ui, "New sheet") || texture.id() == TextureId::None) {
      texture = Texture(ui);
      texture.replace(checks(sheet, rgb(0xF2F3F5), rgb(0xDADDE3)));
    }
    box(ui, {.width = sheet.x, .height = sheet.y}, [&] { sketch_pad(ui, texture); });
  });
  example(ui, "A part of it, tinted", [&] {
    const auto draw = [](Painter& painter, TextureId id) {
      painter.image(painter.rect(), id, 48, {0, 0, 0.3F, 0.48F}, rgb(0xFFC24B));
    };
    box(ui, {.width = 96, .height = 96}, [&] { paint(ui, draw, texture.id()); });
  });
}

}  // namespace gallery
