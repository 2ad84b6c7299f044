#include <cmath>

#include "core/core.hpp"
#include "core/hash.hpp"

namespace zui {
namespace detail {
namespace {

struct LastMeasured {
  Measured measured{};
};

std::uint64_t key_of(Id owner, const StateType& type) {
  return combine(static_cast<std::uint64_t>(owner), reinterpret_cast<std::uintptr_t>(&type));
}

}  // namespace

StateBase* StateStore::find(Id owner, const StateType& type) const {
  if (!owners_[static_cast<std::uint64_t>(owner) % owners_.size()]) return nullptr;
  const auto entry = entries_.find(key_of(owner, type));
  return entry != entries_.end() ? entry->second.value.get() : nullptr;
}

StateBase& StateStore::find_or_create(const NodeRef& owner, const StateType& type) {
  Entry& entry = entries_[key_of(owner.id, type)];
  entry.owner = owner;
  owners_.set(static_cast<std::uint64_t>(owner.id) % owners_.size());
  if (!entry.value) {
    entry.has_destructor = type.has_destructor;
    entry.value = type.create();
  }
  return *entry.value;
}

bool StateStore::Entry::lives_in(const Tree& tree) const {
  for (; !keepers.empty(); keepers.pop_back()) {
    const Node* keeper = tree.find(keepers.back());
    if (keeper != nullptr && keeper->has(Flag::Hidden)) return true;
  }
  return tree.find(owner) != nullptr;
}

void StateStore::hide(const Tree& shown, const Node& root) {
  for (const Node& node : std::span(&root, root.span)) {
    if (!node.has(Flag::Measured)) continue;
    StateBase& kept = find_or_create(shown.ref(&node), state_type<LastMeasured>);
    static_cast<StateOf<LastMeasured>&>(kept).value = {{node.rect, node.content}};
  }
  for (auto& [key, entry] : entries_) {
    const NodeRef& anchor = entry.keepers.empty() ? entry.owner : entry.keepers.back();
    if (root.contains(shown.find(anchor))) entry.keepers.push_back(shown.ref(&root));
  }
}

Measured StateStore::measured_before_hiding(Id owner) const {
  const StateBase* kept = find(owner, state_type<LastMeasured>);
  if (kept == nullptr) return {};
  return static_cast<const StateOf<LastMeasured>*>(kept)->value.measured;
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

StateBase& find_state(Ui& ui, const StateType& type) {
  Core& self = core(ui);
  return self.states.find_or_create(self.tree.ref(&self.current()), type);
}

StateBase* find_existing_state(Ui& ui, const StateType& type) {
  return core(ui).states.find(core(ui).current().id, type);
}

StateBase* find_enclosing_state(Ui& ui, const StateType& type) {
  Core& self = core(ui);
  for (const Node* node = &self.current(); node != nullptr; node = node->parent()) {
    if (StateBase* found = self.states.find(node->id, type)) return found;
  }
  return nullptr;
}

}  // namespace detail

namespace {

struct Transition {
  bool begun = false;
  float from = 0;
  float to = 0;
  Seconds start{};

  float at(Seconds now, Seconds duration) const {
    if (now - start >= duration) return to;
    const auto left = static_cast<float>(1 - (now - start) / duration);
    return std::lerp(to, from, left * left * left);
  }
};

}  // namespace

float transition(Ui& ui, float target, Seconds duration, CallSite site) {
  auto& motion = state<Transition>(ui);
  if (!motion.begun || ui.theme().reduced_motion || std::isnan(target)) {
    motion = {true, target, target, ui.now()};
    return target;
  }
  if (motion.to != target) motion = {true, motion.at(ui.now(), duration), target, ui.now()};
  const float value = motion.at(ui.now(), duration);
  if (value != target) ui.request_frame(site);
  return value;
}

}  // namespace zui
