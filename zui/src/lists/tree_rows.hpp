#pragma once

#include <optional>
#include <vector>

#include <zui/ui/widgets/tree.hpp>

namespace zui::detail {

/// Maps between a tree's nodes and its rows. It holds nothing for a node that is not expanded, so
/// its time and memory follow the expanded nodes, however many children they have.
class TreeRows {
 public:
  struct Entry {
    TreeKey node = TreeKey::Root;
    TreeKey parent = TreeKey::Root;
    RowIndex depth = 0;
  };

  /// Does nothing unless the model's revision or the expanded nodes have changed.
  void update(const TreeModel& model, const ExpandedNodes& expanded);

  RowIndex count() const { return count_; }
  /// `row` must be below count().
  Entry at(const TreeModel& model, RowIndex row) const;
  /// Nothing for a node that is gone or lies within a collapsed one.
  std::optional<RowIndex> find(const TreeModel& model, TreeKey node) const;

 private:
  /// Siblings in consecutive rows.
  struct Run {
    TreeKey parent = TreeKey::Root;
    RowIndex first_child = 0;
    RowIndex first_row = 0;
    RowIndex depth = 0;
  };

  void rebuild(const TreeModel& model, const ExpandedNodes& expanded);

  std::optional<std::uint64_t> revision_;
  std::uint64_t expanded_hash_ = 0;
  RowIndex count_ = 0;
  std::vector<Run> by_row_;
  std::vector<Run> by_place_;
};

}  // namespace zui::detail
