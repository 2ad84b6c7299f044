#include <algorithm>
#include <cmath>
#include <optional>
#include <vector>

#include "frame/inlined.hpp"

namespace zui {
namespace detail {

void check_single_use(Ui& ui, StateUse& last, CallSite site) {
  if (last.pass != core(ui).trees_begun) {
    last = {core(ui).trees_begun, site};
    return;
  }
  ui.diagnose("this box already asked for state of this type at " + file_and_line(last.site) +
                  ", and both calls get one variable; keep that reference, or write "
                  "state<T>(ui, key) for two",
              site);
}

StateBase& find_state(Ui& ui, const StateType& type, BoxKey key) {
  Core& self = core(ui);
  return self.states.find_or_create(self.tree.ref(&self.current()), type, key);
}

StateBase* find_existing_state(Ui& ui, const StateType& type) {
  return core(ui).states.find(core(ui).current().id, type);
}

StateBase* find_enclosing_state(Ui& ui, const StateType& type) {
  Core& self = core(ui);
  for (const Node* node = &self.current(); node != nullptr; node = node->parent()) {
    if (StateBase* found = self.states.find(node->id, type)) return found;
    // A box may have made its state before interact() gave it a stand-in ID.
    const Id real = self.identity.guard.real_id(node->id);
    if (StateBase* found = real != node->id ? self.states.find(real, type) : nullptr) return found;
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

/// The transitions of one box, each with the call that last used it.
struct Transitions {
  struct Call {
    std::uint64_t site = 0;
    std::uint64_t pass = 0;
    Transition motion{};
  };
  std::vector<Call> calls;
  /// The only call so far, if another has taken its transition over in this pass.
  std::optional<Call> displaced;
};

// A box's only transition passes from one call site to another, as between the arms of an `if`. It
// is handed back if the first turns out to be in use as well.
Transition& transition_of(Ui& ui, CallSite where) {
  auto& [calls, displaced] = state<Transitions>(ui);
  const std::uint64_t site = detail::hash_of(where);
  const std::uint64_t pass = detail::core(ui).trees_begun;
  auto own = std::ranges::find_if(
      calls, [&](const Transitions::Call& call) { return call.site == site && call.pass != pass; });
  if (own == calls.end() && calls.size() == 1 && calls.front().pass != pass) {
    own = calls.begin();
    displaced = {own->site, pass, own->motion};
  } else if (own == calls.end()) {
    own = calls.emplace(calls.end());
    if (displaced && displaced->site == site && displaced->pass == pass) {
      own->motion = displaced->motion;
      displaced.reset();
      calls.front().motion = {};
      ui.request_pass(where);
    }
  }
  own->site = site;
  own->pass = pass;
  return own->motion;
}

float follow(Ui& ui, Transition& motion, float target, Seconds duration, CallSite site) {
  if (!motion.begun || ui.theme().reduced_motion || std::isnan(target)) {
    motion = {true, target, target, ui.now()};
    return target;
  }
  if (motion.to != target) motion = {true, motion.at(ui.now(), duration), target, ui.now()};
  const float value = motion.at(ui.now(), duration);
  if (value != target) ui.request_frame(site);
  return value;
}

}  // namespace

float transition(Ui& ui, float target, Seconds duration, CallSite site) {
  return follow(ui, transition_of(ui, site), target, duration, site);
}

float detail::switch_transition(Ui& ui, bool checked, CallSite site) {
  const float target = checked ? 1 : 0;
  auto* motion = inlined::existing_state<Transition>(ui);
  if (motion == nullptr) {
    const Node* before = core(ui).current_as_shown();
    if (before == nullptr || before->checked != !checked) return target;
    if (nearest_with(before, Flag::Deferred) != nullptr) return target;
    motion = &(state<Transition>(ui) = {true, 1 - target, 1 - target, ui.now()});
  }
  return follow(ui, *motion, target, Seconds(0.12), site);
}

}  // namespace zui
