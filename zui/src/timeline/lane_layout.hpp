#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <zui/ui/widgets/timeline.hpp>

#include "span_store.hpp"

namespace zui::detail {

/// A lane, or a group's heading. Its *strips* are the rows that it shows, from the top.
struct LaneEntry {
  LaneIndex lane = 0;  ///< For a heading, the first of its group.
  bool heading = false;
  bool grouped = false;  ///< It lies under a heading.
  bool foldable = false;
  bool folded = false;
  bool custom = false;
  bool markers = false;  ///< The first strip holds the markers.
  std::uint32_t strips = 0;
  double top = 0;  ///< From the top of the first entry, in logical pixels.
  double height = 0;

  /// Returns the row of a strip, or null if the store no longer has it.
  const SpanRow* row(const SpanStore& store, std::uint32_t strip) const;
  /// Returns the strip that shows a span of this lane.
  std::optional<std::uint32_t> strip_of(const SpanPlace& place) const;
};

/// In logical pixels that make whole physical ones.
struct LaneMetrics {
  double pitch = 0;    ///< From one strip to the next.
  double padding = 0;  ///< Above a lane's first strip, and below its last.

  double line() const { return pitch + 2 * padding; }  ///< The height of a heading.
  friend bool operator==(const LaneMetrics&, const LaneMetrics&) = default;
};

/// The order of the lanes, and where each one lies.
class LaneLayout {
 public:
  /// Lays the lanes out anew if anything has changed, and returns whether it did. `scroll` then
  /// moves so that the lane at the top of the view stays there.
  bool update(const SpanStore& store, const LaneFolds& folds, const LaneMetrics& metrics,
              double& scroll);
  void invalidate() { revision_.reset(); }

  const LaneMetrics& metrics() const { return metrics_; }
  std::span<const LaneEntry> entries() const { return entries_; }
  double height() const;
  /// Returns the entries that reach into the heights from `top` to `bottom`.
  std::span<const LaneEntry> between(double top, double bottom) const;
  /// Returns a lane's entry, or the heading that hides it, or null for a lane that is too new.
  const LaneEntry* entry_of(LaneIndex lane) const;

  double strip_top(const LaneEntry& entry, std::uint32_t strip) const {
    return entry.top + metrics_.padding + strip * metrics_.pitch;
  }
  Positions strips_between(const LaneEntry& entry, double top, double bottom) const;

 private:
  void rebuild(const SpanStore& store);
  LaneEntry lane_entry(const SpanStore& store, LaneIndex lane) const;

  std::optional<std::uint64_t> revision_;
  LaneFolds folds_;
  LaneMetrics metrics_;
  std::vector<LaneEntry> entries_;
  std::vector<std::size_t> entry_by_lane_;
};

}  // namespace zui::detail
