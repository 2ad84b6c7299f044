#include "lists/data_rows.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <zui/fonts/unicode.hpp>

#include "tree/hash.hpp"

namespace zui::detail {
namespace {

using Kind = CellValue::Kind;

/// Scratch memory is kept only for tables that are small enough to sort in every frame.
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

  if (changes.items || changes.order) {
    const std::size_t most = std::max(source.count, values_.size());
    if (changes.items) follow_items(source, options.key_column);
    release_scratch(most);
    sort(source);
    release_scratch(most);
  }
  if (changes.items || changes.order || changes.filter) filter(source, !changes.items);
  items_hash_ = hash;
  return changes;
}

// Without a version, only the values themselves can tell that they have changed.
std::uint64_t DataRows::hash_items(const DataSource& source,
                                   const DataTableOptions& options) const {
  std::uint64_t hash = combine(source.count, options.key_column);
  for (std::size_t column = 0; column < source.columns; ++column) {
    hash = combine(hash, BoxKey(source.column(column).name).hash());
    const bool matters = column == options.key_column || !filter_.empty() ||
                         std::ranges::count(sorts_, column, &TableSort::column) != 0;
    if (options.version || !matters) continue;
    for (std::size_t item = 0; item < source.count; ++item) {
      hash = combine(hash, hash_of(source.value(item, column)));
    }
  }
  return combine(hash, options.version.value_or(0));
}

// One value that changes in place is a new name, as when the user types it.
void DataRows::follow_items(const DataSource& source, std::size_t key_column) {
  std::vector<Likeness>& values = scratch_.values;
  values.assign(source.count, {});
  std::size_t changed = 0;
  for (std::size_t item = 0; item < source.count; ++item) {
    std::uint64_t reals = 0;
    std::uint64_t others = 0;
    for (std::size_t column = 0; column < source.columns; ++column) {
      const CellValue value = source.value(item, column);
      std::uint64_t& hash = column == key_column       ? values[item].key
                            : value.kind == Kind::Real ? reals
                                                       : others;
      hash = combine(hash, hash_of(value));
    }
    values[item].rest = reals << 32U | (others & UINT32_MAX);
    if (item >= values_.size() || values_[item].key != values[item].key) ++changed;
  }
  if (values.size() != values_.size() || changed > 1) match_items(values);
  values_.swap(values);
}

// Items that look alike are paired in their order.
std::size_t DataRows::pair_items(std::span<const Likeness> values, std::size_t old_count,
                                 std::uint64_t mask) {
  auto& [slots, next, taken, was, keys, marks] = scratch_.matching;
  slots.assign(std::bit_ceil(old_count + old_count / 2 + 1), {});
  const auto hash = [&](Likeness value) { return combine(value.key, value.rest & mask); };
  const auto slot_of = [&, &table = slots](Likeness value) -> Slot& {
    const std::uint64_t wanted = hash(value);
    std::size_t at = static_cast<std::size_t>(wanted) & (table.size() - 1);
    while (table[at].any != none && hash(values_[table[at].any]) != wanted) {
      at = (at + 1) & (table.size() - 1);
    }
    return table[at];
  };
  for (auto item = static_cast<std::uint32_t>(values_.size()); item-- > 0;) {
    if (!taken[item]) next[item] = std::exchange(slot_of(values_[item]), {item, item}).unmatched;
  }
  std::size_t paired = 0;
  for (std::size_t item = 0; item < values.size(); ++item) {
    if (was[item] != none) continue;
    Slot& slot = slot_of(values[item]);
    if (slot.unmatched == none) continue;
    was[item] = std::exchange(slot.unmatched, next[slot.unmatched]);
    taken[was[item]] = true;
    ++paired;
  }
  return paired;
}

void DataRows::match_items(std::span<const Likeness> values) {
  auto& [slots, next, taken, was, keys, marks] = scratch_.matching;
  next.resize(values_.size());
  taken.assign(values_.size(), false);
  was.assign(values.size(), none);
  std::size_t paired = 0;
  for (const std::uint64_t mask : std::array<std::uint64_t, 3>{UINT64_MAX, UINT32_MAX, 0}) {
    if (paired == std::min(values.size(), values_.size())) break;
    paired += pair_items(values, values_.size() - paired, mask);
  }

  keys.resize(values.size());
  marks.assign(values.size(), false);
  const std::uint32_t was_active = std::exchange(active_, none);
  for (std::uint32_t item = 0; item < values.size(); ++item) {
    keys[item] = was[item] != none ? keys_[was[item]] : ++last_key_;
    if (was[item] == none) continue;
    marks[item] = marks_[was[item]];
    if (was[item] == was_active) active_ = item;
  }
  keys_.swap(keys);
  marks_.swap(marks);
}

void DataRows::sort(const DataSource& source) {
  SortKeys& keys = scratch_.sort_keys;
  keys.clear();
  for (std::size_t item = 0; item < source.count; ++item) {
    for (const TableSort& by : sorts_) {
      append_key(source.value(item, by.column), by.descending, folded_, keys.bytes());
    }
    keys.end_key();
  }
  keys.sort(order_);
}

// An assignment would leave a string its memory.
void DataRows::release_scratch(std::size_t items) {
  if (items <= max_items_live) return;
  Scratch empty;
  std::swap(scratch_, empty);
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

// What a filter hides stays hidden as more is typed, and a new order hides nothing.
void DataRows::filter(const DataSource& source, bool same_items) {
  fold_for_search(filter_, folded_);
  const bool narrows = same_items && folded_.starts_with(words_);
  const bool same = narrows && folded_ == words_;
  words_ = folded_;
  rows_.resize(source.count);
  for (std::size_t item = 0; item < source.count && !same; ++item) {
    if (narrows && rows_[item] == none) continue;
    rows_[item] = words_.empty() || matches(source, item) ? 0 : none;
  }
  shown_.clear();
  for (const std::uint32_t item : order_) {
    if (rows_[item] == none) continue;
    rows_[item] = static_cast<std::uint32_t>(shown_.size());
    shown_.push_back(item);
  }
  list_selected(shown_);
}

std::optional<RowIndex> DataRows::row_of_item(std::size_t item) const {
  if (item >= rows_.size() || rows_[item] == none) return std::nullopt;
  return rows_[item];
}

std::optional<RowIndex> DataRows::row_of_key(RowKey key) const {
  const auto found = std::ranges::find(keys_, static_cast<std::uint64_t>(key));
  return row_of_item(static_cast<std::size_t>(found - keys_.begin()));
}

void DataRows::list_selected(std::span<const std::size_t> items) {
  selected_.clear();
  selection_hash_ = 0;
  for (const std::size_t item : items) {
    if (!marks_[item]) continue;
    selected_.push_back(item);
    selection_hash_ += combine(1, keys_[item]);
  }
}

void DataRows::apply(const ListResponse& asked) {
  if (asked.action == SelectAction::None) return;
  const bool selects = asked.action != SelectAction::Toggle || !marks_[item_at(asked.to)];
  const bool replaces = asked.action == SelectAction::Replace || asked.action == SelectAction::All;
  if (replaces) marks_.assign(marks_.size(), false);
  const auto [first, last] = std::minmax(asked.from, asked.to);
  for (RowIndex row = first; row <= last; ++row) marks_[item_at(row)] = selects;
  if (asked.action != SelectAction::All) active_ = static_cast<std::uint32_t>(item_at(asked.to));
  // An arrow key must not visit every row.
  list_selected(replaces ? shown().subspan(static_cast<std::size_t>(first),
                                           static_cast<std::size_t>(last - first + 1))
                         : shown());
}

void DataRows::select(std::optional<std::size_t> item) {
  marks_.assign(marks_.size(), false);
  active_ = item && *item < marks_.size() ? static_cast<std::uint32_t>(*item) : none;
  if (active_ != none) marks_[active_] = true;
  list_selected(shown_);
}

std::optional<std::size_t> DataRows::active() const {
  if (selected_.empty()) return std::nullopt;
  return row_of_item(active_) && marks_[active_] ? active_ : selected_.front();
}

bool DataRows::take_selection_change() {
  return std::exchange(reported_hash_, selection_hash_) != selection_hash_;
}

}  // namespace zui::detail
