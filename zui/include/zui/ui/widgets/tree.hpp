#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <zui/ui/widgets/lists.hpp>

namespace zui {

/// Identifies a node for as long as it exists. Root is the invisible parent of the top level.
enum class TreeKey : std::uint64_t { Root };

/// Where a node is in its tree.
struct TreePlace {
  TreeKey parent = TreeKey::Root;  ///< The node's parent.
  RowIndex index = 0;              ///< The node's position among its siblings.
};

/// Implement this to show your hierarchy in a tree(), which asks only about nodes that are in view
/// or expanded. The hierarchy must not change during a call to tree().
class TreeModel {
 public:
  virtual ~TreeModel() = default;
  /// Returns a number that changes whenever nodes are added, removed or moved.
  virtual std::uint64_t revision() const = 0;
  virtual RowIndex child_count(TreeKey parent) const = 0;
  virtual TreeKey child(TreeKey parent, RowIndex index) const = 0;
  /// The inverse of child(). Returns nothing for a node that was removed.
  virtual std::optional<TreePlace> place(TreeKey node) const = 0;
  virtual ListItem item(TreeKey node) const = 0;  ///< Returns the node's text, icon and state.
};

/// The set of nodes that show their children. You keep it, and can preset and save it.
class ExpandedNodes {
 public:
  bool contains(TreeKey node) const;
  void set(TreeKey node, bool expanded);
  const std::unordered_set<TreeKey>& nodes() const { return nodes_; }
  /// A hash of the set, which does not depend on the order of insertion.
  std::uint64_t hash() const { return hash_; }

 private:
  std::unordered_set<TreeKey> nodes_;
  std::uint64_t hash_ = 0;
};

/// Options for tree().
struct TreeOptions {
  BoxKey key{};          ///< Identity among siblings. Default: from the call site.
  Size width = grow();   ///< Default: fills the available width.
  Size height = grow();  ///< Default: fills the available height.
  /// Expands this node's ancestors, scrolls to it and puts the cursor on it. Set it for one pass.
  std::optional<TreeKey> reveal{};
  float indent = 16;     ///< Indentation for each level, in logical pixels.
  bool striped = false;  ///< Shades every second row.
  /// Typing selects the next row whose text starts with the typed letters.
  bool type_to_find = true;
};

/// The row that is being declared.
struct TreeRow {
  TreeKey node = TreeKey::Root;  ///< The row's node.
  /// The row's input, for context_menu(). The Menu key goes to the row with the keyboard cursor.
  Response response{};
};

/// What the user did in a tree in this pass.
struct TreeResponse {
  SelectAction action = SelectAction::None;  ///< The requested change of the selection.
  /// The nodes that `action` applies to, with the active one last. Empty for All, and for the
  /// Replace that a click below the last row gives.
  std::vector<TreeKey> nodes{};
  std::optional<TreeKey> activated{};  ///< The node that got a double-click or Enter.
  Id id = Id::None;                    ///< The tree's box.
};

/// A list_box() for a hierarchy of any size. The Left and Right keys collapse and expand nodes.
///
///     if (tree(ui, "Folders", model, expanded).activated) open = true;
TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options = {}, CallSite site = CallSite::current());

/// Like the tree above, but also runs `row_end` inside each row, after its text.
TreeResponse tree(Ui& ui, std::string_view name, const TreeModel& model, ExpandedNodes& expanded,
                  const TreeOptions& options, FunctionRef<void(const TreeRow&)> row_end,
                  CallSite site = CallSite::current());

}  // namespace zui
