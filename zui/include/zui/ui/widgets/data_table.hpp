#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/ui/widgets/table.hpp>

namespace zui {

/// What a cell of a data_table() holds. It converts from text, a number of any type, a bool, or a
/// std::optional of one. Empty text, a null pointer, NaN and std::nullopt are all empty.
struct CellValue {
  enum class Kind : std::uint8_t { Empty, Integer, Real, Text };

  CellValue() = default;
  template <std::convertible_to<std::string_view> T>
    requires(!std::is_convertible_v<T, const char*>)
  CellValue(const T& words) : text(words), kind(text.empty() ? Kind::Empty : Kind::Text) {}
  CellValue(const char* words) : CellValue(std::string_view(words != nullptr ? words : "")) {}
  template <std::same_as<bool> T>
  CellValue(T flag) : CellValue(flag ? "true" : "false") {}
  template <std::integral T>
    requires(!std::same_as<T, bool>)
  CellValue(T number) : magnitude(static_cast<std::uint64_t>(+number)), kind(Kind::Integer) {
    if constexpr (std::is_signed_v<T>) negative = number < 0;
    if (negative) magnitude = 0 - magnitude;
  }
  template <std::floating_point T>
  CellValue(T number)
      : real(static_cast<double>(number)),
        kind(real <= std::numeric_limits<double>::infinity() ? Kind::Real : Kind::Empty) {}
  template <class T>
  CellValue(const std::optional<T>& maybe) : CellValue(maybe ? CellValue(*maybe) : CellValue()) {}

  OwnedText text{};             ///< For Kind::Text.
  double real = 0;              ///< For Kind::Real.
  std::uint64_t magnitude = 0;  ///< For Kind::Integer: the number without its sign.
  bool negative = false;        ///< For Kind::Integer.
  Kind kind = Kind::Empty;      ///< Which of the members holds the value.
};

/// Options for a DataColumn.
struct ColumnOptions {
  /// In logical pixels. Default (0): numbers fit their content, and text takes the spare width.
  float width = 0;
  Align align = Align::Auto;  ///< Default: numbers at the end, and text at the start.
  int decimals = 3;           ///< For floating-point numbers. Only zero is shown as zero.
  OwnedText unit{};           ///< Shown after the value, such as " ms". It is not copied.
  bool sortable = true;       ///< A click on the header sorts the rows.
  bool frozen = false;        ///< Stays at the left while the other columns scroll sideways.
  /// Declares the cell of the item with this index, in place of its text. The column's value is
  /// still what is sorted, filtered and copied.
  std::optional<OwnedFunction<void(std::size_t, const TableCell&)>> cell{};
};

namespace detail {

class DataView;

struct DataColumnBase {
  OwnedText name{};
  ColumnOptions options{};
  bool numeric = false;
};

template <class T>
inline constexpr bool is_numeric = std::is_arithmetic_v<T> && !std::is_same_v<T, bool>;
template <class T>
inline constexpr bool is_numeric<std::optional<T>> = is_numeric<T>;

}  // namespace detail

/// A column of a data_table(): `{"Size", &File::size}`, or a function of the item in place of the
/// member. It may give anything that converts to a CellValue.
template <class Item>
struct DataColumn : detail::DataColumnBase {
  template <class Get>
    requires std::is_invocable_r_v<CellValue, Get&, const Item&>
  DataColumn(std::string_view title, Get get, ColumnOptions with = {})
      : DataColumnBase{title, std::move(with),
                       detail::is_numeric<std::decay_t<std::invoke_result_t<Get&, const Item&>>>},
        value(std::move(get)) {}

