#pragma once

#include <string>
#include <vector>

#include <zui/ui/widgets/tree.hpp>

#include "tree/tree.hpp"

namespace zui::detail {

/// A tree of boxes, for the tree widget. A box's key is its ID.
class BoxModel final : public TreeModel {
 public:
  explicit BoxModel(const Tree& tree) : tree_(tree) {}

  /// Call it whenever the tree has been declared anew.
  void update();

  std::uint64_t revision() const override { return shape_; }
  RowIndex child_count(TreeKey parent) const override;
  TreeKey child(TreeKey parent, RowIndex index) const override;
  std::optional<TreePlace> place(TreeKey node) const override;
  ListItem item(TreeKey node) const override;

  Id selected = Id::None;

 private:
  struct Links {
    /// Into `children_`.
    Range children{};
    std::uint32_t place = 0;
  };
  const Links& links_of(TreeKey key) const;

  const Tree& tree_;
  std::uint64_t shape_ = 0;
  std::vector<Links> links_;
  std::vector<Id> children_;
  mutable std::string text_;
};

inline TreeKey tree_key(Id id) { return TreeKey{static_cast<std::uint64_t>(id)}; }
inline Id box_id(TreeKey key) { return Id{static_cast<std::uint64_t>(key)}; }

}  // namespace zui::detail
