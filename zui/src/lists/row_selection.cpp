#include <algorithm>

#include <zui/ui/widgets/row_selection.hpp>

namespace zui {

bool RowSelection::apply(const ListResponse& asked) {
  if (asked.action == SelectAction::None) return false;
  const bool selected = asked.action != SelectAction::Toggle || !contains(asked.to);
  if (asked.action == SelectAction::Replace || asked.action == SelectAction::All) clear();
  set({std::min(asked.from, asked.to), std::max(asked.from, asked.to) + 1}, selected);
  return true;
}

void RowSelection::clear() { ranges_.clear(); }

std::span<const RowRange> RowSelection::ranges() const { return ranges_; }

void RowSelection::set(RowRange rows, bool selected) {
  if (rows.end <= rows.first) return;
  // These overlap or touch the rows.
  const auto first = std::ranges::lower_bound(ranges_, rows.first, {}, &RowRange::end);
  const auto end = std::ranges::upper_bound(ranges_, rows.end, {}, &RowRange::first);
  RowRange whole = rows;
  if (first != end) whole = {std::min(first->first, rows.first), std::max(end[-1].end, rows.end)};
  auto at = ranges_.erase(first, end);
  if (selected) {
    ranges_.insert(at, whole);
    return;
  }
  if (rows.end < whole.end) at = ranges_.insert(at, {rows.end, whole.end});
  if (whole.first < rows.first) ranges_.insert(at, {whole.first, rows.first});
}

void RowSelection::rows_inserted(RowRange rows) {
  if (rows.end <= rows.first) return;
  for (RowRange& range : ranges_) {
    if (range.first >= rows.first) range.first += rows.end - rows.first;
    if (range.end > rows.first) range.end += rows.end - rows.first;
  }
  set(rows, false);
}

void RowSelection::rows_removed(RowRange rows) {
  if (rows.end <= rows.first) return;
  set(rows, false);
  for (RowRange& range : ranges_) {
    if (range.first < rows.end) continue;
    range.first -= rows.end - rows.first;
    range.end -= rows.end - rows.first;
  }
  // Joins the ranges that now meet.
  if (contains(rows.first)) set({rows.first, rows.first + 1}, true);
}

bool RowSelection::contains(RowIndex row) const {
  const auto range = std::ranges::upper_bound(ranges_, row, {}, &RowRange::end);
  return range != ranges_.end() && range->first <= row;
}

RowIndex RowSelection::count() const {
  RowIndex sum = 0;
  for (const RowRange& range : ranges_) sum += range.end - range.first;
  return sum;
}

}  // namespace zui
