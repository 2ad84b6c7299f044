#include <algorithm>

#include "input/router.hpp"

namespace zui::detail {

bool Router::apply_focus(const Tree& tree) {
  const auto wanted = std::exchange(wanted_focus_, std::nullopt);
  if (!wanted) return false;
  focus_visible_ = keyboard_used_last_;
  if (*wanted == focus_.id) return false;
  pass_input.commit = focus_.id;
  pass_input.focus_gained = *wanted;
  invalidate(tree.find(focus_));
  focus_ = {*wanted};
  moved_since_focus_ = false;
  composition_.clear();
  return true;
}

void Router::focus_ahead(const Tree& shown, Id id) {
  wanted_focus_ = id;
  const Node* focused = shown.find(focus_);
  const bool is_field = focused != nullptr && focused->has(Flag::TextInput);
  if (!is_field && pass_input.commit == Id::None) apply_focus(shown);
}

void Router::TabPlace::follow(const Tree& tree, const Tree& before) {
  if (node.id == Id::None || tree.find(node) != nullptr) return;
  const Node* at = before.find(node);
  // The search ends at the window, which every tree has.
  while (at != nullptr && tree.find(at->id) == nullptr) --at;
  *this = {before.ref(at), true};
}

void Router::keep_tab_place(const Tree& tree, const Tree& before) {
  // A popup holds the focus itself when the control that had it is gone.
  const bool on_trap = !saved_focus_.empty() && saved_focus_.back().focus_trap == focus_.id;
  if (focus_.id != Id::None && !on_trap) tab_place_ = {focus_};
  tab_place_.follow(tree, before);
  for (SavedFocus& saved : saved_focus_) saved.place.follow(tree, before);
}

const Node* Router::tab_stop_in(const Tree& tree, const Node& group) {
  if (const Node* focused = tree.find(focus_); group.contains(focused)) {
    std::erase_if(group_focus_,
                  [&](Id id) { return tree.find(id) == nullptr || group.contains(tree.find(id)); });
    group_focus_.push_back(focused->id);
    return focused;
  }
  const Node* stop = nullptr;
  for (const Node* node = &group; group.contains(node);) {
    const bool skipped = node->has(Flag::Disabled | Flag::OwnLayer);
    if (!skipped && node->has(Flag::Focusable) &&
        (stop == nullptr || std::ranges::count(group_focus_, node->id) != 0)) {
      stop = node;
    }
    node += skipped ? node->span : 1;
  }
  return stop;
}

void Router::step_focus(const Tree& tree, const Node& within, FocusStep step, Flag required) {
  const Node* current = tree.find(focus_);
  const bool lost = current == nullptr || current == &within;
  if (lost) current = tree.find(tab_place_.node);
  if (!within.contains(current)) current = nullptr;
  const Node* first = nullptr;
  const Node* last = nullptr;
  const Node* before = nullptr;
  const Node* after = nullptr;
  for (const Node* node = &within + 1; within.contains(node);) {
    const bool skipped = node->has(Flag::Disabled | Flag::OwnLayer);
    const bool grouped = required == Flag::TabStop && node->has(Flag::FocusGroup);
    const Node* stop = !skipped && node->has(required) ? node : nullptr;
    if (grouped && !skipped) stop = tab_stop_in(tree, *node);
    if (stop != nullptr) {
      if (first == nullptr) first = stop;
      last = stop;
      if (current != nullptr && stop < current) before = stop;
      if (stop == current && lost && tab_place_.after) before = stop;
      if (current != nullptr && stop > current && after == nullptr) after = stop;
    }
    node += skipped || grouped ? node->span : 1;
  }
  if (first == nullptr) return;
  switch (step) {
    case FocusStep::Next: wanted_focus_ = (after != nullptr ? after : first)->id; break;
    case FocusStep::Previous: wanted_focus_ = (before != nullptr ? before : last)->id; break;
    case FocusStep::First: wanted_focus_ = first->id; break;
    case FocusStep::Last: wanted_focus_ = last->id; break;
  }
}

void Router::check_focus(const Tree& tree) {
  if (const auto step = std::exchange(wanted_step_, std::nullopt)) {
    if (const Node* within = tree.find(step->within)) {
      step_focus(tree, *within, step->step, Flag::Focusable);
    }
  }
  const auto usable = [&](const NodeRef& ref) {
    const Node* node = tree.find(ref);
    return node != nullptr && !node->has(Flag::Disabled) ? node : nullptr;
  };
  const auto traps_focus = [&](Id id) {
    return std::ranges::any_of(tree.focus_traps,
                               [&](const FocusTrap& c) { return tree.nodes[c.node].id == id; });
  };

  // A popup that has closed gives the focus back, unless its last act was to move it elsewhere.
  Id before_popup = focus_.id;
  const bool moved_on = wanted_focus_ && usable({*wanted_focus_}) != nullptr;
  while (!saved_focus_.empty() && !traps_focus(saved_focus_.back().focus_trap)) {
    before_popup = saved_focus_.back().focus;
    if (!moved_on) wanted_focus_ = before_popup;
    tab_place_ = saved_focus_.back().place;
    saved_focus_.pop_back();
  }

  if (trap_beside_focus(tree) != nullptr) return;
  const Node* focused = usable(wanted_focus_ ? NodeRef{*wanted_focus_} : focus_);
  if (const Node* focus_trap = tree.focus_trap()) {
    if (saved_focus_.empty() || saved_focus_.back().focus_trap != focus_trap->id) {
      saved_focus_.push_back({focus_trap->id, before_popup, tab_place_});
    }
    if (!focus_trap->contains(focused) && focus_.id != focus_trap->id)
      wanted_focus_ = focus_trap->id;
    if (!focus_trap->contains(focused) && focus_.id == focus_trap->id) wanted_focus_.reset();
  } else if (focused == nullptr && (wanted_focus_ || focus_.id != Id::None)) {
    wanted_focus_ = Id::None;
  }
}

}  // namespace zui::detail
