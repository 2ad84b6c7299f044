#pragma once

#include <optional>

#include <zui/ui/widgets/lists.hpp>

#include "lists/row_scroller.hpp"
#include "lists/type_to_find.hpp"

namespace zui::detail {

/// What a list box, a tree, a grid and a table share: scrolling, the keyboard's cursor, and turning
/// clicks and keys into requests to select.
class ListController {
 public:
  /// Makes the current box the list, and reads its keys. Returns the list's own response.
  Response begin(Ui& ui, const Rows& rows, const ListOptions& options, ItemOf item);
  /// Likewise for rows that lie side by side, `columns` to each of the `lines` that scroll.
  Response begin_tiles(Ui& ui, const Rows& rows, const Rows& lines, RowIndex columns,
                       const ListOptions& options, ItemOf item);
  /// Call it in the list's box, after the rows.
  void end(Ui& ui) const { finder_.show(ui); }
  /// Puts the cursor on `row` and selects it, as these modifiers say.
  void choose(const Rows& rows, RowIndex row, Modifiers held = {});
  /// Makes the current box the row `row`, with its input and its fill.
  Response interact_row(Ui& ui, const Rows& rows, RowIndex row, const ListItem& item);
  /// Says that the rows under `row` are about to go: a cursor that goes with them lands on it.
  void fall_back_to(RowIndex row);

  std::optional<RowIndex> cursor() const;
  RowScroller& scroller() { return scroller_; }
  /// What was asked in this pass so far.
  const ListResponse& response() const { return response_; }

 private:
  struct RowRef {
    RowKey key{};
    RowIndex row = 0;
  };

  static void follow(const Rows& rows, std::optional<RowRef>& mark);
  Response start(Ui& ui, const Rows& rows, const Rows& lines, ListOptions options, ItemOf item);
  void reveal(RowIndex row);
  std::optional<RowIndex> destination(Key key, RowIndex count) const;
  void read_key(Ui& ui, const Rows& rows, Chord chord);

  RowScroller scroller_;
  TypeToFind finder_;
  bool single_ = false;
  bool striped_ = false;
  bool tiled_ = false;
  RowIndex columns_ = 1;
  RowIndex last_revealed_ = 0;
  std::optional<RowRef> cursor_;
  /// Where a range made with Shift starts.
  std::optional<RowRef> range_start_;
  /// A press on a selected row waits for the release, so that it could begin a drag of them all.
  bool choose_on_release_ = false;
  /// The cursor is outlined from the first key until the next press.
  bool shows_cursor_ = false;
  bool focused_ = false;
  bool menu_key_ = false;
  ListResponse response_;
};

/// Transparent for an even row.
Color stripe_color(const Theme& theme, RowIndex row);
Color text_color(const Theme& theme, const ListItem& item);
Color icon_color(const Theme& theme, const ListItem& item);
/// The icon and the text of the current row.
void item_content(Ui& ui, const ListItem& item);

}  // namespace zui::detail
