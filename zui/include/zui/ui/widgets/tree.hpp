#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// Names a node for as long as it exists. Root is the unseen parent of the top level.
enum class TreeKey : std::uint64_t { Root };

struct TreePlace {
  TreeKey parent = TreeKey::Root;
  /// Among the parent's children.
  RowIndex index = 0;
};

/// The caller's hierarchy. A tree asks only about the nodes in view and those that are expanded.
/// It must not change during a call to tree().
class TreeModel {
 public:
  virtual ~TreeModel() = default;
  /// Must change whenever nodes come, go or move.
  virtual std::uint64_t revision() const = 0;
  virtual RowIndex child_count(TreeKey parent) const = 0;
  virtual TreeKey child(TreeKey parent, RowIndex index) const = 0;
  /// The inverse of child(); nothing for a node that is gone.
  virtual std::optional<TreePlace> place(TreeKey node) const = 0;
  virtual ListItem item(TreeKey node) const = 0;
};

/// The nodes that show their children. It is the caller's, so it can be preset and saved.
class ExpandedNodes {
 public:
  bool contains(TreeKey node) const { return nodes_.contains(node); }
  void set(TreeKey node, bool expanded);
  const std::unordered_set<TreeKey>& nodes() const { return nodes_; }
  /// Depends only on which nodes it holds.
  std::uint64_t hash() const { return hash_; }

 private:
  std::unordered_set<TreeKey> nodes_;
  std::uint64_t hash_ = 0;
};

struct TreeOptions {
  BoxKey key{};
  Size width = grow();
  Size height = grow();
  /// Expands that node's ancestors, scrolls to it and puts the cursor on it. Set it for one pass.
  std::optional<TreeKey> reveal{};
  /// For each level.
  float indent = 16;
};

/// One row, for what the caller adds to it.
struct TreeRow {
  TreeKey node = TreeKey::Root;
  /// The row's own, for context_menu(). The Menu key counts for the row with the cursor.
  Response response{};
};

struct TreeResponse {
  SelectAction action = SelectAction::None;
  /// The nodes that `action` is about, with the active one last. Empty for All, and for the Replace
  /// that a click below the last row gives.
  std::vector<TreeKey> nodes{};
  /// The node that was double-clicked, or on which Enter was pressed.
  std::optional<TreeKey> activated{};
  Id id = Id::None;
};

/// A list box over a hierarchy of any depth and width. Left and Right collapse and expand.
TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options = {}, CallSite site = CallSite::current());

/// The same, with `row_end` run inside each row, after its text.
TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, FunctionRef<void(const TreeRow&)> row_end,
                  CallSite site = CallSite::current());

}  // namespace zui
