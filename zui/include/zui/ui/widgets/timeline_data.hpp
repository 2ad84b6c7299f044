#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <zui/base/color.hpp>

namespace zui {
namespace detail {
struct SpanStore;
}

/// Spans and markers are numbered together from 0, in the order in which they were added. So an
/// index also finds what you keep about a span in an array of your own.
using SpanIndex = std::uint32_t;
/// Lanes are numbered from 0, in the order in which they were added.
using LaneIndex = std::uint32_t;

/// The end of a span that is still running. It is drawn up to the end of the data.
inline constexpr double unfinished = std::numeric_limits<double>::infinity();

/// One track of a timeline, such as a thread.
struct TimelineLane {
  std::string name{};      ///< Shown at the left.
  std::string group{};     ///< Lanes with the same group share a heading. Default: none.
  std::int64_t order = 0;  ///< Lower comes first. A group stands where its first lane would.
  bool collapsed = false;  ///< The lane starts as a single row.
  /// Above zero, the lane shows TimelineOptions::custom_lane at this height, in place of spans.
  float custom_height = 0;

  friend bool operator==(const TimelineLane&, const TimelineLane&) = default;
};

/// A span or a marker, and where it was placed.
struct SpanInfo {
  double begin = 0;
  double end = 0;  ///< For a marker, the same as `begin`.
  LaneIndex lane = 0;
  std::uint32_t depth = 0;            ///< Its row among the lane's spans. 0 for a marker.
  std::optional<SpanIndex> parent{};  ///< The deepest span that contains it. None for a marker.
  std::uint32_t name_index = 0;       ///< For TimelineData::distinct_name().
  bool marker = false;
};

/// What a timeline() shows: lanes of spans and markers, at 42 bytes each. It needs no Ui, so a
/// worker thread can fill one and hand it over. Times are seconds, unless the axis says otherwise.
///
///     TimelineData data;
///     const LaneIndex thread = data.add_lane({.name = "Main"});
///     data.add_span(thread, "Physics", 0.002, 0.009);
///     data.add_span(thread, "Frame", 0, 0.016);
///     data.add_marker(thread, "V-sync", 0.016);
///
/// Spans may come in any order and at any time. Each goes in the first free row below the spans
/// that contain it. Of equal spans, the one added first is the parent.
///
/// A lane or a span that does not exist throws std::out_of_range.
class TimelineData {
 public:
  TimelineData();
  TimelineData(const TimelineData& other);
  TimelineData(TimelineData&& other) noexcept;
  TimelineData& operator=(TimelineData other) noexcept;
  ~TimelineData();

  LaneIndex add_lane(TimelineLane lane);
  void set_lane(LaneIndex index, TimelineLane lane);  ///< Renames, regroups or moves a lane.

  /// Adds a span. The default colour comes from the name. Reversed times are swapped. A span with
  /// a NaN, or with no finite begin, gets an index but is never shown.
  SpanIndex add_span(LaneIndex lane, std::string_view name, double begin, double end,
                     Color color = {});
  /// Adds an instant, such as a keyframe. A lane's markers have a row above its spans.
  SpanIndex add_marker(LaneIndex lane, std::string_view name, double time, Color color = {});
  /// Moves a span's end, as when an `unfinished` one ends. NaN and markers are ignored.
  void set_end(SpanIndex index, double end);

  /// Sorts and nests what was added since the last call. It costs as much as the spans of a lane
  /// that begin at or after its earliest new one. span() and timeline() do it for you: call it to
  /// keep the work on a worker thread, and before several threads read the data.
  void arrange() const;
  void arrange(LaneIndex lane) const;  ///< The same for one lane, to report progress in between.

  std::size_t lane_count() const;
  const TimelineLane& lane(LaneIndex index) const;

  std::size_t size() const;  ///< The number of spans and markers.
  SpanInfo span(SpanIndex index) const;
  std::string_view name(SpanIndex index) const;  ///< It lasts as long as the data.

  /// Each name is stored once. These list them, for totals by name.
  std::size_t distinct_names() const;
  std::string_view distinct_name(std::uint32_t name_index) const;

  double first_time() const;  ///< The earliest time, or 0 with no spans.
  double last_time() const;   ///< The latest finite time, or 0 with no spans.

 private:
  friend detail::SpanStore;
  std::shared_ptr<detail::SpanStore> store_;
};

}  // namespace zui
