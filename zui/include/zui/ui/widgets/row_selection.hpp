#pragma once

#include <span>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// A half-open range of rows.
struct RowRange {
  RowIndex first = 0;  ///< The first row.
  RowIndex end = 0;    ///< One past the last row.

  friend bool operator==(const RowRange&, const RowRange&) = default;
};

/// The selected rows of a list box, a grid or a table. It stores ranges of indices, so a range of
/// any length is cheap. Tell it when rows are inserted or removed. If they are sorted, use
/// KeySelection.
class RowSelection {
 public:
  /// Applies a list's response. Returns false if its action was SelectAction::None.
  bool apply(const ListResponse& asked);
  void set(RowRange rows, bool selected);  ///< Selects or deselects the rows.
  void clear();
  void rows_inserted(RowRange rows);  ///< Shifts later rows. The new ones are not selected.
  void rows_removed(RowRange rows);   ///< Forgets the rows, and shifts later ones back.

  bool contains(RowIndex row) const;
  RowIndex count() const;  ///< The number of selected rows.
  /// The selected ranges, in order. None is empty, and no two touch.
  std::span<const RowRange> ranges() const;

  friend bool operator==(const RowSelection&, const RowSelection&) = default;

 private:
  std::vector<RowRange> ranges_;
};

}  // namespace zui
