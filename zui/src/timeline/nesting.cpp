#include <algorithm>
#include <bit>
#include <cmath>
#include <optional>

#include "span_store.hpp"

namespace zui::detail {
namespace {

/// Where each row's last span ends, in a tree, so that placing a span does not visit every row.
class RowEnds {
 public:
  void set(std::size_t row, double end) {
    if (row + 1 >= leaves_) grow(row + 2);
    std::size_t node = leaves_ + row;
    nodes_[node] = {end, end};
    while ((node /= 2) > 0) join(node);
  }

  std::optional<std::size_t> deepest_reaching(double time) const {
    if (nodes_[1].latest < time) return {};
    std::size_t node = 1;
    while (node < leaves_) node = 2 * node + (nodes_[2 * node + 1].latest >= time ? 1 : 0);
    return node - leaves_;
  }

  /// There always is one, since the last leaf is never used.
  std::size_t first_free(std::size_t from_row, double time) const {
    std::size_t node = leaves_ + from_row;
    while (nodes_[node].earliest > time) node = (node + 1) >> std::countr_zero(node + 1);
    while (node < leaves_) node = 2 * node + (nodes_[2 * node].earliest > time ? 1 : 0);
    return node - leaves_;
  }

 private:
  struct Node {
    double earliest = -unfinished;
    double latest = -unfinished;
  };

  void join(std::size_t node) {
    const Node& left = nodes_[2 * node];
    const Node& right = nodes_[2 * node + 1];
    nodes_[node] = {std::min(left.earliest, right.earliest), std::max(left.latest, right.latest)};
  }

  void grow(std::size_t rows) {
    const std::size_t leaves = std::bit_ceil(rows);
    std::vector<Node> nodes(2 * leaves);
    std::copy_n(&nodes_[leaves_], leaves_, &nodes[leaves]);
    nodes_ = std::move(nodes);
    leaves_ = leaves;
    for (std::size_t node = leaves - 1; node > 0; --node) join(node);
  }

  std::size_t leaves_ = 1;
  std::vector<Node> nodes_{2};
};

/// Ends are often sums of a begin and a duration, so times this close are taken for equal.
double rounding_error(double time) {
  return std::isinf(time) ? 0 : 2 * std::numeric_limits<double>::epsilon() * std::abs(time);
}

void sort_outermost_first(std::vector<RowSpan>& spans) {
  const auto before = [](const RowSpan& a, const RowSpan& b) {
    if (a.begin != b.begin) return a.begin < b.begin;
    return a.end != b.end ? a.end > b.end : a.index < b.index;
  };
  if (!std::ranges::is_sorted(spans, before)) std::ranges::sort(spans, before);
}

double earliest_begin(const std::vector<RowSpan>& spans) {
  return spans.empty() ? unfinished : std::ranges::min(spans, {}, &RowSpan::begin).begin;
}

void move_tail(SpanRow& row, double time, std::vector<RowSpan>& to) {
  if (row.size() == 0 || row.spans().back().begin < time) return;
  const auto tail = row.spans().subspan(row.first_from(time));
  to.insert(to.end(), tail.begin(), tail.end());
  row.truncate(row.size() - static_cast<std::uint32_t>(tail.size()));
}

void place_markers(StoredLane& lane, std::deque<SpanPlace>& places) {
  move_tail(lane.markers, earliest_begin(lane.new_markers), lane.new_markers);
  sort_outermost_first(lane.new_markers);
  for (const RowSpan& marker : lane.new_markers) {
    places[marker.index].row = SpanPlace::Marker;
    places[marker.index].position = lane.markers.size();
    lane.markers.append(marker);
  }
  lane.new_markers = std::vector<RowSpan>();
}

void place_spans(StoredLane& lane, std::deque<SpanPlace>& places) {
  const double from = earliest_begin(lane.new_spans);
  RowEnds ends;
  for (std::size_t row = 0; row < lane.rows.size(); ++row) {
    move_tail(lane.rows[row], from, lane.new_spans);
    if (lane.rows[row].size() > 0) ends.set(row, lane.rows[row].spans().back().end);
  }
  sort_outermost_first(lane.new_spans);
  for (const RowSpan& span : lane.new_spans) {
    const double begin = span.begin + rounding_error(span.begin);
    const double end = span.end - rounding_error(span.end);
    // What ends where this span begins does not contain it, even if this one has no length.
    const auto above = ends.deepest_reaching(end > begin ? end : std::nextafter(begin, unfinished));
    const std::size_t row = ends.first_free(above ? *above + 1 : 0, begin);
    if (row == lane.rows.size()) lane.rows.emplace_back();
    SpanPlace& place = places[span.index];
    place.row = static_cast<std::uint32_t>(row);
    place.position = lane.rows[row].size();
    place.parent = above ? lane.rows[*above].spans().back().index : no_span;
    lane.rows[row].append(span);
    ends.set(row, span.end);
  }
  while (lane.rows.back().size() == 0) lane.rows.pop_back();
  lane.new_spans = std::vector<RowSpan>();
}

}  // namespace

void SpanStore::take_back(StoredLane& lane, double time) {
  std::size_t at = lane.new_spans.size();
  for (SpanRow& row : lane.rows) move_tail(row, time, lane.new_spans);
  for (; at < lane.new_spans.size(); ++at) {
    places[lane.new_spans[at].index].row = SpanPlace::NewSpan;
    places[lane.new_spans[at].index].position = static_cast<std::uint32_t>(at);
  }
}

void SpanStore::note_change(StoredLane& lane, double from) {
  while (!lane.changes.empty() && lane.changes.back().from >= from) lane.changes.pop_back();
  lane.changes.push_back({++revision, from});
}

void SpanStore::arrange(StoredLane& lane) {
  if (lane.new_markers.empty() && lane.new_spans.empty()) return;
  const auto shape = [&] { return std::pair(lane.rows.size(), lane.markers.size() > 0); };
  const auto old_shape = shape();
  note_change(lane, std::min(earliest_begin(lane.new_markers), earliest_begin(lane.new_spans)));
  if (!lane.new_markers.empty()) place_markers(lane, places);
  if (!lane.new_spans.empty()) place_spans(lane, places);
  if (shape() != old_shape) ++shape_revision;
}

void SpanStore::arrange() {
  if (unarranged.empty()) return;
  for (const LaneIndex lane : unarranged) arrange(lanes[lane]);
  unarranged.clear();
}

}  // namespace zui::detail
