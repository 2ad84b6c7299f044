#include "widgets/plots/plot_picture.hpp"

#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>

namespace zui::detail {
namespace {

constexpr float line_width = 1.5F;

/// A run of places that is small enough to be painted from a copy, which needs no allocation.
struct Batch {
  std::array<Vec2, 128> places{};
  std::size_t size = 0;

  bool full() const { return size == places.size(); }
  void add(Vec2 place) { places[size++] = place; }
};

Vec2 within(const Rect& rect, Vec2 place) {
  return {rect.x + rect.width * place.x, rect.y + rect.height * place.y};
}

void draw_axes(Painter& painter, const PlotScale& scale, bool with_x) {
  const Theme& theme = painter.theme();
  const Rect& area = painter.rect();
  const TextStyle style = tick_style(theme);
  const float thin = std::max(1.0F, std::floor(painter.scale())) / painter.scale();
  for (int at = 0; at < scale.y.tick_count(); ++at) {
    const float y = area.bottom() - area.height * scale.y.part(scale.y.tick(at));
    const Color color = scale.y.tick(at) == 0 ? theme.muted_text : theme.line;
    painter.fill({area.x, y, area.width, thin}, color.faded(0.6F));
    painter.text({area.x - 8, y}, scale.y.label(at).view(), style, {1, 0.5F});
  }
  for (int at = 0; with_x && at < scale.x.tick_count(); ++at) {
    const float x = area.x + area.width * scale.x.part(scale.x.tick(at));
    painter.fill({x, area.y, thin, area.height + 3}, theme.line.faded(0.6F));
    painter.text({x, area.bottom() + 5}, scale.x.label(at).view(), style, {0.5F, 0});
  }
}

void draw_line(Painter& painter, Batch batch, const Stroke& stroke) {
  const std::span points(batch.places.data(), batch.size);
  for (Vec2& point : points) point = within(painter.rect(), point);
  painter.clip(painter.rect().inset(-2), [&] {
    if (points.size() == 1) painter.circle(points.front(), 2, stroke.color);
    painter.polyline(points, stroke);
  });
}

void draw_bars(Painter& painter, const Batch& batch, Color color, float base, float width) {
  const Rect& area = painter.rect();
  const float pixel = 1 / painter.scale();
  const float full = area.width * width;
  // Neighbours stay a pixel apart while they are wide enough to spare it.
  const float wide = std::max(pixel, full > 4 ? full - 1 : full);
  const float radius = wide > 12 ? 2 : 0;
  const float base_y = within(area, {0, base}).y;
  painter.clip(area, [&] {
    for (const Vec2 place : std::span(batch.places.data(), batch.size)) {
      const Vec2 tip = within(area, place);
      if (tip.y == base_y) continue;
      const float height = std::max(pixel, std::abs(tip.y - base_y));
      const bool up = tip.y < base_y;
      painter.fill({tip.x - wide / 2, up ? base_y - height : base_y, wide, height}, color,
                   up ? Corners(radius, radius, 0, 0) : Corners(0, 0, radius, radius));
    }
  });
}

}  // namespace

TextStyle tick_style(const Theme& theme) {
  return {.color = theme.muted_text, .size = theme.font_size - 2};
}

float widest_label(Ui& ui, const Axis& axis) {
  float widest = 0;
  for (int at = 0; at < axis.tick_count(); ++at) {
    widest = std::max(widest, measure_text(ui, axis.label(at).view(), tick_style(ui.theme())).x);
  }
  return std::ceil(widest);
}

void paint_axes(Ui& ui, const PlotScale& scale, bool with_x) {
  paint(ui, [](Painter& painter, auto... values) { draw_axes(painter, values...); }, scale, with_x);
}

void paint_line(Ui& ui, const PlotScale& scale, std::span<const PlotPoint> points, Color color) {
  Batch batch;
  const auto flush = [&] {
    if (batch.size == 0) return;
    paint(
        ui, [](Painter& painter, const auto&... values) { draw_line(painter, values...); }, batch,
        Stroke{color, line_width});
    batch.size = 0;
  };
  for (const PlotPoint& point : points) {
    if (std::isnan(point.value)) {
      flush();
      continue;
    }
    if (batch.full()) {
      flush();
      batch.add(batch.places.back());
    }
    batch.add(scale.place(point));
  }
  flush();
}

void paint_bars(Ui& ui, const PlotScale& scale, std::span<const PlotPoint> points, Color color,
                float fill) {
  const auto slot = static_cast<float>(scale.x_step / (scale.x.high - scale.x.low));
  Batch batch;
  for (const PlotPoint& point : points) {
    if (!std::isnan(point.value)) batch.add(scale.place(point));
    if (!batch.full() && &point != &points.back()) continue;
    paint(
        ui, [](Painter& painter, const auto&... values) { draw_bars(painter, values...); }, batch,
        color, 1 - scale.y.part(0), slot * fill);
    batch.size = 0;
  }
}

void paint_cursor(Ui& ui, float x, float width) {
  paint(
      ui,
      [](Painter& painter, float center, float part) {
        const Rect& area = painter.rect();
        const float wide = std::max(1.0F, area.width * part);
        painter.fill({area.x + area.width * center - wide / 2, area.y, wide, area.height},
                     painter.theme().muted_text.faded(wide > 3 ? 0.15F : 0.6F));
      },
      x, width);
}

void paint_marker(Ui& ui, Vec2 place, Color color) {
  if (!(place.y >= 0 && place.y <= 1)) return;
  paint(
      ui,
      [](Painter& painter, Vec2 at, Color fill) {
        painter.circle(within(painter.rect(), at), 5, painter.theme().tab_strip);
        painter.circle(within(painter.rect(), at), 3.5F, fill);
      },
      place, color);
}

}  // namespace zui::detail
