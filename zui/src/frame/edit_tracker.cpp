#include "frame/edit_tracker.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/ui/edits.hpp>

#include "frame/core.hpp"

namespace zui {
namespace detail {
namespace {

constexpr std::string_view lost_message =
    "an edit began and never ended, since this is no longer declared; keep it with "
    "`|| end_edits(ui, key)`, or call take_lost_edit()";
constexpr std::string_view unended_message =
    "this widget's edit began, and its input ended without `committed` or `cancelled`";
constexpr std::string_view dropped_message =
    "typed text was dropped, since this is no longer declared; keep it with "
    "`|| end_edits(ui, key)`, or give it its object's key";

bool same_site(CallSite a, CallSite b) {
  return a.file == b.file && a.line == b.line && a.column == b.column;
}

bool changes_text(Chord chord) {
  constexpr std::array with_ctrl{Key::V, Key::X, Key::Y, Key::Z};
  return chord.key == Key::Backspace || chord.key == Key::Delete ||
         chord == Chord("shift+insert") ||
         (chord.modifiers.ctrl && std::ranges::count(with_ctrl, chord.key) != 0);
}

/// The box that has the capture, or had it until this pass.
const Node* pressed(const Core& self) {
  const Router& router = self.router;
  return router.capture() ? self.shown.find(router.capture()->owner)
                          : self.shown.find(router.pass_input.pointer_owner);
}

// Not every widget's phases pass through its box, so any press may be an edit, except one that
// only clicks or selects.
const Node* dragged(const Core& self) {
  constexpr std::array clicks{Role::Button, Role::MenuItem, Role::ListItem, Role::Row,
                              Role::TreeItem};
  if (self.router.capture() && self.router.capture()->carries_payload) return nullptr;
  const Node* box = pressed(self);
  return box != nullptr && std::ranges::count(clicks, box->role) == 0 ? box : nullptr;
}

bool is_from_loop(const Node& box) {
  int calls = 0;
  for_each_child(*box.parent(),
                 [&](const Node& other) { calls += same_site(other.site, box.site) ? 1 : 0; });
  return calls > 1;
}

/// Fills `keyed` with those of `box` and its ancestors that the latest pass gave a key.
void find_keyed(const Core& self, const Node* box, std::vector<Id>& keyed) {
  keyed.clear();
  for (; box != nullptr; box = box->parent()) {
    if (self.has_key(box->id)) keyed.push_back(box->id);
  }
}

/// The outermost box around `widget`, of the tree before, that the last pass did not declare.
const Node& outermost_gone(const Core& self, const Node& widget) {
  const Node* gone = &widget;
  while (self.shown.find(gone->parent()->id) == nullptr) gone = gone->parent();
  return *gone;
}

/// Whether the program would have wanted the text that `field` holds back until it commits.
bool holds_text(const Core& self, const Node& field) {
  for (const Node* at = &field; at != nullptr; at = at->parent()) {
    if (self.states.find(at->id, state_type<PrivateEdits>) != nullptr) return false;
  }
  return field.value.size != 0 && (field.role == Role::NumberField || field.role == Role::Slider ||
                                   field.role == Role::TextField);
}

/// The descendant of `box` that has the place which `widget` had in `old_box`, if it is a new one
/// from the same calls.
const Node* counterpart(const Tree& before, const Node& old_box, const Node& box,
                        const Node& widget) {
  const Node* old_at = &old_box;
  const Node* at = &box;
  while (old_at != &widget) {
    const Node& parent = *at;
    for (++old_at, ++at; parent.contains(at) && !old_at->contains(&widget); at += at->span) {
      old_at += old_at->span;
    }
    if (!parent.contains(at) || !same_site(at->site, old_at->site)) return nullptr;
  }
  return before.find(at->id) == nullptr ? at : nullptr;
}

/// Whether state around `widget` is about to be destroyed, which is how a Gesture cancels its
/// transaction. The state of a panel, a list or a dialog is the toolkit's own.
bool destructor_ends_it(const Core& self, const Node& widget, const Node& around) {
  for (const Node* at = widget.parent(); at != &around; at = at->parent()) {
    if (at->role != Role::None && at->role != Role::Group) return false;
    if (self.states.has_destructor(at->id)) return true;
  }
  return false;
}

}  // namespace

bool EditTracker::begin_pass(Core& self) {
  PassInput& input = self.router.pass_input;
  const NodeRef& focus = self.router.focus();
  std::swap(popup_claims_, last_popup_claims_);
  popup_claims_.clear();
  if (input.key_target != Id::None && input.key_target == focus.id) {
    if (!input.text.empty() || (input.key && changes_text(*input.key))) typing_ = focus;
    typing_ends_ = input.key == Chord("enter") || input.key == Chord("escape");
  }
  if (input.action && input.action->action == ActionEvent::Action::ReplaceText) {
    typing_ = {input.action->target};
  }
  if (typing_.id != Id::None) find_keyed(self, self.shown.find(typing_), typing_keyed_);
  const bool ends = std::exchange(end_next_, false);
  if (ends) interrupt(self);
  for (const LostEdit& lost : lost_) {
    self.router.invalidate(self.shown.find(lost.around));
    if (lost.successor == Id::None || self.shown.find(input.commit) != nullptr) continue;
    input.commit = lost.successor;
    self.router.invalidate(self.shown.find(lost.successor));
  }
  return ends || !lost_.empty();
}

void EditTracker::note(Core& self, Response& response) {
  const Node& box = self.current();
  // A row with a label, or any other box, may pass on the response of a widget inside it.
  if (response.id != box.id) return;
  if (std::erase_if(lost_, [&](const LostEdit& lost) { return lost.successor == box.id; }) != 0) {
    response.cancelled = true;
    return;
  }
  const int ends = static_cast<int>(response.committed) + static_cast<int>(response.cancelled);
  // At once, since the pass may be declared again, and then without the field.
  if (typing_.id == box.id && (ends > 0 || response.should_commit)) typing_ = {};
  if ((!response.began && ends == 0) || enclosing_state<PrivateEdits>(self) != nullptr) return;

  const auto is_own = [&](const Edit& edit) { return edit.box.id == box.id; };
  const int left =
      static_cast<int>(std::erase_if(open_, is_own)) + static_cast<int>(response.began) - ends;
  if (left > 1) self.diagnose("this widget's edit began again before it had ended", box.site);
  if (left < 0) self.diagnose("this widget ended an edit that had not begun", box.site);
  if (left <= 0) return;

  const Node* shown = self.current_as_shown();
  Source source = Source::Unknown;
  if (box.has(Flag::TextInput) && self.router.focus().id == box.id) {
    source = Source::Focus;
  } else if (shown != nullptr && shown->contains(pressed(self))) {
    source = Source::Capture;
  }
  Edit& edit = open_.emplace_back(Edit{self.tree.ref(&box), box.site, source});
  find_keyed(self, &box, edit.keyed);
}

const Node* EditTracker::typed_into(const Core& self) const {
  const Node* field = self.shown.find(typing_);
  return field != nullptr && takes_typing(*field) ? field : nullptr;
}

bool EditTracker::idle(const Core& self) const {
  return open_.empty() && typing_.id == Id::None &&
         self.router.pass_input.pointer_owner == Id::None;
}

const Node* EditTracker::edited_in(const Core& self, const Node& root, bool with_root) const {
  const auto within = [&](const Node* node) {
    return root.contains(node) && (with_root || node != &root);
  };
  for (const Node* node : {typed_into(self), dragged(self)}) {
    if (within(node)) return node;
  }
  for (const Edit& edit : open_) {
    if (const Node* node = self.shown.find(edit.box); within(node)) return node;
  }
  return nullptr;
}

bool EditTracker::end_within(Core& self, const Node& root, bool with_root) {
  const Node* widget = edited_in(self, root, with_root);
  if (widget == nullptr) return false;
  if (std::ranges::find(self.tree.nodes, widget->id, &Node::id) != self.tree.nodes.end()) {
    end_next_ = true;
  } else {
    interrupt(self);
  }
  self.request_pass();
  return true;
}

bool EditTracker::end_all(const Core& self) {
  end_next_ = !open_.empty() || typed_into(self) != nullptr ||
              (self.router.capture() && dragged(self) != nullptr);
  return end_next_;
}

// One user makes one edit at a time, so ending that in a box is ending all.
void EditTracker::interrupt(Core& self) {
  Router& router = self.router;
  const auto commit = [&](const Node* field) {
    if (field == nullptr || router.pass_input.commit != Id::None) return;
    router.pass_input.commit = field->id;
    router.invalidate(field);
  };
  const Node* owner = pressed(self);
  if (owner != nullptr && router.capture()) router.cancel_capture();
  router.invalidate(owner);
  commit(typed_into(self));
  // A release is delivered as it is, and any edit that outlasts it is ended in the next pass.
  if (router.pass_input.capture_ended == CaptureEnd::Released) {
    end_next_ = true;
    return;
  }
  for (Edit& edit : open_) {
    edit.told_to_end = true;
    const Node* box = self.shown.find(edit.box);
    const Node* focused = self.shown.find(router.focus());
    if (box != nullptr && !box->contains(owner)) commit(box->contains(focused) ? focused : box);
  }
}

bool EditTracker::overdue(const Core& self, Edit& edit, const Node& box) {
  const PassInput& input = self.router.pass_input;
  if (edit.told_to_end) return true;
  const bool has_focus = box.contains(self.shown.find(self.router.focus()));
  if (edit.source == Source::Capture && input.capture_ended) edit.source = Source::Deadline;
  if (edit.source != Source::Deadline) return edit.source == Source::Focus && !has_focus;
  // The press may have opened a field or a popup, in which the edit goes on.
  if (has_focus && box.has(Flag::TextInput)) edit.source = Source::Focus;
  if (box.contains(self.shown.focus_trap())) edit.source = Source::Unknown;
  return edit.source == Source::Deadline && !self.requests.deadline && !self.requests.frame;
}

void EditTracker::lose(Core& self, const Edit& edit) {
  const Tree& before = self.tree;
  const Node* widget = before.find(edit.box);
  if (widget == nullptr) return;
  const bool part_of_another = std::ranges::any_of(open_, [&](const Edit& other) {
    const Node* whole = before.find(other.box);
    return whole != nullptr && whole != widget && whole->contains(widget);
  });
  const Node& gone = outermost_gone(self, *widget);
  const Node& around = *gone.parent();
  if (!part_of_another && !destructor_ends_it(self, *widget, around)) {
    const Node& still = *self.shown.find(around.id);
    const bool in_loop = is_from_loop(gone);
    const Node* successor = in_loop ? nullptr : counterpart(before, around, still, *widget);
    lost_.push_back({gone.site, self.shown.ref(&still), self.shown.ref(successor).id,
                     in_loop || std::ranges::count(edit.keyed, gone.id) != 0});
  }
  self.states.forget(edit.box.id);
  if (widget->contains(before.find(typing_))) drop_typing(self);
}

// hidden_box() keeps state, but the text or the drag of a widget that returns must not land then.
void EditTracker::drop_typing(Core& self) {
  const Node* field = self.tree.find(std::exchange(typing_, {}));
  if (field != nullptr && takes_typing(*field)) self.states.forget(field->id);
}

void EditTracker::follow_typing(Core& self) {
  const PassInput& input = self.router.pass_input;
  if (typing_.id != Id::None && self.shown.find(typing_) == nullptr) {
    if (const Node* field = self.tree.find(typing_); field != nullptr && holds_text(self, *field)) {
      const Node& gone = outermost_gone(self, *field);
      if (!is_from_loop(gone) && std::ranges::count(typing_keyed_, gone.id) == 0) {
        self.diagnose(dropped_message, gone.site);
      }
    }
    drop_typing(self);
  }
  if (std::exchange(typing_ends_, false) || input.commit == typing_.id) typing_ = {};
}

bool EditTracker::end_pass(Core& self) {
  for (const LostEdit& lost : lost_) {
    if (!lost.item_removed) self.diagnose(lost_message, lost.site);
  }
  lost_.clear();
  for (const Edit& edit : open_) {
    if (self.shown.find(edit.box) == nullptr) lose(self, edit);
  }
  for (auto edit = open_.begin(); edit != open_.end();) {
    const Node* box = self.shown.find(edit->box);
    const bool unended = box != nullptr && overdue(self, *edit, *box);
    if (unended) self.diagnose(unended_message, edit->site);
    edit = box == nullptr || unended ? open_.erase(edit) : edit + 1;
  }
  follow_typing(self);
  return !lost_.empty() || end_next_;
}

bool EditTracker::take_lost(Core& self) {
  if (lost_.empty()) return false;
  const Node* box = self.current_as_shown();
  const auto lost = std::ranges::find_if(lost_, [&](const LostEdit& edit) {
    return edit.successor == Id::None && box != nullptr &&
           box->contains(self.shown.find(edit.around));
  });
  if (lost == lost_.end()) return false;
  lost_.erase(lost);
  return true;
}

bool EditTracker::claim_popup(Id popup) {
  popup_claims_.push_back(popup);
  return std::ranges::count(last_popup_claims_, popup) <= 1;
}

void track_edit(Ui& ui, Response& response) { core(ui).edits.note(core(ui), response); }

void set_aside(Ui& ui) {
  const Rect rect = last_rect(ui, ui.id()).value_or(Rect{});
  set_floating(ui, {.passthrough = true});
  core(ui).current().width = rect.width;
  core(ui).current().height = rect.height;
}

// A closed popup declares no box and so has no ID. Its call is known by its site and its name, and
// where a loop makes several such calls, none runs: the text could land on another item.
bool popup_runs(Ui& ui, bool open, std::string_view name, CallSite site) {
  Core& self = core(ui);
  for (const FocusTrap& trap : self.shown.focus_traps) {
    const Node& dialog = self.shown.nodes[trap.node];
    const Node& root = dialog.has(Flag::Modal) ? *dialog.parent() : dialog;
    if (!same_site(root.site, site) || root.parent()->id != ui.id() ||
        self.shown.bytes.view(dialog.name) != name) {
      continue;
    }
    if (self.edits.claim_popup(root.id) && !open) return self.edits.end_within(self, root);
  }
  return open;
}

}  // namespace detail

bool end_edits(Ui& ui, BoxKey key) {
  detail::Core& self = detail::core(ui);
  if (self.edits.idle(self)) return false;
  const detail::Node* child = self.shown.find(self.identity.resolve(self, self.id_from_key(key)));
  return child != nullptr && self.edits.end_within(self, *child);
}

bool end_edits(Ui& ui) {
  detail::Core& self = detail::core(ui);
  if (self.edits.idle(self)) return false;
  const detail::Node* box = self.current_as_shown();
  return box != nullptr && self.edits.end_within(self, *box, false);
}

bool take_lost_edit(Ui& ui) { return detail::core(ui).edits.take_lost(detail::core(ui)); }

}  // namespace zui
