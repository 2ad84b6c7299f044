#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

#include "lists/held_rows.hpp"

namespace zui::detail {

/// `length` rounded to whole physical pixels, so that rows of that height are all alike.
float whole_pixels(Ui& ui, float length);

/// The scroll position of a virtual list: one row, and where it is in the view. Every other row is
/// placed from that one, so no length grows with the list and none needs the heights out of view.
class RowScroller {
 public:
  /// What shares the list's box with its rows.
  struct Chrome {
    /// The heights above and below the rows. Call show() in a box that fills what they leave.
    float top = 0;
    float bottom = 0;
    /// The list scrolls sideways too: it always takes the wheel, and leaves it alone with Shift.
    bool sideways = false;
    /// Whether a payload that is held near an edge scrolls the rows.
    bool drags_scroll = true;
  };

  /// Lines of items that lie side by side, and have no box of their own.
  struct Sheet {
    const Rows& items;
    RowIndex columns;
    BoxOptions options;
    /// Declares a line's items, which call note_item(). In view, it must add exactly the height of
    /// a row to the sheet. Out of view, it gets a place for them to float at.
    FunctionRef<void(RowIndex, const Floating*)> line;
    /// Runs in the sheet for an item that was in use, and has left the list.
    FunctionRef<void(RowKey)> gone;
  };

  void set_chrome(const Chrome& chrome) { chrome_ = chrome; }
  /// Makes the current box the list, and catches up with the rows and the last layout.
  Response begin(Ui& ui, const Rows& rows, const ListOptions& options, bool has_cursor = false);
  void scroll_by(double pixels);
  void scroll_to_start();
  void scroll_to_end(RowIndex count);
  void reveal(RowIndex row) { reveal_ = revealed_ = row; }
  /// Whether a row still waits to be revealed.
  bool revealing() const { return reveal_.has_value(); }
  /// Keeps the scroll position, rather than the top row, through the next change of the rows.
  void keep_position() { follows_rows_ = false; }
  /// Whether the last row's bottom edge is in view, as of the last show().
  bool at_end() const { return at_end_; }
  /// Declares the rows in view, those in use and the bar.
  void show(Ui& ui, const Rows& rows, FunctionRef<void(RowIndex)> body);
  void show(Ui& ui, const Rows& rows, FunctionRef<void(RowIndex)> body,
            FunctionRef<void(RowKey)> gone);
  void show_lines(Ui& ui, const Rows& lines, const Sheet& sheet);
  /// Runs `part`, which declares a row or some of one. Once a part has had input, the caller's
  /// handler may have removed rows. So the rest are skipped, and the pass is declared again.
  void declare_part(Ui& ui, FunctionRef<void()> part);
  void note_item(Ui& ui, RowKey key, RowIndex item) { held_.note(ui, key, item); }
  /// Whether the row holds the focus, the capture or a popup. Call it during show().
  bool in_use(RowIndex row) const { return std::ranges::count(held_.rows(), row) != 0; }

  /// The top row, and how much of it is above the view, as show() left them.
  RowIndex top_row() const { return anchor_.row; }
  double top_cut() const { return -anchor_.y; }
  /// Scrolls to such a position.
  void set_top(RowIndex row, double cut) { anchor_ = {row, -cut}; }

  const Rect& view() const { return view_; }
  /// How many rows Page Up and Page Down move by.
  RowIndex page() const;

 private:
  /// Layout works in floats, so edges that should meet may be this far apart.
  static constexpr double slack = 0.01;
  /// Rows of no height would never fill the view.
  static constexpr float least_row_height = 1;

  struct Anchor {
    RowIndex row = 0;
    /// From the top of the view to the row's top edge, or else to its bottom edge.
    double y = 0;
    bool by_bottom = false;
  };

  /// The rows from `first` up to `end`, and their outer edges in the view.
  struct Window {
    RowIndex first = 0;
    RowIndex end = 0;
    double top = 0;
    double bottom = 0;
    /// Whether it was worked out from real heights alone.
    bool exact = true;
  };

  struct Shown {
    RowKey key{};
    RowIndex row = 0;
    Id id = Id::None;
    double height = 0;
  };

  void keep_usable_size(Ui& ui);
  void read_heights(Ui& ui);
  void follow_keys(const Rows& rows);
  std::optional<double> known_height(const Rows& rows, RowIndex row) const;
  double height(const Rows& rows, RowIndex row) const;
  void bring_anchor_near(const Rows& rows);
  Window plan(const Rows& rows) const;
  bool anchor_to_reveal(const Rows& rows, const Window& window);
  Window settle(const Rows& rows);
  void follow_drag_and_focus(Ui& ui, RowIndex columns);
  void declare_bar(Ui& ui, const Rows& rows, const Window& window);
  void scroll_to_fraction(const Rows& rows, double position);

  // row_sheet.cpp
  void choose_rows_outside(Ui& ui, const Rows& lines, RowIndex columns);
  Floating place_outside(const Window& window, RowIndex row) const;
  void declare_sheet(Ui& ui, const Rows& lines, const Sheet& sheet, const Window& window);

  Chrome chrome_;
  Anchor anchor_;
  std::optional<RowIndex> reveal_;
  /// The row that this frame has revealed, and the frame's time.
  std::optional<RowIndex> revealed_;
  Seconds frame_time_{};
  bool follows_rows_ = true;
  bool tab_enters_at_ends_ = true;
  bool at_end_ = true;
  /// See declare_part().
  bool cut_short_ = false;
  /// The boxes around the list leave it no width or no height, so it asks for some.
  bool needs_width_ = false;
  bool needs_height_ = false;
  /// A list that shows everything leaves the wheel to whatever it lies in.
  bool overflows_ = false;
  Id id_ = Id::None;
  /// How many rows were out of view in the last pass.
  double hidden_rows_ = 0;
  Rect view_;
  double row_height_ = 1;
  bool measures_ = false;
  /// What a row that was never measured is taken to be. Erring low declares enough rows at once.
  double min_height_ = 1;
  /// The rows of the last pass, in order, and those of this one.
  std::vector<Shown> shown_;
  std::vector<Shown> declared_;
  HeldRows held_;
  /// The rows that are declared whether or not they are in view, in order.
  std::vector<RowIndex> outside_;
};

/// Scrolls by the arrow, page, Home and End keys.
void scroll_by_keys(Ui& ui, RowScroller& scroller, RowIndex count);

}  // namespace zui::detail
