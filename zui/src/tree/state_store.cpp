#include "tree/state_store.hpp"

#include <algorithm>

namespace zui::detail {
namespace {

struct LastMeasured {
  Measured measured{};
};

}  // namespace

StateBase& StateStore::find_or_create(const NodeRef& owner, const StateType& type, BoxKey key) {
  Entry& entry = entries_[key_of(owner.id, type) ^ key.hash()];
  entry.owner = owner;
  owners_.set(static_cast<std::uint64_t>(owner.id) % owners_.size());
  if (!entry.value) {
    entry.has_destructor = type.has_destructor;
    entry.value = type.create();
  }
  return *entry.value;
}

StateBase* StateStore::look_up(Id owner, const StateType& type) const {
  const auto entry = entries_.find(key_of(owner, type));
  return entry != entries_.end() ? entry->second.value.get() : nullptr;
}

bool StateStore::Entry::lives_in(const Tree& tree) const {
  for (; !hidden_ancestors.empty(); hidden_ancestors.pop_back()) {
    const Node* ancestor = tree.find(hidden_ancestors.back());
    if (ancestor != nullptr && ancestor->has(Flag::Hidden)) return true;
  }
  return tree.find(owner) != nullptr;
}

void StateStore::forget(Id owner) {
  for (auto& [key, entry] : entries_) {
    if (entry.owner.id == owner) entry.hidden_ancestors.clear();
  }
}

bool StateStore::has_destructor(Id owner) const {
  return std::ranges::any_of(entries_, [&](const auto& item) {
    return item.second.owner.id == owner && item.second.has_destructor;
  });
}

void StateStore::hide(const Tree& shown, const Node& root) {
  for (const Node& node : std::span(&root, root.span)) {
    if (!node.has(Flag::Measured)) continue;
    StateBase& stored = find_or_create(shown.ref(&node), state_type<LastMeasured>);
    static_cast<StateOf<LastMeasured>&>(stored).value = {{node.rect, node.content}};
  }
  for (auto& [key, entry] : entries_) {
    // A pass that is declared twice hides twice.
    if (!entry.hidden_ancestors.empty() && entry.hidden_ancestors.back().id == root.id) continue;
    const NodeRef& anchor =
        entry.hidden_ancestors.empty() ? entry.owner : entry.hidden_ancestors.back();
    if (root.contains(shown.find(anchor))) entry.hidden_ancestors.push_back(shown.ref(&root));
  }
}

Measured StateStore::measured_before_hiding(Id owner) const {
  const StateBase* stored = find(owner, state_type<LastMeasured>);
  if (stored == nullptr) return {};
  return static_cast<const StateOf<LastMeasured>*>(stored)->value.measured;
}

bool StateStore::sweep(const Tree& tree) {
  bool ran_destructor = false;
  owners_.reset();
  std::erase_if(entries_, [&](const auto& item) {
    if (item.second.lives_in(tree)) {
      owners_.set(static_cast<std::uint64_t>(item.second.owner.id) % owners_.size());
      return false;
    }
    ran_destructor = ran_destructor || item.second.has_destructor;
    return true;
  });
  return ran_destructor;
}

}  // namespace zui::detail
