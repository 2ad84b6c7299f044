#pragma once

#include <optional>
#include <string>

#include "lists/table_columns.hpp"

namespace zui::detail {

/// The width of a column's name, with room for the marks of a sort.
float header_width(Ui& ui, const TableColumn& column, bool multi_sort);

/// The row of column headers, through which the user edits the layout.
class TableHeader {
 public:
  struct Options {
    bool multi_sort;
    /// Measures what a column needs.
    FunctionRef<float(std::size_t)> content_width;
  };

  struct Outcome {
    EditPhases edit{};
    bool sorted = false;
    /// What a key has moved or resized.
    std::optional<ColumnExtent> reveal{};
  };

  /// Declares the header in the current box, which is the table.
  Outcome show(Ui& ui, TableColumns& columns, const Options& options);
  /// Whether the pointer holds the edge of a column.
  bool resizing() const { return resize_.has_value(); }
  /// Whether a header of the current box, which is the table, is being dragged.
  static bool moving(Ui& ui);

 private:
  class Pass;

  struct Resize {
    float stored_before = 0;
    float shown_before = 0;
    /// It is the second press of a double-click, which a shaking hand must not undo.
    bool fits = false;
  };

  std::optional<Resize> resize_;
  /// The column whose header takes the focus from one that was hidden.
  std::optional<std::size_t> next_focus_;
  std::string grip_name_;
};

}  // namespace zui::detail
