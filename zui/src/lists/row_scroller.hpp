#pragma once

#include <optional>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui::detail {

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

  void set_chrome(const Chrome& chrome) { chrome_ = chrome; }
  /// Makes the current box the list, and catches up with the rows and the last layout.
  Response begin(Ui& ui, const Rows& rows, const ListOptions& options, bool focus_ring);
  void scroll_by(double pixels);
  void scroll_to_start();
  void scroll_to_end(RowIndex count);
  void reveal(RowIndex row) { reveal_ = row; }
  /// Whether a row still waits to be revealed.
  bool revealing() const { return reveal_.has_value(); }
  /// Whether the last row's bottom edge is in view, as of the last show().
  bool at_end() const { return at_end_; }
  /// Declares the rows in view and the bar.
  void show(Ui& ui, const Rows& rows, FunctionRef<void(RowIndex)> body);
  /// Likewise, but rows get no box of their own: `body` runs in `sheet`, and must add to it exactly
  /// the height of a row.
  void show_in(Ui& ui, const Rows& rows, BoxOptions sheet, FunctionRef<void(RowIndex)> body);

  const Rect& view() const { return view_; }
  /// How many rows Page Up and Page Down move by.
  RowIndex page() const;

 private:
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

  void read_heights(Ui& ui);
  void follow_keys(const Rows& rows);
  std::optional<double> known_height(const Rows& rows, RowIndex row) const;
  double height(const Rows& rows, RowIndex row) const;
  void bring_anchor_near(const Rows& rows);
  Window plan(const Rows& rows) const;
  bool anchor_to_reveal(const Rows& rows, const Window& window);
  Window settle(const Rows& rows);
  void follow_drag_and_focus(Ui& ui);
  void declare_bar(Ui& ui, const Rows& rows, const Window& window);
  void scroll_to_fraction(const Rows& rows, double position);

  Chrome chrome_;
  Anchor anchor_;
  std::optional<RowIndex> reveal_;
  bool at_end_ = true;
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
};

/// Scrolls by the arrow, page, Home and End keys.
void scroll_by_keys(Ui& ui, RowScroller& scroller, RowIndex count);

}  // namespace zui::detail
