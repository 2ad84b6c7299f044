#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/lists.hpp>

#include "frame/describe.hpp"
#include "lists/list_controller.hpp"
#include "lists/row_scroller.hpp"

namespace zui {

void detail::scroll_by_keys(Ui& ui, RowScroller& scroller, RowIndex count) {
  const double line = ui.theme().row_height;
  const double page = std::max(line, scroller.view().height - line);
  if (take_key(ui, "up")) scroller.scroll_by(-line);
  if (take_key(ui, "down")) scroller.scroll_by(line);
  if (take_key(ui, "pageup")) scroller.scroll_by(-page);
  if (take_key(ui, "pagedown")) scroller.scroll_by(page);
  if (take_key(ui, "home")) scroller.scroll_to_start();
  if (take_key(ui, "end")) scroller.scroll_to_end(count);
}

Rows::Rows(RowIndex count, OwnedFunction<RowKey(RowIndex)> key_of,
           OwnedFunction<std::optional<RowIndex>(RowKey)> row_of)
    : count_(count > 0 ? count : 0), keys_({std::move(key_of), std::move(row_of)}) {}

std::optional<RowIndex> Rows::find(RowKey wanted, RowIndex was) const {
  const auto holds = [&](RowIndex row) { return row >= 0 && row < count_; };
  if (holds(was) && key(was) == wanted) return was;
  const auto row = keys_ ? keys_->row_of(wanted) : std::nullopt;
  return row && holds(*row) ? row : std::nullopt;
}

void virtual_list(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                  FunctionRef<void(RowIndex)> body, CallSite site) {
  const auto content = [&] {
    detail::describe(ui, {.role = Role::List, .name = name});
    auto& scroller = state<detail::RowScroller>(ui);
    scroller.begin(ui, rows, options);
    if (pending_key(ui)) scroll_by_keys(ui, scroller, rows.count());
    scroller.show(ui, rows, [&](RowIndex row) {
      detail::describe(ui, {.role = Role::ListItem});
      if (ui.assisted()) semantic_details(ui, {.position = row + 1, .siblings = rows.count()});
      if (options.striped) set_look(ui, {.background = detail::stripe_color(ui.theme(), row)});
      body(row);
    });
  };
  box(ui, {.key = options.key, .width = options.width, .height = options.height}, content, site);
}

ListResponse list_box(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                      FunctionRef<ListItem(RowIndex)> item, CallSite site) {
  const auto content = [&] {
    detail::describe(ui, {.role = Role::List, .name = name});
    auto& controller = state<detail::ListController>(ui);
    controller.begin(ui, rows, options, item);
    controller.scroller().show(ui, rows, [&](RowIndex index) {
      const ListItem shown = item(index);
      controller.interact_row(ui, rows, index, shown);
      detail::describe(ui,
                       {.role = Role::ListItem, .name = shown.text, .selected = shown.selected});
      row(ui, {.width = grow(), .padding = {ui.theme().panel_padding, 0}},
          [&] { detail::item_content(ui, shown); });
    });
    controller.end(ui);
    return controller.response();
  };
  return box(ui, {.key = options.key, .width = options.width, .height = options.height}, content,
             site);
}

}  // namespace zui
