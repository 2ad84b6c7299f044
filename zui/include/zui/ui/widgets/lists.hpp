#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// A row's position in its list, from zero.
using RowIndex = std::int64_t;

/// Names a row wherever it moves to. No two rows of a list may share one.
enum class RowKey : std::uint64_t {};

/// The rows of a list. A plain count will do for rows that never move. Rows with keys keep their
/// place on the screen and their state when others come and go.
///
/// It borrows the two functions, so write it in the call: `{count, key_of, row_of}`.
class Rows {
 public:
  Rows(RowIndex count) : count_(count > 0 ? count : 0) {}
  /// `row_of` gives nothing for a row that is gone. It is only asked about rows that have moved.
  Rows(RowIndex count, FunctionRef<RowKey(RowIndex)> key_of,
       FunctionRef<std::optional<RowIndex>(RowKey)> row_of)
      : count_(count > 0 ? count : 0), keys_({key_of, row_of}) {}

  RowIndex count() const { return count_; }
  RowKey key(RowIndex row) const { return keys_ ? keys_->key_of(row) : static_cast<RowKey>(row); }
  /// Where the row with that key is now, given where it was.
  std::optional<RowIndex> find(RowKey wanted, RowIndex was) const;

 private:
  struct Keys {
    FunctionRef<RowKey(RowIndex)> key_of;
    FunctionRef<std::optional<RowIndex>(RowKey)> row_of;
  };

  RowIndex count_;
  std::optional<Keys> keys_;
};

struct ListOptions {
  BoxKey key{};
  /// A list does not size itself from its rows, so neither may be fit().
  Size width = grow();
  Size height = grow();
  /// Zero is the theme's.
  float row_height = 0;
  /// Makes each row as high as its content, and `row_height` the guess for rows not yet seen.
  bool measure_rows = false;
  /// Starts at the end, and stays there as rows are added, except while the user has scrolled away.
  bool follow_end = false;
  /// Scrolls no further than it takes to show that row. Set it for one pass.
  std::optional<RowIndex> reveal{};
  /// Only one can be chosen: Ctrl and Shift change nothing, and Ctrl+A is left to the program.
  bool single = false;
};

/// A list that declares only the rows in view, and scrolls by the wheel, its bar and the keys.
/// `body` runs with each row, a box that flows as a row, as the current box.
void virtual_list(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                  FunctionRef<void(RowIndex)> body, CallSite site = CallSite::current());

/// How one row of a list box or a tree looks. The text need only last until the next is asked for.
struct ListItem {
  std::string_view text{};
  Icon icon = Icon::None;
  bool selected = false;
  /// The one selected row that leads the others.
  bool active = false;
  bool muted = false;
  /// Without it, `text` is only the accessible name, which leaves the room to a field.
  bool show_text = true;
};

/// What the user asks of the selection, which is the caller's to keep.
enum class SelectAction : std::uint8_t { None, Replace, Add, Toggle, All };

struct ListResponse {
  SelectAction action = SelectAction::None;
  /// The rows that `action` is about, both included. `to` becomes active, and may be the lower.
  RowIndex from = 0;
  RowIndex to = 0;
  /// The row that was double-clicked, or on which Enter was pressed.
  std::optional<RowIndex> activated{};
  Id id = Id::None;
};

/// A virtual list whose rows are selected by a click, Ctrl, Shift and the keys. It is one tab stop.
/// `options.reveal` also moves the keyboard's cursor to that row.
ListResponse list_box(Ui& ui, std::string_view name, const Rows& rows, const ListOptions& options,
                      FunctionRef<ListItem(RowIndex)> item, CallSite site = CallSite::current());

}  // namespace zui
