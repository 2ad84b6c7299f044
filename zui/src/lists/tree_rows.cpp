#include "lists/tree_rows.hpp"

#include <algorithm>
#include <utility>

namespace zui {

bool ExpandedNodes::contains(TreeKey node) const { return nodes_.contains(node); }

void ExpandedNodes::set(TreeKey node, bool expanded) {
  if (!(expanded ? nodes_.insert(node).second : nodes_.erase(node) != 0)) return;
  // SplitMix64: keys are often consecutive, and their plain XORs would cancel.
  std::uint64_t bits = static_cast<std::uint64_t>(node) + 0x9E3779B97F4A7C15;
  bits = (bits ^ bits >> 30U) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27U) * 0x94D049BB133111EB;
  hash_ ^= bits ^ bits >> 31U;
}

namespace detail {
namespace {

using Place = std::pair<TreeKey, RowIndex>;

struct OpenNode {
  Place place;
  TreeKey node;
};

}  // namespace

void TreeRows::update(const TreeModel& model, const ExpandedNodes& expanded) {
  if (revision_ == model.revision() && expanded_hash_ == expanded.hash()) return;
  rebuild(model, expanded);
  revision_ = model.revision();
  expanded_hash_ = expanded.hash();
}

void TreeRows::rebuild(const TreeModel& model, const ExpandedNodes& expanded) {
  std::vector<OpenNode> open;
  for (const TreeKey node : expanded.nodes()) {
    if (node == TreeKey::Root) continue;
    if (const auto place = model.place(node)) open.push_back({{place->parent, place->index}, node});
  }
  std::ranges::sort(open, {}, &OpenNode::place);

  // Each run ends at an expanded sibling, whose children then come before the rest of the siblings.
  by_row_.clear();
  count_ = 0;
  std::vector<Place> path{{TreeKey::Root, 0}};
  while (!path.empty()) {
    const auto [parent, first] = path.back();
    const auto next = std::ranges::lower_bound(open, path.back(), {}, &OpenNode::place);
    const RowIndex children = model.child_count(parent);
    const bool descends =
        next != open.end() && next->place.first == parent && next->place.second < children;
    const RowIndex end = descends ? next->place.second + 1 : children;
    if (end > first) {
      by_row_.push_back({parent, first, count_, std::ssize(path) - 1});
      count_ += end - first;
    }
    if (descends) {
      path.back().second = end;
      path.emplace_back(next->node, 0);
    } else {
      path.pop_back();
    }
  }
  by_place_ = by_row_;
  std::ranges::sort(by_place_, {},
                    [](const Run& run) { return Place(run.parent, run.first_child); });
}

TreeRows::Entry TreeRows::at(const TreeModel& model, RowIndex row) const {
  const Run& run = *std::prev(std::ranges::upper_bound(by_row_, row, {}, &Run::first_row));
  return {model.child(run.parent, run.first_child + row - run.first_row), run.parent, run.depth};
}

std::optional<RowIndex> TreeRows::find(const TreeModel& model, TreeKey node) const {
  const auto place = node != TreeKey::Root ? model.place(node) : std::nullopt;
  if (!place) return std::nullopt;
  const auto after =
      std::ranges::upper_bound(by_place_, Place(place->parent, place->index), {},
                               [](const Run& run) { return Place(run.parent, run.first_child); });
  if (after == by_place_.begin() || std::prev(after)->parent != place->parent) return std::nullopt;
  return std::prev(after)->first_row + place->index - std::prev(after)->first_child;
}

}  // namespace detail
}  // namespace zui
