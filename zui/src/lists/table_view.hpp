#pragma once

#include <span>
#include <string_view>

#include <zui/ui/widgets/table.hpp>

#include "lists/list_controller.hpp"
#include "lists/table_columns.hpp"
#include "lists/table_header.hpp"

namespace zui::detail {

class TreePass;

/// What a table shows in one pass.
struct TableInput {
  const Rows& rows;
  std::span<const TableColumn> columns;
  TableLayout& layout;
  const ListOptions& options;
  const TableContent& content;
  /// For a table whose rows are a tree's.
  TreePass* tree = nullptr;
};

/// The state of a table's box.
class TableView {
 public:
  /// Declares a table's box, and runs `body` in it, which calls run().
  static void declare(Ui& ui, std::string_view name, const ListOptions& options,
                      FunctionRef<void(TableView&)> body, CallSite site);
  TableResponse run(Ui& ui, const TableInput& input);
  ListController& controller() { return controller_; }

 private:
  void scroll_sideways(Ui& ui);
  void fit_columns(Ui& ui, const TableInput& input);
  float measure_column(Ui& ui, const TableInput& input, std::size_t column);
  void declare_row(Ui& ui, const TableInput& input, RowIndex index);
  /// With `whole`, also the cells that are out of view.
  void declare_cells(Ui& ui, const TableInput& input, RowIndex index, bool whole);
  void declare_run(Ui& ui, const TableInput& input, RowIndex index, const ColumnRun& run,
                   bool whole);
  void declare_cell(Ui& ui, const TableInput& input, RowIndex index, const ColumnLayout& column);
  void declare_frozen_edge(Ui& ui);
  void declare_bar(Ui& ui);

  // table_copy.cpp
  bool takes_copy_key(Ui& ui);
  /// Returns false if the selection is too large.
  bool copy(Ui& ui, const TableInput& input);
  void show_refusal(Ui& ui, bool refused);

  ListController controller_;
  TableColumns columns_;
  TableHeader header_;
  Rect view_;
  /// A hash of what the fitted widths were measured with.
  std::uint64_t fitted_for_ = 0;
  Seconds refusal_ends_{};
};

}  // namespace zui::detail
