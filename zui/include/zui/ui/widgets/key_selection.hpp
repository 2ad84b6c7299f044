#pragma once

#include <unordered_set>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// The selected rows of a list box, a grid or a table, by key. It stays on the same items when they
/// are sorted, filtered, added or removed. It stores each key; for ranges, see RowSelection.
///
///     KeySelection picked;  // Keep this between frames.
///     const auto key_of = [&](RowIndex at) { return RowKey{BoxKey(names[at]).hash()}; };
///     const auto item = [&](RowIndex at) {
///       return ListItem{.text = names[at], .selected = picked.contains(key_of(at))};
///     };
///     picked.apply(list_box(ui, "Files", std::ssize(names), {}, item), key_of);
class KeySelection {
 public:
  /// Applies a list's response, before its rows change. Returns false if its action was None.
  bool apply(const ListResponse& asked, FunctionRef<RowKey(RowIndex)> key_of);
  void set(RowKey key, bool selected);  ///< Selects or deselects one row.
  void clear();

  bool contains(RowKey key) const;
  RowIndex count() const { return std::ssize(keys_); }  ///< The number of selected keys.
  /// The selected keys, in no order. That of a deleted item stays until you deselect it.
  const std::unordered_set<RowKey>& keys() const { return keys_; }

  friend bool operator==(const KeySelection&, const KeySelection&) = default;

 private:
  std::unordered_set<RowKey> keys_;
};

}  // namespace zui
