#pragma once

#include <optional>

#include <zui/ui/widgets/tree.hpp>

#include "lists/list_controller.hpp"
#include "lists/tree_rows.hpp"

namespace zui::detail {

/// What a tree and a tree table share, for one pass. Their box must be the current one.
class TreePass {
 public:
  /// Stands for the row that end_edits_under_collapsed() declares.
  static constexpr RowIndex collapsed_row = -1;

  /// Expands the ancestors of `reveal`.
  TreePass(Ui& ui, const TreeModel& model, ExpandedNodes& expanded, ListController& controller,
           float indent, std::optional<TreeKey> reveal);

  /// They refer to this object.
  Rows rows() const;
  std::optional<RowIndex> row_to_reveal() const { return reveal_; }
  TreeKey node_at(RowIndex row) const;

  /// Takes Left and Right, and a click below the last row. `list` is the list's own response.
  void read_input(const Rows& rows, const Response& list);
  /// Adds a node's place and state to the current box, its row, and opens it under a drag.
  void make_row_a_branch(RowIndex row);
  /// Declares the row's indentation, after `margin`, and then its arrow, which is `width` wide.
  void declare_arrow(RowIndex row, bool selected, float margin, float width);
  /// Runs `content` once more in the row of a node that a collapse hid in the middle of an edit.
  void end_edits_under_collapsed(RowKey key, FunctionRef<void()> content);
  TreeResponse response() const;

 private:
  TreeRows::Entry entry_at(RowIndex row) const;
  bool is_open(TreeKey node) const;
  void set_expanded(TreeKey node, RowIndex row, bool open);
  float indent_of(RowIndex depth) const;

  Ui& ui_;
  const TreeModel& model_;
  ExpandedNodes& expanded_;
  ListController& controller_;
  float indent_;
  TreeRows& index_;
  std::optional<RowIndex> reveal_;
  TreeKey collapsed_ = TreeKey::Root;
  /// The parts of a row all ask about its node.
  mutable RowIndex last_row_ = collapsed_row;
  mutable TreeRows::Entry last_entry_;
  bool dragging_;
  bool clicked_below_ = false;
};

}  // namespace zui::detail
