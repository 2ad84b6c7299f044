#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/ui/widgets/table.hpp>

namespace zui::detail {

/// A table's declared columns with their layout.
struct TableColumns {
  std::span<const TableColumn> declared;
  TableLayout& layout;

  /// Makes the layout hold each column once and show at least one. `seen` is scratch memory.
  void repair(std::vector<bool>& seen) const;
  /// `width` within the column's limits; anything but a positive number gives the declared one.
  float limited(std::size_t column, float width) const;
  /// Zero when it is hidden.
  float width(const ColumnLayout& column) const;
  float total_width() const;
};

/// The row of column headers, through which the user edits the layout.
class TableHeader {
 public:
  /// A column's edges, from the left of the first.
  struct Extent {
    float left = 0;
    float right = 0;
  };

  struct Outcome {
    EditPhases edit{};
    /// What a key has moved or resized.
    std::optional<Extent> reveal{};
  };

  /// Declares the header in the current box, which is the table, scrolled sideways by `offset`.
  Outcome show(Ui& ui, const TableColumns& columns, float offset);
  /// Whether the pointer holds the edge of a column.
  bool resizing() const { return resize_.has_value(); }
  /// Whether a header of the current box, which is the table, is being dragged.
  static bool moving(Ui& ui);

 private:
  class Pass;

  struct Resize {
    float stored_before = 0;
    float shown_before = 0;
  };

  std::optional<Resize> resize_;
  /// The column whose header takes the focus from one that was hidden.
  std::optional<std::size_t> next_focus_;
  std::string grip_name_;
};

}  // namespace zui::detail
