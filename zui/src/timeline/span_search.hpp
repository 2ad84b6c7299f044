#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/ui/widgets/timeline.hpp>

#include "span_store.hpp"

namespace zui::detail {

/// Which spans of a row match. It counts those in any range at once, so a run of a million spans
/// still shows its one match.
class RowMatches {
 public:
  /// Looks at the spans from `position` on again.
  void rescan(const SpanRow& row, std::uint32_t position, const auto& matches);

  std::uint32_t count() const { return count_; }
  std::uint32_t count_before(std::uint32_t position) const {
    if (position / 64 >= words_.size()) return count_;
    const Word& word = words_[position / 64];
    const std::uint64_t below = (std::uint64_t{1} << position % 64) - 1;
    return word.before + static_cast<std::uint32_t>(std::popcount(word.bits & below));
  }
  bool any(Positions range) const { return count_before(range.last) > count_before(range.first); }
  /// Returns the position of the match that has `number` others before it.
  std::uint32_t position_of(std::uint32_t number) const;

 private:
  struct Word {
    std::uint64_t bits = 0;
    std::uint32_t before = 0;
  };

  std::vector<Word> words_;
  std::uint32_t count_ = 0;
};

/// The spans that match TimelineOptions::search. They are ordered by their begin, their lane and
/// their row.
class SpanSearch {
 public:
  /// Looks only at what was added since the last call, unless the text has changed.
  void update(const SpanStore& store, const TimelineOptions& options);
  void invalidate() { text_.clear(); }

  bool active() const { return !text_.empty(); }
  std::size_t count() const { return count_; }
  /// `row` is a SpanPlace::row.
  const RowMatches& in_row(LaneIndex lane, std::uint32_t row) const;

  /// Returns a match's number, counted from 1, or 0 for any other span.
  std::size_t number_of(const SpanStore& store, SpanIndex span);
  /// Returns the match after or before a span that is shown, or with none the first or the last.
  std::optional<SpanIndex> step(const SpanStore& store, std::optional<SpanIndex> from,
                                bool forward) const;

 private:
  void match_new_names(const SpanStore& store);
  /// Calls `visit(row, matches, earlier)` for each row with matches, of which `earlier` come before
  /// `span`.
  void for_each_row(const SpanStore& store, std::optional<SpanIndex> span, const auto& visit) const;

  std::string text_;
  bool exact_ = false;
  bool also_ = false;
  std::uint64_t revision_ = 0;
  /// By name, whether it matches, and whether it matched the text that this one begins with.
  std::vector<std::uint8_t> names_;
  std::vector<std::uint8_t> candidates_;
  bool any_name_ = false;
  /// For each lane, its markers and then its rows.
  std::vector<std::vector<RowMatches>> lanes_;
  std::size_t count_ = 0;
  SpanIndex numbered_ = no_span;
  std::size_t number_ = 0;
};

}  // namespace zui::detail
