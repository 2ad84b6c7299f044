#include <cmath>

#include "frame/core.hpp"

namespace zui {
namespace detail {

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
