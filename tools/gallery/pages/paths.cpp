// Curves and paths. A fill may be concave or have holes, and translucent shapes show no seams.

#include <array>
#include <cmath>
#include <numbers>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/fields.hpp>

#include "page.hpp"

namespace gallery {
namespace {

constexpr float turn = 2 * std::numbers::pi_v<float>;

void draw_strokes(Painter& painter, float width) {
  const Theme& theme = painter.theme();
  const Vec2 at = painter.rect().origin() + Vec2{10, 10};
  const auto point = [at](float x, float y) { return at + Vec2{x, y}; };
  painter.curve(point(0, 80), point(80, 80), point(40, 0), point(120, 0), {theme.axis_z, width});
  painter.curve(point(0, 0), point(80, 0), point(40, 80), point(120, 80), {theme.muted_text, 1, 5});
  const std::array zigzag{point(145, 80), point(165, 0),  point(190, 70),
                          point(210, 25), point(230, 60), point(255, 10)};
  painter.polyline(zigzag, {theme.axis_x.faded(0.6F), width});
}

void draw_fills(Painter& painter) {
  const Theme& theme = painter.theme();
  const Vec2 at = painter.rect().origin();
  Path star;
  for (const float step : {0.0F, 0.4F, 0.8F, 1.2F, 1.6F}) {
    const Vec2 tip{std::sin(step * turn), -std::cos(step * turn)};
    step == 0 ? star.move_to(tip) : star.line_to(tip);
  }
  painter.fill(star, theme.warning, {at + Vec2{44, 48}, 44});
  painter.fill(star, theme.warning, {at + Vec2{144, 48}, 44}, FillRule::NonZero);

  Path leaf;
  leaf.move_to({0, 84}).curve_to({0, 4}, {80, 4}).curve_to({80, 84}, {0, 84}).close();
  leaf.arc({40, 44}, 14, 0, turn).close();
  painter.fill(leaf, theme.axis_y.faded(0.4F), {at + Vec2{204, 0}});
  painter.stroke(leaf, {theme.axis_y, 1.5F}, {at + Vec2{204, 0}});
}

}  // namespace

void paths_page(Ui& ui) {
  example(ui, "Curves and polylines", [&] {
    struct Data {
      float width = 6;
    };
    float& width = state<Data>(ui).width;
    box(ui, {.width = grow(), .height = 100}, [&] {
      paint(ui, [](Painter& painter, float shown) { draw_strokes(painter, shown); }, width);
    });
    slider(ui, "Width", width, {.min = 0.5, .max = 16, .decimals = 1});
  });
  example(ui, "Even-odd, non-zero, and a hole", [&] {
    box(ui, {.width = grow(), .height = 92},
        [&] { paint(ui, [](Painter& painter) { draw_fills(painter); }); });
  });
}

}  // namespace gallery
