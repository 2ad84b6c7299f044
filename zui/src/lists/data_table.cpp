#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <utility>

#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/data_table.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "lists/data_rows.hpp"
#include "lists/table_view.hpp"

namespace zui {
namespace detail {
namespace {

constexpr float least_text_width = 80;

using Digits = std::array<char, 48>;

std::string_view real_text(double value, int decimals, Digits& digits) {
  const auto write = [&](double number, std::chars_format format, int precision) {
    return std::string_view(
        digits.data(), std::to_chars(digits.data(), &digits.back(), number, format, precision).ptr);
  };
  if (std::isinf(value)) return value < 0 ? "-∞" : "∞";
  if (std::abs(value) >= 1e15) return write(value, std::chars_format::general, 15);
  const std::string_view fixed =
      write(value == 0 ? 0.0 : value, std::chars_format::fixed, std::clamp(decimals, 0, 17));
  // Only zero shows as zero.
  if (value == 0 || fixed.find_first_of("123456789") != std::string_view::npos) return fixed;
  return write(value, std::chars_format::general, 2);
}

/// The result lies in `value` or in `digits`.
std::string_view text_of(const CellValue& value, const ColumnOptions& options, Digits& digits) {
  if (value.kind == CellValue::Kind::Real) return real_text(value.real, options.decimals, digits);
  if (value.kind != CellValue::Kind::Integer) return value.text;
  digits[0] = '-';
  char* const first = digits.data() + (value.negative ? 1 : 0);
  return {digits.data(), std::to_chars(first, &digits.back(), value.magnitude).ptr};
}

TableColumn table_column(const DataColumnBase& column, bool first) {
  const ColumnOptions& options = column.options;
  const bool automatic = !(options.width > 0);
  const Align align = column.numeric ? Align::End : Align::Start;
  return {.name = column.name,
          .width = automatic ? least_text_width * (first ? 1.5F : 1) : options.width,
          .align = options.align != Align::Auto ? options.align : align,
          .sortable = options.sortable,
          .hideable = !first,
          .stretch = automatic && !column.numeric ? 1.0F : 0.0F,
          .fit = automatic && column.numeric,
          .frozen = options.frozen};
}

}  // namespace

/// The inside of a DataTable.
class DataView {
 public:
  static DataView& of(DataTable& table) {
    if (!table.view_) table.view_ = std::make_unique<DataView>();
    return *table.view_;
  }

  DataTableResponse run(Ui& ui, TableView& view, DataSource source, TableLayout& layout,
                        const DataTableOptions& options) {
    columns.resize(source.columns);
    for (std::size_t at = 0; at < source.columns; ++at) {
      columns[at] = table_column(source.column(at), at == 0);
    }
    if (!layout.sort) layout.sort = options.sort;
    ListOptions list{.row_height = options.row_height,
                     .single = options.single,
                     .striped = options.striped,
                     .multi_sort = true,
                     .copy = std::exchange(copy_asked, false)};
    update(view.controller().scroller(), source, layout, options);
    if (const auto wanted = std::exchange(to_select, std::nullopt)) {
      rows.select(*wanted);
      if (*wanted) list.reveal = rows.row_of_item(**wanted);
    }

    const Rows keyed(
        rows.count(), [&](RowIndex row) { return rows.key_at(row); },
        [&](RowKey key) { return rows.row_of_key(key); });
    const TableContent content{
        [&](RowIndex row) { return list_item(source, rows.item_at(row)); },
        [&](const TableCell& cell) { declare_cell(ui, source, cell); },
        [&](RowIndex row, const Response& input) { end_row(ui, options, row, input); }};
    const TableResponse asked = view.run(ui, {keyed, columns, layout, list, content});
    rows.apply(asked);
    if (rows.count() == 0 && source.count > 0) declare_no_matches(ui);

    DataTableResponse response{
        .layout = asked.layout, .copy_refused = asked.copy_refused, .id = asked.id};
    if (const std::size_t left = source.count_now();
        left != source.count && left <= DataRows::max_items) {
      // The program is about to use the indices.
      source.count = left;
      update(view.controller().scroller(), source, layout, options);
    } else if (asked.activated) {
      response.activated = rows.item_at(*asked.activated);
    }
    response.selection_changed = rows.take_selection_change();
    // What the program showed of the selection before the table, and the rows themselves, are old.
    if (response.selection_changed) ui.request_pass();
    return response;
  }

