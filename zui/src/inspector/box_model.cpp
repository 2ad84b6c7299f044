#include "inspector/box_model.hpp"

#include "inspector/format.hpp"
#include "tree/hash.hpp"

namespace zui::detail {

void BoxModel::update() {
  std::uint64_t shape = 1;
  for (const Node& node : tree_.nodes) shape = combine(shape, static_cast<std::uint64_t>(node.id));
  if (std::exchange(shape_, shape) == shape) return;

  links_.assign(tree_.nodes.size(), {});
  children_.clear();
  for (const Node& node : tree_.nodes) {
    Range& children = links_[tree_.index_of(node)].children;
    children.begin = children.end = static_cast<std::uint32_t>(children_.size());
    for_each_child(node, [&](const Node& child) {
      links_[tree_.index_of(child)].place = children.end++ - children.begin;
      children_.push_back(child.id);
    });
  }
}

const BoxModel::Links& BoxModel::links_of(TreeKey key) const {
  static constexpr Links none;
  const Node* node = tree_.find(box_id(key));
  return node != nullptr ? links_[tree_.index_of(*node)] : none;
}

RowIndex BoxModel::child_count(TreeKey parent) const {
  if (parent == TreeKey::Root) return 1;
  const Range children = links_of(parent).children;
  return children.end - children.begin;
}

TreeKey BoxModel::child(TreeKey parent, RowIndex index) const {
  if (parent == TreeKey::Root) return tree_key(tree_.nodes.front().id);
  return tree_key(children_[links_of(parent).children.begin + static_cast<std::size_t>(index)]);
}

std::optional<TreePlace> BoxModel::place(TreeKey node) const {
  const Node* box = tree_.find(box_id(node));
  if (box == nullptr) return std::nullopt;
  return TreePlace{tree_key(tree_.ref(box->parent()).id), links_of(node).place};
}

ListItem BoxModel::item(TreeKey node) const {
  const Node& box = *tree_.find(box_id(node));
  text_ = title_of(tree_, box);
  return {.text = text_,
          .selected = box.id == selected,
          .active = box.id == selected,
          .muted = box.role == Role::None};
}

}  // namespace zui::detail
