#include <algorithm>

#include <zui/ui/widgets/key_selection.hpp>

namespace zui {

bool KeySelection::apply(const ListResponse& asked, FunctionRef<RowKey(RowIndex)> key_of) {
  if (asked.action == SelectAction::None) return false;
  const bool selected = asked.action != SelectAction::Toggle || !contains(key_of(asked.to));
  if (asked.action == SelectAction::Replace || asked.action == SelectAction::All) clear();
  const auto [first, last] = std::minmax(asked.from, asked.to);
  for (RowIndex row = first; row <= last; ++row) set(key_of(row), selected);
  return true;
}

void KeySelection::clear() { keys_.clear(); }

bool KeySelection::contains(RowKey key) const { return keys_.contains(key); }

void KeySelection::set(RowKey key, bool selected) {
  if (selected) {
    keys_.insert(key);
  } else {
    keys_.erase(key);
  }
}

}  // namespace zui
