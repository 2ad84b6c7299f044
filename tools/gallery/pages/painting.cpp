// Anti-aliased lines, curves, arcs, paths, gradients and shadows. Painting runs after layout, so
// it takes its values as arguments, and captures nothing.

#include <array>
#include <cmath>
#include <memory>
#include <vector>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/choices.hpp>

#include "page.hpp"

namespace gallery {
namespace {

void draw_boxes(Painter& painter) {
  const Theme& theme = painter.theme();
  const auto [x, y] = painter.rect().origin();
  painter.fill({x, y + 8, 64, 64}, theme.accent, {20, 4, 20, 4});
  const Rect square{x + 80, y + 8, 64, 64};
  painter.fill(square, {square.origin(), {x + 144, y + 72}, theme.axis_x, theme.axis_z}, 8);
  painter.shadow({x + 160, y + 12, 64, 64}, theme.shadow, 8, 10);
  painter.fill({x + 160, y + 8, 64, 64}, theme.field_hovered, 8);
  painter.line({x, y + 100}, {x + 224, y + 100}, {theme.muted_text, 2, 6});
}

void draw_shapes(Painter& painter) {
  const Theme& theme = painter.theme();
  const auto [x, y] = painter.rect().origin();
  painter.sector({x + 32, y + 40}, 32, 0.6F, 5.1F, theme.warning);
  const std::array<Vec2, 3> corners{{{x + 112, y + 8}, {x + 144, y + 72}, {x + 80, y + 72}}};
  painter.polygon(corners, theme.axis_y);
  painter.curve({x, y + 100}, {x + 50, y + 60}, {x + 94, y + 140}, {x + 144, y + 100},
                {theme.text, 2});
}

Path heart() {
  Path path;
  path.move_to({32, 16})
      .curve_to({44, -8}, {88, 16}, {32, 60})
      .curve_to({-24, 16}, {20, -8}, {32, 16});
  return path.close();
}

void draw_twice(Painter& painter, const Path& path) {
  const Vec2 origin = painter.rect().origin();
  painter.fill(path, painter.theme().axis_x, {origin});
  painter.stroke(path, {painter.theme().axis_x, 2}, {origin + Vec2{80, 0}});
}

using Cells = std::shared_ptr<const std::vector<ColoredRect>>;

Cells heat_map() {
  std::vector<ColoredRect> cells;
  for (int row = 0; row < 16; ++row) {
    for (int column = 0; column < 64; ++column) {
      const Vec2 at = PixelVec{column, row}.as<float>() * 4;
      const float heat = (1 + std::sin(at.x / 24) * std::cos(at.y / 16)) / 2;
      cells.push_back({{at.x, at.y, 4, 4}, mix(rgb(0x2F6FDE), rgb(0xFFC24B), heat)});
    }
  }
  return std::make_shared<const std::vector<ColoredRect>>(std::move(cells));
}

void draw_cells(Painter& painter, const Cells& cells) {
  painter.fill_rects(*cells, painter.rect().origin());
}

void draw_gauge(Painter& painter, float part) {
  const Vec2 center = painter.rect().center();
  painter.arc(center, 40, 2.36F, 4.71F, {painter.theme().field_pressed, 8});
  painter.arc(center, 40, 2.36F, 4.71F * part, {painter.theme().accent, 8});
  painter.icon(center, Icon::Light, painter.theme().text, 28);
}

}  // namespace

void painting_page(Ui& ui) {
  example(ui, "Shapes", [&] {
    box(ui, {.width = grow(), .flow = Flow::Wrap, .gap = 16}, [&] {
      box(ui, {.width = 224, .height = 116},
          [&] { paint(ui, [](Painter& painter) { draw_boxes(painter); }); });
      box(ui, {.width = 144, .height = 116},
          [&] { paint(ui, [](Painter& painter) { draw_shapes(painter); }); });
    });
  });
  example(ui, "A path, filled and stroked", [&] {
    box(ui, {.width = grow(), .height = 64}, [&] {
      paint(ui, [](Painter& painter, const Path& path) { draw_twice(painter, path); }, heart());
    });
  });
  example(ui, "Many rectangles in one call", [&] {
    static const Cells cells = heat_map();
    box(ui, {.width = grow(), .height = 64}, [&] {
      paint(ui, [](Painter& painter, const Cells& shown) { draw_cells(painter, shown); }, cells);
    });
  });
  example(ui, "A transition, which ends", [&] {
    bool& bright = state<bool>(ui);
    toggle(ui, "Bright", bright);
    box(ui, {.width = 96, .height = 96}, [&] {
      const float part = transition(ui, bright ? 0.9F : 0.25F, Seconds(0.3));
      paint(ui, [](Painter& painter, float shown) { draw_gauge(painter, shown); }, part);
    });
  });
}

}  // namespace gallery
