// The part of TableView that copies the selected rows for a spreadsheet.

#include <string>
#include <vector>

#include "input/shortcuts.hpp"
#include "lists/cell_reader.hpp"
#include "lists/table_view.hpp"
#include "widgets/spreadsheet.hpp"

namespace zui::detail {
namespace {

constexpr Seconds refusal_time{4};

/// Nothing if there are too many to copy, or to look through.
std::optional<std::vector<RowIndex>> selected_rows(const TableInput& input) {
  if (input.rows.count() > max_rows_scanned) return std::nullopt;
  std::vector<RowIndex> selected;
  for (RowIndex index = 0; index < input.rows.count(); ++index) {
    if (!input.content.item(index).selected) continue;
    if (selected.size() == SpreadsheetText::max_rows) return std::nullopt;
    selected.push_back(index);
  }
  return selected;
}

}  // namespace

// The key may be for a header or a widget in a cell, which has not taken it. A command with that
// shortcut comes first, in any scope, which a command of the table's own would not allow.
bool TableView::takes_copy_key(Ui& ui) {
  Core& self = core(ui);
  Router& router = self.router;
  PassInput& input = router.pass_input;
  if (!router.key_is("ctrl+c") && !router.key_is("ctrl+insert")) return false;
  const Node* table = self.current_as_shown();
  const Node* target = self.shown.find(input.key_target);
  const Node* trap = self.shown.focus_trap();
  if (table == nullptr || !table->contains(target) || table->contains(trap)) return false;
  const auto& chain = router.hover_chain();
  const Node* hovered = chain.empty() ? nullptr : self.shown.find(chain.front());
  if (match_shortcut(self.shown, *input.key, target, hovered, false) != nullptr) return false;
  input.key.reset();
  return !input.key_repeats;
}

bool TableView::copy(Ui& ui, const TableInput& input) {
  refusal_ends_ = {};
  const auto selected = selected_rows(input);
  if (!selected) return false;
  if (selected->empty()) return true;

  SpreadsheetText sheet;
  std::string text;
  OffScreen scratch(ui);
  for (const RowIndex index : *selected) {
    const Node& row = scratch.declare(index, [&] {
      for (const ColumnLayout& column : input.layout.columns) {
        if (!column.hidden) declare_cell(ui, input, index, column);
      }
    });
    for_each_child(row, [&](const Node& cell) {
      read_cell(core(ui).tree, cell, text);
      sheet.add_text(text);
    });
    sheet.end_row();
    if (sheet.too_large()) return false;
  }
  ui.set_clipboard(sheet.text());
  return true;
}

void TableView::show_refusal(Ui& ui, bool refused) {
  if (refused) refusal_ends_ = ui.now() + refusal_time;
  if (refusal_ends_ == Seconds{} || ui.now() >= refusal_ends_) return;
  ui.wake_at(refusal_ends_);
  constexpr std::string_view message = "Too large to copy";
  list_notice(ui, {.role = Role::Alert, .name = message}, Icon::Warning, message,
              ui.theme().warning);
}

}  // namespace zui::detail
