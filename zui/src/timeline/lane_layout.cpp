#include "lane_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <string_view>
#include <unordered_map>

namespace zui::detail {
namespace {

constexpr float tallest_custom_lane = 1e5F;

std::vector<LaneIndex> lanes_in_order(const SpanStore& store) {
  std::vector<LaneIndex> order(store.lanes.size());
  std::iota(order.begin(), order.end(), LaneIndex{0});
  std::ranges::stable_sort(order, {},
                           [&](LaneIndex at) { return store.lanes[at].described.order; });
  std::unordered_map<std::string_view, std::size_t> group_ranks;
  std::vector<std::size_t> ranks(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const std::string& group = store.lanes[order[rank]].described.group;
    ranks[order[rank]] = group.empty() ? rank : group_ranks.try_emplace(group, rank).first->second;
  }
  std::ranges::stable_sort(order, {}, [&](LaneIndex at) { return ranks[at]; });
  return order;
}

}  // namespace

const SpanRow* LaneEntry::row(const SpanStore& store, std::uint32_t strip) const {
  const StoredLane& stored = store.lanes[lane];
  if (markers && strip-- == 0) return &stored.markers;
  return strip < stored.rows.size() ? &stored.rows[strip] : nullptr;
}

std::optional<std::uint32_t> LaneEntry::strip_of(const SpanPlace& place) const {
  if (place.row == SpanPlace::Marker) return markers ? std::optional(0U) : std::nullopt;
  const std::uint32_t strip = place.row + (markers ? 1 : 0);
  return strip < strips ? std::optional(strip) : std::nullopt;
}

bool LaneLayout::update(const SpanStore& store, const LaneFolds& folds, const LaneMetrics& metrics,
                        double& scroll) {
  if (revision_ == store.shape_revision && metrics == metrics_ && folds.lanes == folds_.lanes &&
      folds.closed_groups == folds_.closed_groups) {
    return false;
  }
  const auto at_top = between(scroll, scroll + 1);
  const LaneEntry anchor = at_top.empty() ? LaneEntry{} : at_top.front();
  revision_ = store.shape_revision;
  metrics_ = metrics;
  folds_ = folds;
  rebuild(store);
  if (const LaneEntry* now = entry_of(anchor.lane); now != nullptr && scroll > 0) {
    if (anchor.heading && now->grouped) --now;
    scroll = now->top + (scroll - anchor.top < now->height ? scroll - anchor.top : 0);
  }
  return true;
}

LaneEntry LaneLayout::lane_entry(const SpanStore& store, LaneIndex lane) const {
  const StoredLane& stored = store.lanes[lane];
  const auto fold = std::ranges::lower_bound(folds_.lanes, lane, {}, &LaneFolds::Fold::lane);
  const bool chosen = fold != folds_.lanes.end() && fold->lane == lane;
  LaneEntry entry{.lane = lane,
                  .grouped = !stored.described.group.empty(),
                  .custom = stored.described.custom_height > 0,
                  .markers = stored.markers.size() > 0};
  entry.strips = static_cast<std::uint32_t>(stored.rows.size()) + (entry.markers ? 1 : 0);
  entry.foldable = entry.custom || entry.strips > 1;
  entry.folded = entry.foldable && (chosen ? fold->closed : stored.described.collapsed);
  if (entry.folded || entry.custom) {
    entry.markers = false;
    entry.strips = entry.custom ? 0 : 1;
  }
  entry.height = metrics_.line() + (std::max(entry.strips, 1U) - 1) * metrics_.pitch;
  if (entry.custom && !entry.folded) {
    entry.height += std::min(stored.described.custom_height, tallest_custom_lane);
  }
  return entry;
}

void LaneLayout::rebuild(const SpanStore& store) {
  entries_.clear();
  entry_by_lane_.resize(store.lanes.size());
  const auto add = [&](LaneEntry entry) {
    entry.top = height();
    entries_.push_back(entry);
  };
  std::string_view group;
  bool closed = false;
  for (const LaneIndex lane : lanes_in_order(store)) {
    if (const std::string& own = store.lanes[lane].described.group; own != group) {
      group = own;
      closed = std::ranges::count(folds_.closed_groups, own) > 0;
      if (!own.empty()) {
        add({.lane = lane,
             .heading = true,
             .foldable = true,
             .folded = closed,
             .height = metrics_.line()});
      }
    }
    if (!closed) add(lane_entry(store, lane));
    entry_by_lane_[lane] = entries_.size() - 1;
  }
}

double LaneLayout::height() const {
  return entries_.empty() ? 0 : entries_.back().top + entries_.back().height;
}

std::span<const LaneEntry> LaneLayout::between(double top, double bottom) const {
  const auto first = std::ranges::partition_point(
      entries_, [&](const LaneEntry& entry) { return entry.top + entry.height <= top; });
  return {first, std::ranges::lower_bound(first, entries_.end(), bottom, {}, &LaneEntry::top)};
}

const LaneEntry* LaneLayout::entry_of(LaneIndex lane) const {
  return lane < entry_by_lane_.size() ? &entries_[entry_by_lane_[lane]] : nullptr;
}

Positions LaneLayout::strips_between(const LaneEntry& entry, double top, double bottom) const {
  const auto strips_above = [&](double y) {
    return std::clamp<double>((y - strip_top(entry, 0)) / metrics_.pitch, 0, entry.strips);
  };
  return {static_cast<std::uint32_t>(strips_above(top)),
          static_cast<std::uint32_t>(std::ceil(strips_above(bottom)))};
}

}  // namespace zui::detail