  OwnedFunction<CellValue(const Item&)> value;  ///< Reads the column's value from an item.
};

/// Options for data_table().
struct DataTableOptions {
  BoxKey key{};          ///< Identity among siblings. Default: from the call site.
  Size width = grow();   ///< Default: fills the available width.
  Size height = grow();  ///< Default: fills the available height.
  float row_height = 0;  ///< In logical pixels. Default (0): Theme::row_height.
  /// Shows only the items that have each of these words in a text cell, ignoring case and accents.
  OwnedText filter{};
  /// The order until the user chooses one. Default: that of the items.
  std::optional<TableSort> sort{};
  /// A number that changes whenever the items do. With it, a frame reads only the rows in view.
  /// Default: each pass reads all items to see whether they have changed, which suits thousands.
  std::optional<std::uint64_t> version{};
  /// The column whose value tells an item from the others, so that the selection stays on it as
  /// items come and go. Items with equal values are told apart by their other cells.
  std::size_t key_column = 0;
  bool single = false;  ///< Single selection: Ctrl and Shift are ignored.
  bool striped = true;  ///< Shades every second row.
  /// Declares menu items for the item with this index, at the top of its row's context menu.
  std::optional<OwnedFunction<void(std::size_t)>> menu{};
};

/// What a data_table() keeps between frames: the layout, the order of the rows and the selection.
/// It gives items by their indices in the container, as the last data_table() call left that.
class DataTable {
 public:
  DataTable();
  DataTable(DataTable&& other) noexcept;
  DataTable& operator=(DataTable&& other) noexcept;
  ~DataTable();

  std::span<const std::size_t> shown() const;     ///< The items that pass the filter, in order.
  std::span<const std::size_t> selected() const;  ///< Those of them that are selected.
  std::optional<std::size_t> active() const;      ///< The one of those that was chosen last.
  std::span<const TableColumn> columns() const;   ///< The columns, for remember_layout().

  /// Has the next data_table() call select only this item and scroll to it, or select none.
  void select(std::optional<std::size_t> item);
  /// Has the next data_table() call copy the selected rows, as Ctrl+C does.
  void copy();

  TableLayout layout;  ///< The user's arrangement of the columns, and the sort.

 private:
  friend class detail::DataView;
  std::unique_ptr<detail::DataView> view_;
};

/// What happened in a data_table() in this pass.
struct DataTableResponse {
  bool selection_changed = false;          ///< DataTable::selected() has other items than before.
  std::optional<std::size_t> activated{};  ///< The item that got a double-click or Enter.
  EditPhases layout{};                     ///< The phases of an edit of DataTable::layout.
  bool copy_refused = false;  ///< The selection was too large to copy. The table says so too.
  Id id = Id::None;           ///< The table's box.
};

namespace detail {

struct DataSource {
  std::size_t count;
  std::size_t columns;
  FunctionRef<const DataColumnBase&(std::size_t)> column;
  /// By item and column.
  FunctionRef<CellValue(std::size_t, std::size_t)> value;
  /// A cell or a menu may add or erase items during the call.
  FunctionRef<std::size_t()> count_now;
};

DataTableResponse data_table(Ui& ui, std::string_view name, DataSource source, DataTable& table,
                             const DataTableOptions& options, CallSite site);

template <class Items>
using ColumnOf = DataColumn<std::decay_t<decltype(*std::begin(std::declval<const Items&>()))>>;

}  // namespace detail

/// A table() of `items`, a vector or the like, that sorts, filters and selects by itself. It never
/// changes or reorders them. Each row is named by its first cell.
///
///     DataTable table;  // Keep this between frames.
///     const auto length = [](const std::string& name) { return name.size(); };
///     data_table(ui, "Names", names, {{"Name", std::identity()}, {"Length", length}}, table);
template <class Items>
DataTableResponse data_table(Ui& ui, std::string_view name, const Items& items,
                             std::span<const detail::ColumnOf<Items>> columns, DataTable& table,
                             const DataTableOptions& options = {},
                             CallSite site = CallSite::current()) {
  const auto column = [&](std::size_t at) -> const detail::DataColumnBase& { return columns[at]; };
  const auto value = [&](std::size_t item, std::size_t at) {
    return columns[at].value(std::begin(items)[static_cast<std::ptrdiff_t>(item)]);
  };
  const auto count = [&] { return static_cast<std::size_t>(std::size(items)); };
  return detail::data_table(ui, name, {count(), columns.size(), column, value, count}, table,
                            options, site);
}
template <class Items>
DataTableResponse data_table(Ui& ui, std::string_view name, const Items& items,
                             std::initializer_list<detail::ColumnOf<Items>> columns,
                             DataTable& table, const DataTableOptions& options = {},
                             CallSite site = CallSite::current()) {
  return data_table(ui, name, items, std::span(columns.begin(), columns.size()), table, options,
                    site);
}

}  // namespace zui
