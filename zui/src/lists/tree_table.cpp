#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/tree_table.hpp>

#include "lists/table_view.hpp"
#include "lists/tree_pass.hpp"

namespace zui {

TreeTableResponse tree_table(Ui& ui, std::string_view name, const TreeModel& model,
                             ExpandedNodes& expanded, std::span<const TableColumn> columns,
                             TableLayout& layout, const TreeTableOptions& options,
                             FunctionRef<void(const TreeCell&)> cell, CallSite site) {
  ListOptions list{.key = options.key,
                   .width = options.width,
                   .height = options.height,
                   .striped = options.striped,
                   .type_to_find = options.type_to_find,
                   .multi_sort = options.multi_sort,
                   .copy = options.copy};
  TreeTableResponse response;
  const auto body = [&](detail::TableView& view) {
    detail::TreePass pass(ui, model, expanded, view.controller(), options.indent, options.reveal);
    list.reveal = pass.row_to_reveal();
    const auto item = [&](RowIndex row) { return model.item(pass.node_at(row)); };
    const auto declare_cell = [&](const TableCell& at) {
      if (at.column == 0) {
        const ListItem shown = item(at.row);
        row(ui, {.height = grow()},
            [&] { pass.declare_arrow(at.row, shown.selected, 0, ui.theme().icon_size); });
        if (shown.icon != Icon::None) icon(ui, shown.icon, detail::icon_color(ui.theme(), shown));
      }
      cell({at, pass.node_at(at.row)});
    };
    const auto row_end = [&](RowIndex row, const Response& input) {
      options.row_end({pass.node_at(row), input});
    };
    const TableResponse asked =
        view.run(ui, {pass.rows(), columns, layout, list, {item, declare_cell, row_end}, &pass});
    response = {pass.response(), asked.layout, asked.sort_changed, asked.copy_refused};
  };
  detail::TableView::declare(ui, name, list, body, site);
  return response;
}

}  // namespace zui
