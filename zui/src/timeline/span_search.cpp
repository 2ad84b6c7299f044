#include "span_search.hpp"

#include <algorithm>
#include <utility>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

std::size_t slot_of(std::uint32_t row) { return row == SpanPlace::Marker ? 0 : row + 1; }

const SpanRow& row_in_slot(const StoredLane& lane, std::size_t slot) {
  return slot == 0 ? lane.markers : lane.rows[slot - 1];
}

}  // namespace

void RowMatches::rescan(const SpanRow& row, std::uint32_t position, const auto& matches) {
  words_.resize(std::min<std::size_t>(words_.size(), position / 64));
  count_ = 0;
  if (!words_.empty()) {
    count_ = words_.back().before + static_cast<std::uint32_t>(std::popcount(words_.back().bits));
  }
  for (std::size_t first = words_.size() * 64; first < row.size(); first += 64) {
    std::uint64_t bits = 0;
    for (std::size_t at = first; at < std::min<std::size_t>(first + 64, row.size()); ++at) {
      bits |= std::uint64_t{matches(row.spans()[at])} << (at - first);
    }
    words_.push_back({bits, count_});
    count_ += static_cast<std::uint32_t>(std::popcount(bits));
  }
}

std::uint32_t RowMatches::position_of(std::uint32_t number) const {
  const auto word = std::ranges::upper_bound(words_, number, {}, &Word::before) - 1;
  std::uint64_t bits = word->bits;
  for (std::uint32_t skipped = word->before; skipped < number; ++skipped) bits &= bits - 1;
  return static_cast<std::uint32_t>((word - words_.begin()) * 64 + std::countr_zero(bits));
}

void SpanSearch::match_new_names(const SpanStore& store) {
  if (names_.size() == store.names.size()) return;
  std::string wanted;
  std::string folded;
  fold_for_search(text_, wanted);
  while (names_.size() < store.names.size()) {
    if (names_.size() < candidates_.size() && candidates_[names_.size()] == 0) {
      names_.push_back(0);
      continue;
    }
    const std::string_view name = store.names.at(static_cast<std::uint32_t>(names_.size()));
    if (!exact_) fold_for_search(name, folded);
    const bool found = exact_ ? name == text_ : folded.find(wanted) != std::string::npos;
    names_.push_back(found ? 1 : 0);
    any_name_ = any_name_ || found;
  }
}

void SpanSearch::update(const SpanStore& store, const TimelineOptions& options) {
  const std::string_view text = options.search;
  if (text != text_ || options.search_exact != exact_ || options.search_also.has_value() != also_ ||
      text.empty()) {
    std::vector<std::uint8_t> candidates;
    if (!text_.empty() && !exact_ && text.starts_with(text_)) candidates.swap(names_);
    *this = {};
    candidates_.swap(candidates);
    also_ = options.search_also.has_value();
    text_ = text;
    exact_ = options.search_exact;
  }
  if (text.empty() || revision_ == store.revision) return;
  match_new_names(store);
  numbered_ = no_span;
  const auto matches = [&, &also = options.search_also](const RowSpan& span) {
    return names_[store.kinds[span.kind].name] != 0 || (also && (*also)(span.index));
  };
  lanes_.resize(any_name_ || options.search_also ? store.lanes.size() : 0);
  for (std::size_t at = 0; at < lanes_.size(); ++at) {
    const StoredLane& lane = store.lanes[at];
    const auto change =
        std::ranges::upper_bound(lane.changes, revision_, {}, &LaneChange::revision);
    if (change == lane.changes.end()) continue;
    for (const RowMatches& found : lanes_[at]) count_ -= found.count();
    lanes_[at].resize(lane.rows.size() + 1);
    for (std::size_t slot = 0; slot < lanes_[at].size(); ++slot) {
      const SpanRow& row = row_in_slot(lane, slot);
      lanes_[at][slot].rescan(row, row.first_from(change->from), matches);
      count_ += lanes_[at][slot].count();
    }
  }
  revision_ = store.revision;
}

const RowMatches& SpanSearch::in_row(LaneIndex lane, std::uint32_t row) const {
  static const RowMatches none;
  const std::size_t slot = slot_of(row);
  return lane < lanes_.size() && slot < lanes_[lane].size() ? lanes_[lane][slot] : none;
}

void SpanSearch::for_each_row(const SpanStore& store, std::optional<SpanIndex> span,
                              const auto& visit) const {
  const SpanPlace place = span ? store.places[*span] : SpanPlace{};
  const double begin = span ? store.stored(*span).begin : -unfinished;
  const std::pair<std::size_t, std::size_t> own{place.lane, slot_of(place.row)};
  for (std::size_t lane = 0; lane < lanes_.size(); ++lane) {
    for (std::size_t slot = 0; slot < lanes_[lane].size(); ++slot) {
      const RowMatches& found = lanes_[lane][slot];
      if (found.count() == 0) continue;
      const SpanRow& row = row_in_slot(store.lanes[lane], slot);
      const std::pair here{lane, slot};
      const std::uint32_t position = here == own  ? place.position
                                     : here < own ? row.within(begin, begin).last
                                                  : row.first_from(begin);
      visit(row, found, found.count_before(position));
    }
  }
}

std::size_t SpanSearch::number_of(const SpanStore& store, SpanIndex span) {
  const SpanPlace& place = store.places[span];
  if (!in_row(place.lane, place.row).any({place.position, place.position + 1})) return 0;
  if (std::exchange(numbered_, span) != span) {
    number_ = 1;
    for_each_row(store, span, [&](const SpanRow&, const RowMatches&, std::uint32_t earlier) {
      number_ += earlier;
    });
  }
  return number_;
}

std::optional<SpanIndex> SpanSearch::step(const SpanStore& store, std::optional<SpanIndex> from,
                                          bool forward) const {
  const RowSpan* best = nullptr;
  for_each_row(store, from, [&](const SpanRow& row, const RowMatches& found, std::uint32_t number) {
    const auto match = [&](std::uint32_t at) { return &row.spans()[found.position_of(at)]; };
    if (forward) {
      if (number < found.count() && match(number)->index == from) ++number;
      if (number == found.count()) return;
      if (best == nullptr || match(number)->begin < best->begin) best = match(number);
    } else {
      if (!from) number = found.count();
      if (number == 0) return;
      if (best == nullptr || match(number - 1)->begin >= best->begin) best = match(number - 1);
    }
  });
  if (best != nullptr) return best->index;
  return from ? step(store, std::nullopt, forward) : std::nullopt;
}

}  // namespace zui::detail
