#include "lists/data_rows.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include <zui/fonts/unicode.hpp>

#include "tree/hash.hpp"

namespace zui::detail {
namespace {

using Kind = CellValue::Kind;

/// The sort's scratch memory is kept only for tables that are small enough to sort in every frame.
constexpr std::size_t max_items_live = 100'000;

std::uint64_t hash_of(const CellValue& value) {
  // Not std::hash, which has only 32 bits on the web.
  if (value.kind == Kind::Text) return combine(0, BoxKey(value.text).hash());
  const std::uint64_t bits =
      value.kind == Kind::Real ? std::bit_cast<std::uint64_t>(value.real) : value.magnitude;
  return combine(static_cast<std::uint64_t>(value.kind) + (value.negative ? 16 : 8), bits);
}

void append_integer_key(const CellValue& value, std::string& key) {
  // The low bits that a double may not hold.
  const std::uint64_t rest = value.magnitude >> 53U != 0 ? value.magnitude & 0x7FFU : 0;
  const auto high = static_cast<double>(value.magnitude - rest);
  const double nearest = high + static_cast<double>(rest);
  const int lost = static_cast<int>(rest) - static_cast<int>(nearest - high);
  append_number_key(value.negative ? -nearest : nearest, value.negative ? -lost : lost, key);
}

// Numbers come before text, and empty cells are last in both directions.
void append_key(const CellValue& value, bool descending, std::string& folded, std::string& key) {
  if (value.kind == Kind::Empty) {
    key += '\3';
    return;
  }
  key += (value.kind == Kind::Text) != descending ? '\2' : '\1';
  const std::size_t start = key.size();
  if (value.kind == Kind::Text) {
    fold_for_search(value.text, folded);
    append_natural_key(folded, key);
  } else if (value.kind == Kind::Real) {
    append_number_key(value.real, 0, key);
  } else {
    append_integer_key(value, key);
  }
  if (descending) reverse_key(key, start);
}

}  // namespace

DataRows::Changes DataRows::update(const DataSource& source, const TableLayout& layout,
                                   const DataTableOptions& options) {
  wanted_sorts_.clear();
  if (layout.sort && layout.sort->column < source.columns) {
    wanted_sorts_.push_back(*layout.sort);
    for (const TableSort& next : layout.then_by) {
      if (next.column < source.columns) wanted_sorts_.push_back(next);
    }
  }
  Changes changes{.order = wanted_sorts_ != sorts_, .filter = filter_ != options.filter};
  sorts_ = wanted_sorts_;
  if (changes.filter) filter_ = options.filter;
  const std::uint64_t hash = hash_items(source, options);
  // It is unset meanwhile, in case a column's function throws.
  changes.items = std::exchange(items_hash_, std::nullopt) != hash;

  if (changes.items) read_keys(source, options.key_column);
  if (changes.items || changes.order) sort(source);
  if (changes.items || changes.order || changes.filter) filter(source);
  items_hash_ = hash;
  return changes;
}

// Without a revision, only the values themselves can tell that they have changed.
std::uint64_t DataRows::hash_items(const DataSource& source,
                                   const DataTableOptions& options) const {
  std::uint64_t hash = combine(source.count, options.key_column);
  for (std::size_t column = 0; column < source.columns; ++column) {
    hash = combine(hash, BoxKey(source.column(column).name).hash());
    const bool matters = column == options.key_column || !filter_.empty() ||
                         std::ranges::count(sorts_, column, &TableSort::column) != 0;
    if (options.revision || !matters) continue;
    for (std::size_t item = 0; item < source.count; ++item) {
      hash = combine(hash, hash_of(source.value(item, column)));
    }
  }
  return combine(hash, options.revision.value_or(0));
}

std::size_t DataRows::slot_of(std::uint64_t key) const {
  const std::size_t mask = by_key_.size() - 1;
  std::size_t slot = static_cast<std::size_t>(key) & mask;
  while (by_key_[slot] != none && keys_[by_key_[slot]] != key) slot = (slot + 1) & mask;
  return slot;
}

// An item is known by its value and by how many before it have the same.
void DataRows::read_keys(const DataSource& source, std::size_t key_column) {
  marked_keys_.clear();
  for (std::size_t item = 0; item < marks_.size(); ++item) {
    if (marks_[item]) marked_keys_.push_back(keys_[item]);
  }
  const auto active_key = active_ != none ? std::optional(keys_[active_]) : std::nullopt;
  active_ = none;
  keys_.resize(source.count);
  marks_.assign(source.count, false);
  for (std::size_t item = 0; item < source.count; ++item) {
    keys_[item] = key_column < source.columns ? hash_of(source.value(item, key_column)) : 0;
  }

  by_key_.assign(std::bit_ceil(source.count + source.count / 2 + 1), none);
  std::vector<std::uint32_t>& repeats = rows_;
  repeats.assign(source.count, 0);
  for (std::uint32_t item = 0; item < source.count; ++item) {
    std::size_t slot = slot_of(keys_[item]);
    for (const std::uint32_t first = by_key_[slot]; by_key_[slot] != none;) {
      keys_[item] = combine(keys_[first], ++repeats[first]);
      slot = slot_of(keys_[item]);
    }
    by_key_[slot] = item;
  }
  for (const std::uint64_t key : marked_keys_) {
    if (const std::uint32_t item = by_key_[slot_of(key)]; item != none) marks_[item] = true;
  }
  if (active_key) active_ = by_key_[slot_of(*active_key)];
}

void DataRows::sort(const DataSource& source) {
  sort_keys_.clear();
  for (std::size_t item = 0; item < source.count; ++item) {
    for (const TableSort& by : sorts_) {
      append_key(source.value(item, by.column), by.descending, folded_, sort_keys_.bytes());
    }
    sort_keys_.end_key();
  }
  sort_keys_.sort(order_);
  if (source.count <= max_items_live) return;
  SortKeys released;
  std::swap(sort_keys_, released);
}

bool DataRows::matches(const DataSource& source, std::size_t item) {
  row_text_.clear();
  for (std::size_t column = 0; column < source.columns; ++column) {
    const CellValue value = source.value(item, column);
    if (value.kind != Kind::Text) continue;
    fold_for_search(value.text, folded_);
    row_text_.append(folded_) += ' ';
  }
  for (std::string_view rest = words_; !rest.empty();) {
    const std::string_view word = rest.substr(0, rest.find(' '));
    if (row_text_.find(word) == std::string::npos) return false;
    rest.remove_prefix(std::min(rest.size(), word.size() + 1));
  }
  return true;
}

void DataRows::filter(const DataSource& source) {
  fold_for_search(filter_, words_);
  rows_.resize(source.count);
  for (std::size_t item = 0; item < source.count; ++item) {
    rows_[item] = words_.empty() || matches(source, item) ? 0 : none;
  }
  shown_.clear();
  for (const std::uint32_t item : order_) {
    if (rows_[item] == none) continue;
    rows_[item] = static_cast<std::uint32_t>(shown_.size());
    shown_.push_back(item);
  }
  list_selected();
}

std::optional<RowIndex> DataRows::row_of_item(std::size_t item) const {
  if (item >= rows_.size() || rows_[item] == none) return std::nullopt;
  return rows_[item];
}

std::optional<RowIndex> DataRows::row_of_key(RowKey key) const {
  return row_of_item(by_key_[slot_of(static_cast<std::uint64_t>(key))]);
}

void DataRows::list_selected() {
  selected_.clear();
  selection_hash_ = 0;
  for (const std::size_t item : shown_) {
    if (!marks_[item]) continue;
    selected_.push_back(item);
    selection_hash_ += combine(1, keys_[item]);
  }
}

void DataRows::apply(const ListResponse& asked) {
  if (asked.action == SelectAction::None) return;
  const bool selects = asked.action != SelectAction::Toggle || !marks_[item_at(asked.to)];
  if (asked.action == SelectAction::Replace || asked.action == SelectAction::All) {
    marks_.assign(marks_.size(), false);
  }
  const auto [first, last] = std::minmax(asked.from, asked.to);
  for (RowIndex row = first; row <= last; ++row) marks_[item_at(row)] = selects;
  if (asked.action != SelectAction::All) active_ = static_cast<std::uint32_t>(item_at(asked.to));
  list_selected();
}

void DataRows::select(std::optional<std::size_t> item) {
  marks_.assign(marks_.size(), false);
  active_ = item && *item < marks_.size() ? static_cast<std::uint32_t>(*item) : none;
  if (active_ != none) marks_[active_] = true;
  list_selected();
}

std::optional<std::size_t> DataRows::active() const {
  if (selected_.empty()) return std::nullopt;
  return row_of_item(active_) && marks_[active_] ? active_ : selected_.front();
}

bool DataRows::take_selection_change() {
  return std::exchange(reported_hash_, selection_hash_) != selection_hash_;
}

}  // namespace zui::detail
