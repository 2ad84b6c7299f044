#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <limits>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <zui/ui/widgets/timeline_data.hpp>

#include "span_row.hpp"

namespace zui::detail {

inline constexpr SpanIndex no_span = std::numeric_limits<SpanIndex>::max();

/// What many spans have in common.
struct SpanKind {
  std::uint32_t name = 0;
  std::uint32_t hash = 0;  ///< Of the name, and the same on every system.
  Color color{};
};

/// Where a span is kept.
struct SpanPlace {
  /// Values of `row` for what is not in one of StoredLane::rows.
  enum : std::uint32_t { Invalid = 0xFFFFFFFC, NewSpan, NewMarker, Marker };

  LaneIndex lane = 0;
  std::uint32_t row = 0;
  std::uint32_t position = 0;
  SpanIndex parent = no_span;
};

/// At one SpanStore::revision, a lane's rows changed from some time on.
struct LaneChange {
  std::uint64_t revision = 0;
  double from = 0;
};

struct StoredLane {
  TimelineLane described;
  SpanRow markers;
  std::vector<SpanRow> rows;
  std::vector<RowSpan> new_markers;
  std::vector<RowSpan> new_spans;
  /// In order of both revision and time: a change replaces those that it covers.
  std::vector<LaneChange> changes;
};

/// Each distinct name once, at an address that lasts.
class NameTable {
 public:
  NameTable() = default;
  NameTable(const NameTable& other);
  NameTable& operator=(const NameTable&) = delete;

  std::uint32_t intern(std::string_view name);
  std::size_t size() const { return names_.size(); }
  std::string_view at(std::uint32_t index) const { return names_.at(index); }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    std::uint32_t number = 0;  ///< The name's index plus one, or 0 in a free slot.
  };
  void grow();
  std::string_view keep(std::string_view name);

  // There may be as many names as spans, so none has an allocation of its own.
  std::vector<std::vector<char>> blocks_;
  std::vector<std::string_view> names_;
  std::vector<Slot> slots_;
};

/// The contents of a TimelineData. A timeline shares it until the frame is painted.
struct SpanStore {
  /// Returns the data's store, arranged.
  static std::shared_ptr<SpanStore> of(const TimelineData& data);

  std::uint32_t kind_of(std::string_view name, Color color);
  SpanIndex add(LaneIndex lane, const RowSpan& span, std::uint32_t row);
  const RowSpan& stored(SpanIndex index) const;
  std::string_view name_of(const RowSpan& span) const { return names.at(kinds[span.kind].name); }
  /// The end as drawn, which is finite.
  double end_of(const RowSpan& span) const { return std::min(span.end, last_time); }
  /// Returns the row that holds an arranged span, or null if it is never shown.
  const SpanRow* row_of(const SpanPlace& place) const;

  /// Moves a lane's spans that begin at or after `time` back among its new ones.
  void take_back(StoredLane& lane, double time);
  void note_change(StoredLane& lane, double from);
  void arrange(StoredLane& lane);
  void arrange();

  std::deque<StoredLane> lanes;
  std::deque<SpanPlace> places;
  std::vector<RowSpan> invalid;
  NameTable names;
  std::vector<SpanKind> kinds;
  std::vector<std::uint32_t> first_kinds;                       ///< By name.
  std::unordered_map<std::uint64_t, std::uint32_t> more_kinds;  ///< By name and colour.
  std::vector<LaneIndex> unarranged;
  double first_time = unfinished;
  double last_time = -unfinished;
  std::uint64_t revision = 0;        ///< Counts changes to any lane's rows.
  std::uint64_t shape_revision = 0;  ///< Counts changes to the lanes, and to their number of rows.
};

}  // namespace zui::detail
