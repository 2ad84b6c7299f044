#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include <zui/ui/paint.hpp>
#include <zui/ui/widgets/axis.hpp>

#include "lane_layout.hpp"
#include "span_labels.hpp"
#include "span_search.hpp"

namespace zui::detail {

/// Between the names and the start of the axis, so that a marker there shows whole.
inline constexpr float lane_margin = 8;
inline constexpr float marker_radius = 6;

/// A row of spans or markers that is in view.
struct Strip {
  const LaneEntry* entry = nullptr;
  const SpanRow* row = nullptr;
  std::uint32_t row_number = 0;  ///< As SpanPlace::row.
  float y = 0;                   ///< Its top, in window pixels.
  Positions shown;

  bool markers() const { return row_number == SpanPlace::Marker; }
};

/// All that a timeline's painting needs. The program may add to the store between its timeline()
/// call and the painting, so nothing here points into a row for longer than one of the two.
struct TimelineScene {
  std::shared_ptr<SpanStore> store;
  LaneLayout layout;
  SpanSearch search;
  SpanLabels labels;

  AxisTrack track;  ///< The lanes'.
  AxisTicks ticks;
  double scroll = 0;
  std::optional<SpanIndex> selected;
  std::optional<SpanIndex> hovered;
  AxisRange range;
  AxisRange tag;  ///< The pixels of the ruler in which a label takes the place of the ticks' text.
  std::optional<double> playhead;

  // Kept only for their memory.
  std::vector<Strip> strips;
  std::vector<std::uint32_t> starts;
  std::vector<RowSpan> runs;

  /// The part of the box of `map` that is not taken by names.
  static Rect span_area(const AxisMap& map);
  /// Fills `strips` for the lanes' box as `map` has it.
  void find_strips(const AxisMap& map);
  /// Where a span or a marker is drawn, cut to about the view.
  Rect span_rect(const AxisMap& map, const RowSpan& span, bool marker, float y) const;
  /// The same, or nothing if its row is folded away or far out of view.
  std::optional<Rect> span_rect(const AxisMap& map, SpanIndex span) const;
};

void draw_lanes(Painter& painter, TimelineScene& scene);
/// Draws the range and the playhead across the lanes.
void draw_overlay(Painter& painter, const TimelineScene& scene);

}  // namespace zui::detail
