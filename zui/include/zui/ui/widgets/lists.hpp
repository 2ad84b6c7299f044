#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include <zui/base/owned_function.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// A row's position in its list, from zero.
using RowIndex = std::int64_t;

/// Identifies a row, wherever it moves. Each row of a list needs a different key.
enum class RowKey : std::uint64_t {};

/// The rows of a list: a plain count, or `{count, key_of, row_of}` for rows that can move. Rows
/// with keys keep their state and their place on the screen when others are added or removed.
class Rows {
 public:
  Rows(RowIndex count) : count_(count > 0 ? count : 0) {}
  /// `row_of` is called only for rows that have moved. It returns nothing for a removed row.
  Rows(RowIndex count, OwnedFunction<RowKey(RowIndex)> key_of,
       OwnedFunction<std::optional<RowIndex>(RowKey)> row_of);

  RowIndex count() const { return count_; }
  bool has_keys() const { return keys_.has_value(); }
  RowKey key(RowIndex row) const { return keys_ ? keys_->key_of(row) : static_cast<RowKey>(row); }
  /// Returns the current index of the row with the key `wanted`, whose index used to be `was`.
  std::optional<RowIndex> find(RowKey wanted, RowIndex was) const;

 private:
  struct Keys {
    OwnedFunction<RowKey(RowIndex)> key_of;
    OwnedFunction<std::optional<RowIndex>(RowKey)> row_of;
  };

  RowIndex count_;
  std::optional<Keys> keys_;
};

/// Options for lists and tables. A list cannot size itself from its rows, so do not use fit().
struct ListOptions {
  BoxKey key{};          ///< Identity among siblings. Default: from the call site.
  Size width = grow();   ///< Default: fills the available width.
  Size height = grow();  ///< Default: fills the available height.
  float row_height = 0;  ///< In logical pixels. Default (0): Theme::row_height.
  /// Fits each row's height to its content. `row_height` is then the estimate for unseen rows.
  bool measure_rows = false;
  /// Stays scrolled to the end as rows are added, unless the user has scrolled away.
  bool follow_end = false;
  /// Scrolls just far enough to show this row. Set it for one pass.
  std::optional<RowIndex> reveal{};
  /// Single selection: Ctrl and Shift are ignored, and Ctrl+A is left to the program.
  bool single = false;
  bool striped = false;  ///< Shades every second row.
  /// Typing selects the next row whose text starts with the typed letters.
  bool type_to_find = true;
  /// For a table: Shift+click on a header adds a column to TableLayout::then_by.
  bool multi_sort = false;
  /// For a table: copies the selected rows, as Ctrl+C does. Set it for one pass.
  bool copy = false;
};

/// A scrolling list that declares only the rows in view, and any with the focus, the capture or a
/// popup. `body` runs once for each of them, with the row's box (a Flow::Row) as the current box.
///
///     virtual_list(ui, "Log", std::ssize(names), {}, [&](RowIndex at) { label(ui, names[at]); });
void virtual_list(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                  FunctionRef<void(RowIndex)> body, CallSite site = CallSite::current());
inline void virtual_list(Ui& ui, std::string_view name, const Rows& rows,
                         FunctionRef<void(RowIndex)> body, CallSite site = CallSite::current()) {
  virtual_list(ui, name, rows, {}, body, site);
}

/// How one row of a list box, a grid or a tree looks.
struct ListItem {
  OwnedText text{};        ///< The row's text and accessible name.
  Icon icon = Icon::None;  ///< Shown before the text.
  bool selected = false;   ///< Highlights the row.
  bool active = false;     ///< Marks the primary row of a selection.
  bool muted = false;      ///< Shows the text in Theme::muted_text.
  /// If false, `text` is only the accessible name, to make room for a field.
  bool show_text = true;
};

/// How the user wants to change the selection. The caller keeps the selection; see RowSelection.
enum class SelectAction : std::uint8_t { None, Replace, Add, Toggle, All };

/// What the user did in a list in this pass.
struct ListResponse {
  SelectAction action = SelectAction::None;  ///< The requested change of the selection.
  RowIndex from = 0;  ///< One end of the rows that `action` applies to, inclusive.
  RowIndex to = 0;    ///< The other end, which becomes the active row. It may be less than `from`.
  std::optional<RowIndex> activated{};  ///< The row that got a double-click or Enter.
  Id id = Id::None;                     ///< The list's box.
};

/// A virtual list whose rows the user selects by clicks, Ctrl, Shift and the keys. It is one tab
/// stop. `options.reveal` also moves the keyboard cursor to that row.
///
///     selection.apply(list_box(ui, "Files", std::ssize(names), {}, [&](RowIndex at) {
///       return ListItem{.text = names[at], .selected = selection.contains(at)};
///     }));
ListResponse list_box(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                      FunctionRef<ListItem(RowIndex)> item, CallSite site = CallSite::current());
inline ListResponse list_box(Ui& ui, std::string_view name, const Rows& rows,
                             FunctionRef<ListItem(RowIndex)> item,
                             CallSite site = CallSite::current()) {
  return list_box(ui, name, rows, {}, item, site);
}

}  // namespace zui
