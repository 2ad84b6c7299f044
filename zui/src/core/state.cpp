#include <cmath>

#include "core/core.hpp"
#include "core/hash.hpp"

namespace zui {
namespace detail {
namespace {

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

bool StateStore::sweep(const Tree& tree) {
  bool ran_destructor = false;
  owners_.reset();
  std::erase_if(entries_, [&](const auto& item) {
    if (tree.find(item.second.owner) != nullptr) {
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
