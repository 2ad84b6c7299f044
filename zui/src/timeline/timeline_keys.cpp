// What the keyboard does in a timeline's lanes. The axis gets the keys that are left.

#include <algorithm>

#include "timeline_widget.hpp"

namespace zui::detail {
namespace {

/// Returns the first span of `row` that overlaps `times`. One that is in view comes first.
std::optional<SpanIndex> overlapping(const SpanRow* row, AxisRange times, AxisRange view) {
  if (row == nullptr) return {};
  const AxisRange seen{std::max(times.low, view.low), std::min(times.high, view.high)};
  for (const AxisRange& wanted : {seen, times}) {
    if (wanted.empty()) continue;
    const Positions touching = row->within(wanted.low, wanted.high);
    for (const RowSpan& span : row->spans().subspan(touching.first, touching.size())) {
      const bool ended = span.end == wanted.low && span.begin < span.end;
      if (!ended && span.begin < times.high) return span.index;
    }
  }
  return {};
}

}  // namespace

const LaneEntry* TimelineWidget::cursor_entry() const {
  if (shown_.selected) return scene_.layout.entry_of(store_.places[*shown_.selected].lane);
  if (!memory_.cursor) return nullptr;
  const LaneEntry* entry = scene_.layout.entry_of(memory_.cursor->lane);
  while (entry != nullptr && memory_.cursor->heading && entry->grouped) --entry;
  return entry;
}

void TimelineWidget::move_to(SpanIndex span) {
  select(span);
  scroll_to(span);
  pan_to(span);
  memory_.pointer_at_key = pointer_input(ui_).position;
}

// A lane with nothing in view takes the cursor itself, so that passing it does not move the view.
void TimelineWidget::move_to(const LaneEntry& entry) {
  const AxisRange view = axis_.range();
  const double time =
      std::clamp(shown_.selected ? times_of(*shown_.selected).low : view.low, view.low, view.high);
  for (std::uint32_t strip = 0; strip < entry.strips; ++strip) {
    const SpanRow& row = *entry.row(store_, strip);
    const Positions in_view = row.within(view.low, view.high);
    if (in_view.size() == 0) continue;
    return move_to(
        row.spans()[std::clamp(row.nearest(time), in_view.first, in_view.last - 1)].index);
  }
  select({});
  memory_.cursor = EntryName{entry.lane, entry.heading};
  scroll_to(entry.top, scene_.layout.metrics().line());
}

void TimelineWidget::move_by_entries(int step) {
  const std::span<const LaneEntry> entries = scene_.layout.entries();
  if (const LaneEntry* from = cursor_entry()) {
    const std::ptrdiff_t to = from - entries.data() + step;
    if (to >= 0 && to < std::ssize(entries)) move_to(entries[static_cast<std::size_t>(to)]);
  } else if (const auto top = scene_.layout.between(shown_.scroll_, unfinished); !top.empty()) {
    move_to(top.front());
  }
}

void TimelineWidget::take_arrows(SpanIndex span) {
  const SpanPlace& place = store_.places[span];
  const SpanRow& row = *store_.row_of(place);
  const auto go = [&](std::uint32_t position) {
    if (position < row.size()) move_to(row.spans()[position].index);
  };
  const auto extend = [&](std::uint32_t position) {
    AxisRange range = shown_.range;
    range.add(times_of(span));
    go(position);
    range.add(times_of(*shown_.selected));
    set_range(range);
  };
  if (take_key(ui_, "left")) go(place.position - 1);
  if (take_key(ui_, "right")) go(place.position + 1);
  if (take_key(ui_, "shift+left")) extend(place.position - 1);
  if (take_key(ui_, "shift+right")) extend(place.position + 1);
  if (take_key(ui_, "home")) go(0);
  if (take_key(ui_, "end")) go(row.size() - 1);

  const bool up = take_key(ui_, "up");
  if (!up && !take_key(ui_, "down")) return;
  const LaneEntry& entry = *cursor_entry();
  const std::optional<std::uint32_t> strip = entry.strip_of(place);
  if (!strip || *strip == (up ? 0 : entry.strips - 1)) return move_by_entries(up ? -1 : 1);
  if (up && place.parent != no_span) return move_to(place.parent);
  const SpanRow& next = *entry.row(store_, up ? *strip - 1 : *strip + 1);
  const RowSpan& own = row.spans()[place.position];
  if (const auto found = overlapping(&next, {own.begin, own.end}, axis_.range())) {
    return move_to(*found);
  }
  // Markers and spans do not nest, so between their rows the nearest will do.
  if ((up || place.row == SpanPlace::Marker) && next.size() > 0) {
    return move_to(next.spans()[next.nearest(own.begin)].index);
  }
  move_by_entries(1);
}

void TimelineWidget::take_lane_keys() {
  if (take_key(ui_, "up") || take_key(ui_, "pageup")) return move_by_entries(-1);
  if (take_key(ui_, "down") || take_key(ui_, "pagedown")) return move_by_entries(1);
  const std::span<const LaneEntry> entries = scene_.layout.entries();
  if (entries.empty()) return;
  if (take_key(ui_, "ctrl+home")) return move_to(entries.front());
  if (take_key(ui_, "ctrl+end")) return move_to(entries.back());
  const LaneEntry* entry = cursor_entry();
  if (entry == nullptr) return;
  if (take_first_press(ui_, "space")) return fold(*entry, !entry->folded);
  if (shown_.selected) return;
  if (take_first_press(ui_, "enter")) return fold(*entry, !entry->folded);
  const bool right = take_key(ui_, "right");
  if (!right && !take_key(ui_, "left")) return;
  if (entry->strips == 0) return fold(*entry, !right);
  const SpanRow& row = *entry->row(store_, 0);
  if (row.size() == 0) return;
  const std::uint32_t next = row.first_from(axis_.range().low);
  move_to(row.spans()[std::min(right ? next : std::max(next, 1U) - 1, row.size() - 1)].index);
}

void TimelineWidget::take_keys() {
  if (scene_.search.count() > 0) {
    if (take_key(ui_, "f3")) shown_.next_match();
    if (take_key(ui_, "shift+f3")) shown_.previous_match();
    serve_request();
  }
  if (!shown_.range.empty()) {
    if (take_key(ui_, "escape")) set_range({});
    if (take_key(ui_, "f")) zoom_to(shown_.range);
  }
  if (shown_.selected) {
    const SpanIndex span = *shown_.selected;
    response_.activated = take_first_press(ui_, "enter");
    if (response_.activated || take_key(ui_, "f")) {
      scroll_to(span);
      pan_to(span);
      zoom_to(times_of(span));
    }
    if (take_first_press(ui_, "m")) {
      set_range(shown_.range == times_of(span) ? AxisRange{} : times_of(span));
    }
    if (take_key(ui_, "ctrl+c")) ui_.set_clipboard(store_.name_of(store_.stored(span)));
    take_arrows(span);
    if (take_key(ui_, "escape")) select({});
  }
  take_lane_keys();
}

}  // namespace zui::detail
