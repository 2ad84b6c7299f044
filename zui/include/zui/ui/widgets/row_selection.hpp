#pragma once

#include <span>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// The rows from `first` up to, but without, `end`.
struct RowRange {
  RowIndex first = 0;
  RowIndex end = 0;

  friend bool operator==(const RowRange&, const RowRange&) = default;
};

/// A selection for a list box, a grid or a table, kept as ranges: selecting ten million rows costs
/// what selecting one does. It knows rows by index, so tell it when they come and go.
class RowSelection {
 public:
  /// Does what the user asked. Returns whether that was anything.
  bool apply(const ListResponse& asked);
  void set(RowRange rows, bool selected);
  void clear() { ranges_.clear(); }
  /// Makes room for new rows, which are not selected.
  void rows_inserted(RowRange rows);
  void rows_removed(RowRange rows);

  bool contains(RowIndex row) const;
  RowIndex count() const;
  /// In order. None is empty, and no two touch.
  std::span<const RowRange> ranges() const { return ranges_; }

  friend bool operator==(const RowSelection&, const RowSelection&) = default;

 private:
  std::vector<RowRange> ranges_;
};

}  // namespace zui
