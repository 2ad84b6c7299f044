#pragma once

#include <optional>
#include <span>
#include <string_view>

#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tree.hpp>

namespace zui {

/// Options for tree_table().
struct TreeTableOptions {
  BoxKey key{};          ///< Identity among siblings. Default: from the call site.
  Size width = grow();   ///< Default: fills the available width.
  Size height = grow();  ///< Default: fills the available height.
  /// Expands this node's ancestors, scrolls to it and puts the cursor on it. Set it for one pass.
  std::optional<TreeKey> reveal{};
  float indent = 16;     ///< Indentation for each level, in logical pixels.
  bool striped = false;  ///< Shades every second row.
  /// Typing selects the next row whose text starts with the typed letters.
  bool type_to_find = true;
  bool multi_sort = false;  ///< Shift+click on a header adds a column to TableLayout::then_by.
  bool copy = false;        ///< Copies the selected rows, as Ctrl+C does. Set it for one pass.
  /// Runs in each row's box after its cells, for context_menu() and drag_source().
  OwnedFunction<void(const TreeRow&)> row_end{};
};

/// The cell that is being declared. Go by its `node`, since `row` changes as nodes are expanded.
struct TreeCell : TableCell {
  TreeKey node = TreeKey::Root;  ///< The row's node.
};

/// What the user did in a tree table in this pass.
struct TreeTableResponse : TreeResponse {
  EditPhases layout{};        ///< The phases of an edit of the TableLayout.
  bool sort_changed = false;  ///< The layout's order has changed: sort each node's children.
  bool copy_refused = false;  ///< The selection was too large to copy. The table says so too.
};

/// A table() whose rows are a tree(). In the first of `columns`, each row's indentation, arrow and
/// icon come before what `cell` declares.
///
///     const TableColumn columns[]{{.name = "Name", .stretch = 1}};
///     tree_table(ui, "Folders", model, expanded, columns, table_layout, {},
///                [&](const TreeCell& cell) { cell_text(ui, cell, model.item(cell.node).text); });
TreeTableResponse tree_table(Ui& ui, std::string_view name, const TreeModel& model,
                             ExpandedNodes& expanded, std::span<const TableColumn> columns,
                             TableLayout& layout, const TreeTableOptions& options,
                             FunctionRef<void(const TreeCell&)> cell,
                             CallSite site = CallSite::current());

}  // namespace zui
