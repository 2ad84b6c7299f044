#include "lists/table_columns.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace zui::detail {
namespace {

constexpr float least_width = 16;
constexpr float greatest_width = 16384;
/// Frozen columns leave the others this much, or a third of a narrower table.
constexpr float least_scrolled_width = 96;

/// Zero for NaN, and finite.
double weight_of(const TableColumn& column) {
  return column.stretch > 0 ? std::clamp(column.stretch, 1e-6F, 1e6F) : 0;
}

}  // namespace

void TableColumns::begin(std::span<const TableColumn> declared, TableLayout& layout,
                         float view_width, bool is_tree) {
  declared_ = declared;
  layout_ = &layout;
  view_width_ = view_width;
  is_tree_ = is_tree;
  sizes_.resize(declared.size());
  update();
}

// A tree's first column has its arrows.
bool TableColumns::hideable(std::size_t column) const {
  return declared_[column].hideable && !(is_tree_ && column == 0);
}

void TableColumns::update() {
  std::vector<ColumnLayout>& order = layout_->columns;
  for (Sizes& sizes : sizes_) sizes.seen = false;
  std::size_t kept = 0;
  for (ColumnLayout entry : order) {
    if (entry.column >= sizes_.size() || std::exchange(sizes_[entry.column].seen, true)) continue;
    entry.hidden = entry.hidden && hideable(entry.column);
    if (!(entry.width > 0)) entry.width = 0;
    order[kept++] = entry;
  }
  order.resize(kept);
  for (std::size_t column = 0; column < sizes_.size(); ++column) {
    if (!sizes_[column].seen) order.push_back({column});
  }
  const auto frozen = [&](const ColumnLayout& entry) { return declared_[entry.column].frozen; };
  if (!std::ranges::is_partitioned(order, frozen)) {
    std::stable_partition(order.begin(), order.end(), frozen);
  }
  frozen_ = static_cast<std::size_t>(std::ranges::count_if(order, frozen));
  if (frozen_ == order.size()) frozen_ = 0;
  if (!order.empty() && std::ranges::all_of(order, &ColumnLayout::hidden)) {
    order.front().hidden = false;
  }
  under_bar_.reset();
  bool stretched = false;
  for (const ColumnLayout& entry : order) {
    stretched = stretched || weight_of(declared_[entry.column]) > 0;
    if (stretched && !entry.hidden) under_bar_ = entry.column;
  }
  repair_sort();
  solve();
}

void TableColumns::repair_sort() {
  auto& [order, sort, then_by, needs_sort] = *layout_;
  if (sort && sort->column >= sizes_.size()) sort.reset();
  if (!sort) return then_by.clear();
  for (Sizes& sizes : sizes_) sizes.seen = false;
  sizes_[sort->column].seen = true;
  std::erase_if(then_by, [&](const TableSort& next) {
    return next.column >= sizes_.size() || std::exchange(sizes_[next.column].seen, true);
  });
}

float TableColumns::limited(std::size_t column, float width) const {
  const TableColumn& own = declared_[column];
  const float least = std::max(least_width, own.min_width);
  return std::round(std::min(greatest_width, std::max(least, width > 0 ? width : own.width)));
}

void TableColumns::solve() {
  bool held = held_.has_value();
  unstretched_ = 0;
  for (const ColumnLayout& column : layout_->columns) {
    Sizes& sizes = sizes_[column.column];
    const float least = limited(column.column, fits(column) ? sizes.content : column.width);
    const bool elastic = weight_of(declared_[column.column]) > 0 && column.width == 0;
    held = held && column.column != held_;
    sizes.stretches = elastic && !held && !column.hidden;
    sizes.shown = elastic && held ? std::max(sizes.shown, least) : least;
    if (!column.hidden) unstretched_ += least;
  }
  share_spare_width();

  float total = 0;
  frozen_width_ = 0;
  for (const ColumnLayout& column : layout_->columns) {
    total += width(column);
    if (is_frozen(column.column)) frozen_width_ = total;
  }
  range_ = total - view_width_ > 0.5F ? total - view_width_ : 0;
  // Or an edge would slide away under the pointer as its column narrows.
  if (held_) range_ = std::max(range_, offset_);
  scroll_to(offset_);
}

// A column whose share is under its least width keeps that, and the others share again.
void TableColumns::share_spare_width() {
  double room = 0;
  double weight = 0;
  for (bool again = true; std::exchange(again, false);) {
    room = std::floor(view_width_ + 0.01F);
    weight = 0;
    for (const ColumnLayout& column : layout_->columns) {
      if (!sizes_[column.column].stretches) room -= width(column);
      if (sizes_[column.column].stretches) weight += weight_of(declared_[column.column]);
    }
    if (weight == 0) return;
    for (std::size_t column = 0; column < sizes_.size(); ++column) {
      Sizes& sizes = sizes_[column];
      if (!sizes.stretches || room * weight_of(declared_[column]) / weight >= sizes.shown) continue;
      sizes.stretches = false;
      again = true;
    }
  }
  // The edges are rounded, not the widths, so that these add up.
  double before = 0;
  for (const ColumnLayout& column : layout_->columns) {
    if (!sizes_[column.column].stretches) continue;
    const double edge = before + room * weight_of(declared_[column.column]) / weight;
    sizes_[column.column].shown = static_cast<float>(std::round(edge) - std::round(before));
    before = edge;
  }
}

void TableColumns::hold_left_of(std::optional<std::size_t> column) {
  if (std::exchange(held_, column) != column) solve();
}

void TableColumns::fit(ColumnLayout& column, float content) {
  sizes_[column.column].content = std::max(1.0F, std::ceil(content));
  const bool follows = declared_[column.column].fit;
  column.width = follows ? 0 : limited(column.column, sizes_[column.column].content);
  solve();
}

bool TableColumns::widen(std::size_t column, float content) {
  float& widest = sizes_[column].content;
  if (!(std::min(content, greatest_width) > widest)) return false;
  widest = std::ceil(content);
  return true;
}

void TableColumns::forget_fits() {
  for (Sizes& sizes : sizes_) sizes.content = 0;
}

float TableColumns::frozen_range() const {
  const float room = std::floor(std::min(least_scrolled_width, view_width_ / 3));
  return std::clamp(frozen_width_ - (view_width_ - room), 0.0F, frozen_width_);
}

ColumnRun TableColumns::outer() const {
  const std::span<ColumnLayout> all = layout_->columns;
  if (frozen_ == 0) return {all, offset_, view_width_};
  return {all.first(frozen_), std::min(offset_, frozen_range()), view_width_};
}

ColumnRun TableColumns::inner() const {
  if (frozen_ == 0) return {};
  const float moved = outer().offset;
  return {std::span(layout_->columns).subspan(frozen_), offset_ - moved,
          std::max(0.0F, view_width_ - frozen_width_ + moved)};
}

void TableColumns::scroll_to(double offset) {
  offset_ = static_cast<float>(std::clamp<double>(offset, 0, range_));
}

void TableColumns::reveal(const ColumnExtent& extent) {
  float most = extent.left - frozen_width_ + frozen_range();
  if (extent.frozen) most = extent.left < frozen_range() ? extent.left : range_;
  scroll_to(std::min(most, std::max(offset_, extent.right - view_width_)));
}

}  // namespace zui::detail
