#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <zui/ui/widgets/timeline_data.hpp>

namespace zui::detail {

struct RowSpan {
  double begin = 0;
  double end = 0;
  std::uint32_t kind = 0;  ///< Its name and colour, in SpanStore::kinds.
  SpanIndex index = 0;
};

/// A level of detail. At each, time is cut into cells of a power of two, and spans that are shorter
/// than a cell and begin in the same one make one *run*. The cells stay put as the view pans.
using Coarseness = std::uint8_t;
inline constexpr Coarseness coarsest = 127;
/// Returns the level with the longest cells that are no longer than `time`.
Coarseness coarseness_for(double time);
double cell_length(Coarseness level);

/// Positions in a row, from `first` up to but not including `last`.
struct Positions {
  std::uint32_t first = 0;
  std::uint32_t last = 0;

  std::uint32_t size() const { return last - first; }
};

/// Spans that do not overlap, in order, with an index that finds the runs at any level of detail
/// without visiting the spans inside them.
class SpanRow {
 public:
  std::span<const RowSpan> spans() const { return spans_; }
  std::uint32_t size() const { return static_cast<std::uint32_t>(spans_.size()); }

  void append(const RowSpan& span);
  /// Keeps the first `count` spans.
  void truncate(std::uint32_t count);

  /// Returns the position of the first span that begins at or after `time`.
  std::uint32_t first_from(double time) const;
  /// Returns the spans that touch the time from `from` to `to`.
  Positions within(double from, double to) const;
  /// Returns the position of the span that holds `time`, or else the nearest. There must be one.
  std::uint32_t nearest(double time) const;
  /// Replaces `starts` with the first position of each run in `range`, and then `range.last`.
  void find_runs(Positions range, Coarseness level, std::vector<std::uint32_t>& starts) const;

 private:
  void collect(std::size_t tier, std::uint32_t group, Positions range, Coarseness level,
               std::vector<std::uint32_t>& starts) const;

  std::vector<RowSpan> spans_;
  /// The first tier has, for each span, the coarsest level at which it starts a run. Each further
  /// tier has the largest of every 64 in the one before. All are padded with zeros to whole groups.
  std::vector<std::vector<Coarseness>> tiers_;
};

}  // namespace zui::detail
