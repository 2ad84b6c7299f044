#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include <zui/ui/widgets/timeline.hpp>

#include "timeline_scene.hpp"

namespace zui::detail {

/// A lane or a group's heading, known in a way that outlasts a new layout.
struct EntryName {
  LaneIndex lane = 0;
  bool heading = false;

  friend bool operator==(EntryName, EntryName) = default;
};

/// The state of a timeline's outermost box.
struct TimelineMemory {
  enum class Drag : std::uint8_t { None, Pan, Range, Playhead };

  std::shared_ptr<TimelineScene> scene = std::make_shared<TimelineScene>();
  float widest_name = 0;
  Id lanes_id = Id::None;
  /// Where the keyboard is while no span is selected.
  std::optional<EntryName> cursor;
  /// Where the pointer was when a key selected a span. That span has the card until it moves.
  std::optional<Vec2d> pointer_at_key;

  Drag drag = Drag::None;
  double range_anchor = 0;
  AxisRange range_before;
  double value_before = 0;  ///< Of the playhead or the scroll.
};

/// One timeline in one pass.
class TimelineWidget {
 public:
  TimelineWidget(Ui& ui, std::string_view name, const TimelineData& data, TimelineState& shown,
                 const TimelineOptions& options);

  /// Declares the current box's content.
  TimelineResponse declare();

 private:
  using Drag = TimelineMemory::Drag;

  // timeline.cpp
  void lay_out();
  AxisTrackOptions track_options() const;
  void declare_lanes();
  void serve_request();
  void publish();
  bool is_shown(std::optional<SpanIndex> span) const;
  void select(std::optional<SpanIndex> span);
  void set_range(AxisRange range);
  AxisRange times_of(SpanIndex span) const;
  void fold(const LaneEntry& entry, bool folded);
  void scroll_to(double top, double height);
  void scroll_to(SpanIndex span);
  void pan_to(SpanIndex span);
  void zoom_to(AxisRange times);
  double most_scroll() const;

  // timeline_ruler.cpp
  void declare_ruler();
  void describe_ruler(const AxisMap& map);
  void edit_playhead(Response& response, const AxisMap& map);
  std::optional<double> playhead_by_key();
  double nearest_marker(double time, bool forward) const;
  void declare_range_label(const AxisMap& map, bool at_bottom);

  // timeline_pointer.cpp
  std::optional<SpanIndex> span_at(Vec2d position) const;
  void take_pointer(const Response& response);
  void begin_range(const AxisMap& map, double time);
  void drag_range(const Response& response, const AxisMap& map, double time);
  double snapped_time(Vec2d position) const;

  // timeline_keys.cpp
  void take_keys();
  void take_arrows(SpanIndex span);
  void take_lane_keys();
  const LaneEntry* cursor_entry() const;
  void move_to(SpanIndex span);
  void move_to(const LaneEntry& entry);
  void move_by_entries(int step);

  // timeline_lanes.cpp
  float measure_names() const;
  void declare_entries();
  void declare_custom_lanes();
  void declare_custom_lane(const LaneEntry& entry);
  bool declare_heading(const LaneEntry& entry, std::span<const Strip> strips);
  void declare_spans(const Strip& strip, Vec2 origin);
  void declare_span(const Strip& strip, std::uint32_t position, Vec2 origin);
  void declare_card();

  Ui& ui_;
  std::string_view name_;
  TimelineState& shown_;
  const TimelineOptions& options_;
  AxisView& axis_;
  TimelineMemory& memory_;
  TimelineScene& scene_;
  const SpanStore& store_;
  AxisRange extent_;
  float name_width_ = 0;
  Rect lanes_rect_;
  /// How many more spans may get a box of their own, and how many strips are left to share them.
  std::size_t spare_nodes_ = 0;
  std::size_t strips_left_ = 0;
  TimelineResponse response_;
};

}  // namespace zui::detail