  DataRows rows;
  std::vector<TableColumn> columns;
  std::optional<std::optional<std::size_t>> to_select;
  bool copy_asked = false;

 private:
  // Rows that come or go leave the others in place. Rows that only change places, as with live
  // values, must not drag the view along.
  void update(RowScroller& scroller, const DataSource& source, const TableLayout& layout,
              const DataTableOptions& options) {
    const RowIndex count_before = rows.count();
    const DataRows::Changes changes = rows.update(source, layout, options);
    if (changes.filter) scroller.scroll_to_start();
    const bool reordered =
        changes.items && (rows.count() == count_before || scroller.top_row() == 0);
    if (changes.filter || changes.order || reordered) scroller.keep_position();
  }

  ListItem list_item(const DataSource& source, std::size_t item) const {
    ListItem shown{.selected = rows.is_selected(item)};
    shown.active = shown.selected && rows.active() == item;
    if (source.columns == 0) return shown;
    Digits digits;
    shown.text = text_of(source.value(item, 0), source.column(0).options, digits);
    return shown;
  }

  void declare_cell(Ui& ui, const DataSource& source, const TableCell& cell) {
    const ColumnOptions& options = source.column(cell.column).options;
    const std::size_t item = rows.item_at(cell.row);
    const CellValue value = source.value(item, cell.column);
    Digits digits;
    const std::string_view text = text_of(value, options, digits);
    if (options.cell) {
      (*options.cell)(item, cell);
    } else if (options.unit.empty() || text.empty()) {
      return cell_text(ui, cell, text);
    } else {
      cell_text(ui, cell, with_unit_.assign(text).append(options.unit));
    }
    semantics(ui, {.role = Role::Cell, .name = cell.name, .value = text});
  }

  void end_row(Ui& ui, const DataTableOptions& options, RowIndex row, const Response& input) {
    context_menu(ui, input, [&] {
      if (options.menu) {
        (*options.menu)(rows.item_at(row));
        menu_separator(ui);
      }
      copy_asked = menu_item(ui, "Copy", {.icon = Icon::Copy, .shortcut = "ctrl+c"}) || copy_asked;
    });
  }

  static void declare_no_matches(Ui& ui) {
    box(ui, {}, [&] {
      set_floating(ui, {.anchor = {0.5F, 0},
                        .pivot = {0.5F, 0},
                        .offset = {0, 2 * ui.theme().row_height},
                        .passthrough = true});
      label(ui, "No rows match", {.color = ui.theme().muted_text});
    });
  }

  std::string with_unit_;
};

DataTableResponse data_table(Ui& ui, std::string_view name, DataSource source, DataTable& table,
                             const DataTableOptions& options, CallSite site) {
  if (source.count > DataRows::max_items) {
    ui.diagnose("a data_table() holds at most 2^30 items: use table()", site);
    source.count = 0;
  }
  if (source.columns > 0 && options.key_column >= source.columns) {
    ui.diagnose("this table's key_column is not one of its columns", site);
  }
  DataTableResponse response;
  const auto body = [&](TableView& view) {
    response = DataView::of(table).run(ui, view, source, table.layout, options);
  };
  TableView::declare(
      ui, name, {.key = options.key, .width = options.width, .height = options.height}, body, site);
  return response;
}

}  // namespace detail

DataTable::DataTable() = default;
DataTable::DataTable(DataTable&& other) noexcept = default;
DataTable& DataTable::operator=(DataTable&& other) noexcept = default;
DataTable::~DataTable() = default;

std::span<const std::size_t> DataTable::shown() const {
  return view_ ? view_->rows.shown() : std::span<const std::size_t>();
}

std::span<const std::size_t> DataTable::selected() const {
  return view_ ? view_->rows.selected() : std::span<const std::size_t>();
}

std::optional<std::size_t> DataTable::active() const {
  return view_ ? view_->rows.active() : std::nullopt;
}

std::span<const TableColumn> DataTable::columns() const {
  return view_ ? view_->columns : std::span<const TableColumn>();
}

void DataTable::select(std::optional<std::size_t> item) {
  detail::DataView::of(*this).to_select.emplace(item);
}

void DataTable::copy() { detail::DataView::of(*this).copy_asked = true; }

}  // namespace zui
