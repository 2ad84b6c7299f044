// What the pointer does in a timeline's lanes.

#include <algorithm>
#include <cmath>

#include "timeline_widget.hpp"

namespace zui::detail {
namespace {

/// How far the pointer may miss a span or an edge, in logical pixels.
constexpr double pointer_reach = 4;

}  // namespace

std::optional<SpanIndex> TimelineWidget::span_at(Vec2d position) const {
  const AxisMap& map = scene_.track.map;
  if (!TimelineScene::span_area(map).contains(position.as<float>())) return {};
  const double y = position.y - map.box.y + scene_.scroll;
  const auto entries = scene_.layout.between(y, y + 1);
  if (entries.empty() || entries.front().strips == 0) return {};
  const LaneEntry& entry = entries.front();
  const std::uint32_t strip =
      std::min(scene_.layout.strips_between(entry, y, y).first, entry.strips - 1);
  const SpanRow* row = entry.row(store_, strip);
  if (row == nullptr || row->size() == 0) return {};

  const std::uint32_t nearest = row->nearest(map.value(position.x));
  std::optional<SpanIndex> found;
  double least = entry.markers && strip == 0 ? marker_radius : pointer_reach;
  for (std::uint32_t at = std::max(nearest, 1U) - 1; at < std::min(nearest + 2, row->size());
       ++at) {
    const RowSpan& span = row->spans()[at];
    const double left = map.pixel(span.begin);
    const double right = map.pixel(store_.end_of(span));
    // A sliver would be out of reach between two long spans, so it wins the pixel on either side.
    const double distance =
        std::max({left - position.x, position.x - right, 0.0}) - (right - left < 2 ? 1.5 : 0);
    if (distance >= least) continue;
    least = distance;
    found = span.index;
  }
  return found;
}

double TimelineWidget::snapped_time(Vec2d position) const {
  const AxisMap& map = scene_.track.map;
  if (const std::optional<SpanIndex> span = span_at(position)) {
    const AxisRange times = times_of(*span);
    const auto distance = [&](double time) { return std::abs(map.pixel(time) - position.x); };
    const double edge = distance(times.low) <= distance(times.high) ? times.low : times.high;
    if (distance(edge) <= pointer_reach) return edge;
  }
  return map.value(position.x);
}

void TimelineWidget::begin_range(const AxisMap& map, double time) {
  const AxisRange range = shown_.range;
  const auto grabs = [&](double edge) {
    return !range.empty() && std::abs(map.pixel(edge) - map.pixel(time)) <= pointer_reach;
  };
  memory_.drag = Drag::Range;
  memory_.range_before = range;
  memory_.range_anchor = grabs(range.high)  ? range.low
                         : grabs(range.low) ? range.high
                                            : std::clamp(time, map.range.low, map.range.high);
}

void TimelineWidget::drag_range(const Response& response, const AxisMap& map, double time) {
  if (response.interrupted) {
    set_range(memory_.range_before);
  } else if (response.dragged) {
    time = std::clamp(time, map.range.low, map.range.high);
    set_range({std::min(time, memory_.range_anchor), std::max(time, memory_.range_anchor)});
  }
  if (!response.held) memory_.drag = Drag::None;
}

// It runs before this pass moves the view, so it finds what the user saw.
void TimelineWidget::take_pointer(const Response& response) {
  const PointerInput pointer = pointer_input(ui_);
  if (memory_.pointer_at_key != pointer.position || pointer.pressed) memory_.pointer_at_key.reset();
  if (response.pressed) {
    memory_.drag = Drag::Pan;
    memory_.value_before = shown_.scroll_;
    if (modifiers(ui_).shift) begin_range(scene_.track.map, snapped_time(pointer.position));
  }
  if (response.double_clicked) {
    if (const std::optional<SpanIndex> span = span_at(pointer.position)) {
      select(span);
      zoom_to(times_of(*span));
      response_.activated = true;
      memory_.drag = Drag::None;
    }
  }
  if (!pointer.captured && !pointer.ended) return;

  const std::optional<SpanIndex> span = span_at(pointer.press_position);
  if (response.context_clicked) select(span);
  if (response.clicked && memory_.drag == Drag::Pan) {
    select(span);
    if (!span) set_range({});
    response_.clicked = span.has_value();
  } else if (response.clicked && memory_.drag == Drag::Range && span) {
    AxisRange both = times_of(*span);
    if (shown_.selected) both.add(times_of(*shown_.selected));
    set_range(both);
  }
  if (memory_.drag == Drag::Range) {
    drag_range(response, scene_.track.map, snapped_time(pointer.position));
  } else if (memory_.drag == Drag::Pan) {
    if (response.dragged && !modifiers(ui_).ctrl) {
      const double moved = response.interrupted ? 0 : pointer.position.y - pointer.press_position.y;
      shown_.scroll_ = memory_.value_before - moved;
    }
    if (!response.held) memory_.drag = Drag::None;
  }
}

}  // namespace zui::detail
