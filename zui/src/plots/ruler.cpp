#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/axis.hpp>

namespace zui {
namespace {

constexpr float mark_length = 4;
constexpr float text_gap = 8;

/// A whole number of physical pixels.
float hairline(const Painter& painter) {
  return std::max(1.0F, std::floor(painter.scale())) / painter.scale();
}

/// A line at `value` that crosses `area`.
Rect line_across(const Painter& painter, const Rect& area, const AxisMap& map, double value) {
  const float at = map.clamped_pixel(value);
  const float thin = hairline(painter);
  return map.vertical ? Rect{area.x, at, area.width, thin} : Rect{at, area.y, thin, area.height};
}

void draw_vertical_ruler(Painter& painter, const Rect& strip, const AxisMap& map,
                         const AxisTicks& ticks, bool left) {
  const TextStyle style = tick_style(painter.theme());
  const float x = left ? strip.right() - text_gap : strip.x + text_gap;
  // A very short axis has room only for some, and the highest says the most.
  float free = -std::numeric_limits<float>::infinity();
  for (std::size_t at = ticks.count; at-- > 0;) {
    const AxisTick& tick = ticks.items[at];
    const float y = map.clamped_pixel(tick.value);
    if (tick.text.empty() || y < free) continue;
    painter.text({x, y}, tick.text.view(), style, {left ? 1.0F : 0, 0.5F});
    free = y + style.size + 1;
  }
  painter.text({left ? strip.right() + 4 : strip.x - 4, static_cast<float>(map.end) + 2},
               ticks.origin.view(), {.size = style.size}, {left ? 0 : 1.0F, 0});
}

}  // namespace

TextStyle tick_style(const Theme& theme) {
  return {.color = theme.muted_text, .size = theme.font_size - 2};
}

void draw_ruler(Painter& painter, const Rect& strip, const AxisMap& map, const AxisTicks& ticks,
                RulerSide side) {
  if (map.vertical)
    return draw_vertical_ruler(painter, strip, map, ticks, side != RulerSide::Right);
  const TextStyle style = tick_style(painter.theme());
  const bool above = side == RulerSide::Top;
  const Rect marks{strip.x, above ? strip.bottom() - mark_length : strip.y, strip.width,
                   mark_length};
  const float y = above ? marks.y - 1 : marks.bottom() + 1;
  const Vec2 pivot{0, above ? 1.0F : 0};
  float free = strip.x;
  if (!ticks.origin.empty()) {
    const float x =
        std::max(strip.x, static_cast<float>(map.start) - ticks.origin_width - text_gap);
    painter.text({x, y}, ticks.origin.view(), {.size = style.size}, pivot);
    free = x + ticks.origin_width + text_gap;
  }
  for (const AxisTick& tick : ticks) {
    const Rect mark = line_across(painter, marks, map, tick.value);
    painter.fill(mark, style.color.faded(tick.text.empty() ? 0.25F : 0.5F));
    // Text at either end moves in as far as it still touches its mark.
    const float x =
        std::max(strip.x, std::min(mark.x - tick.width / 2, strip.right() - tick.width));
    if (tick.text.empty() || x < free || x + tick.width > strip.right() + 0.5F) continue;
    painter.text({x, y}, tick.text.view(), style, pivot);
    free = x + tick.width + text_gap / 2;
  }
}

void draw_axis_grid(Painter& painter, const Rect& area, const AxisMap& map,
                    const AxisTicks& ticks) {
  const Theme& theme = painter.theme();
  for (const AxisTick& tick : ticks) {
    const Color color = tick.value == 0 && map.vertical ? theme.muted_text : theme.line;
    painter.fill(line_across(painter, area, map, tick.value),
                 color.faded(tick.text.empty() ? 0.25F : 0.6F));
  }
}

void draw_axis_cursor(Painter& painter, const Rect& area, const AxisTrack& track) {
  const Theme& theme = painter.theme();
  const AxisMap map = track.map.within(painter.rect());
  if (!track.zoom_box.empty()) {
    const Rect low = line_across(painter, area, map, track.zoom_box.low);
    const Rect high = line_across(painter, area, map, track.zoom_box.high);
    const Rect box = map.vertical ? Rect{area.x, high.y, area.width, low.y - high.y}
                                  : Rect{low.x, area.y, high.x - low.x, area.height};
    painter.fill(box.intersect(area), theme.focus_ring.faded(0.14F));
    painter.fill(low.intersect(area), theme.focus_ring);
    painter.fill(high.intersect(area), theme.focus_ring);
  } else if (track.cursor && map.range.contains(*track.cursor)) {
    painter.fill(line_across(painter, area, map, *track.cursor), theme.muted_text.faded(0.6F));
  }
}

}  // namespace zui
