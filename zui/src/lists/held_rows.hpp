#pragma once

#include <optional>
#include <span>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

#include "tree/tree.hpp"

namespace zui::detail {

/// Finds the rows of a virtual list that hold the focus, the capture or a popup. These are declared
/// even out of view, so that what the user has begun in them goes on.
class HeldRows {
 public:
  /// Looks at the rows of the last pass, which lay in the current box.
  void begin(Ui& ui, const Rows& rows);
  /// Says that the current box is this row.
  void note(Ui& ui, RowKey key, RowIndex row);

  /// Where they are now, in no order.
  std::span<const RowIndex> rows() const { return held_; }
  /// Those that are no longer in the list.
  std::span<const RowKey> gone() const { return gone_; }
  /// The one with the focus, where it is now and where the last pass had it.
  std::optional<RowIndex> focused() const { return focused_; }
  RowIndex focused_before() const { return focused_before_; }
  /// Whether any row had a tab stop. It is known only in a pass that has a Tab key.
  bool had_tab_stops() const { return had_tab_stops_; }

 private:
  struct Declared {
    RowKey key{};
    RowIndex row = 0;
    NodeRef box{};
  };

  std::vector<Declared> declared_;
  std::vector<Declared> declared_before_;
  std::uint64_t pass_ = 0;
  std::vector<const Node*> in_use_;
  std::vector<RowIndex> held_;
  std::vector<RowKey> gone_;
  std::optional<RowIndex> focused_;
  RowIndex focused_before_ = 0;
  bool had_tab_stops_ = false;
};

/// 1 if this pass has a Tab key that may move the focus, -1 for Shift+Tab, and otherwise 0.
int tab_direction(Ui& ui);
/// Runs `body`, and returns whether it declared a tab stop.
bool declares_tab_stop(Ui& ui, FunctionRef<void()> body);
/// Runs `body`, and returns whether it declared a box that got a button, a key or a command.
bool declares_input_target(Ui& ui, FunctionRef<void()> body);

}  // namespace zui::detail
