#include "frame/input_guard.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

Id stand_in_for(Id id) { return Id{~static_cast<std::uint64_t>(id)}; }

/// Whether the box gets a button, a key, text or an action.
bool has_event(const PassInput& input, Id box) {
  return (input.pointer_owner == box && (input.pressed || input.capture_ended)) ||
         (input.key_target == box && (input.key || !input.text.empty())) ||
         input.activated == box || (input.action && input.action->target == box);
}

/// Whether the box has typed text to commit. Any other is only losing the focus.
bool commits(const PassInput& input, const Node& box) {
  return input.commit == box.id && box.has(Flag::TextInput);
}

bool types_character(Chord chord) {
  const Key key = chord.key;
  const Modifiers held = chord.modifiers;
  return !held.ctrl && !held.alt && !held.super &&
         ((key >= Key::A && key <= Key::Digit9) || (key >= Key::Minus && key <= Key::RightBracket));
}

/// Whether the box gets a character, or the key for one, and nothing else.
bool only_typed(const PassInput& input, Id box) {
  const bool character = input.key ? types_character(*input.key) : !input.text.empty();
  return character && input.key_target == box && input.pointer_owner != box && input.commit != box;
}

void move_input(PassInput& from, PassInput& to, Id box) {
  if (from.pointer_owner == box) {
    to.pointer_owner = box;
    to.pressed = std::exchange(from.pressed, std::nullopt);
    to.capture_ended = std::exchange(from.capture_ended, std::nullopt);
  }
  if (from.key_target == box) {
    to.key_target = std::exchange(from.key_target, Id::None);
    to.key = std::exchange(from.key, std::nullopt);
    to.key_letter = from.key_letter;
    to.key_repeats = from.key_repeats;
    to.key_is_spent = from.key_is_spent;
    to.text = std::exchange(from.text, {});
  }
  for (Id PassInput::* target :
       {&PassInput::focus_gained, &PassInput::commit, &PassInput::activated}) {
    if (from.*target == box) to.*target = std::exchange(from.*target, Id::None);
  }
  if (from.action && from.action->target == box) to.action = std::exchange(from.action, {});
}

}  // namespace

void InputGuard::begin_pass(const Core& self) {
  const PassInput& input = self.router.pass_input;
  targets_ = {input.pointer_owner, input.commit, input.action ? input.action->target : Id::None,
              input.command ? input.command->owner : Id::None};
  // An exception may have cut the last pass short.
  confirmed_ = repeating_ = found_edit_ = false;
  drafted_ = Id::None;
  waiting_.clear();
  stand_ins_.clear();
  repeated_for_.clear();
  checked_.clear();
  held_back_ = {};
  held_path_.clear();
  if (input.pressed) no_click_ = Id::None;
  if (input.pointer_owner != value_.box) value_.dragged = false;
  const bool in_use =
      value_.box == self.router.focus().id || std::ranges::count(targets_, value_.box) != 0;
  if (!in_use) value_ = {};
  if (input.pressed) value_.dragged = value_.live = false;
}

void InputGuard::check(Core& self, const Subject& subject) {
  Node& box = self.current();
  const Id id = box.id;
  if (box.parent() == nullptr || std::ranges::count(waiting_, id) != 0) return;
  checked_.push_back(id);
  const Node* was = confirmed_ ? nullptr : self.current_as_shown();
  Router& router = self.router;
  // A draft goes where the ID goes, so it takes no harm from an item that turns out to have moved.
  const bool drafts = subject.drafts && only_typed(router.pass_input, id);
  const bool event =
      !drafts && (has_event(router.pass_input, id) || commits(router.pass_input, box));
  const Verdict verdict = was != nullptr ? judge(self, *was, subject, event) : Verdict::Deliver;
  if (verdict != Verdict::Deliver) {
    hold_back(router, id);
    if (verdict == Verdict::Wait) return;
    stand_ins_.push_back(self.tree.ref(&box));
    box.id = stand_in_for(id);
    return;
  }
  if (subject.value && (id == router.focus().id || id == router.pass_input.pointer_owner)) {
    if (value_.box != id) value_ = {id};
    if (std::exchange(value_.swapped, false) && !value_.just_changed) value_.live = true;
    value_.hash = std::hash<std::string_view>()(*subject.value);
    found_edit_ = value_.edited == value_.hash;
  }
  const bool moved = router.pass_input.pointer_owner == id && !router.path.empty();
  if (drafts) drafted_ = id;
  if (event || (moved && id == pointer_reader_)) {
    used_ = id;
    used_in_frame_ = true;
  }
}

InputGuard::Verdict InputGuard::judge(Core& self, const Node& was, const Subject& subject,
                                      bool event) {
  const Router& router = self.router;
  const Node& box = self.current();
  const bool captured = router.pass_input.pointer_owner == box.id;
  const bool moves = captured && !router.path.empty();
  const bool bound = subject.value && value_.box == box.id;
  const bool swapped = bound && value_.hash != std::hash<std::string_view>()(*subject.value);
  if (bound) value_.swapped = swapped;
  // A variable that holds what a drag has just made of it is strong evidence.
  const bool proven = bound && is_dragging() && !event;
  const bool follows_pointer = captured && !subject.value && box.id == pointer_reader_;

  const std::string_view name = subject.name.empty() ? name_of(self.tree, box) : subject.name;
  const auto differs = [&](const Node* old_top, bool with_numbers) {
    return change_.names_differ({self.shown, was, old_top}, self.tree, box, name, with_numbers);
  };
  // The numbers around a drag may show its value.
  const bool numbers_count = !(proven && value_.just_changed);
  const bool quiet = proven || !(event || moves || swapped || follows_pointer);
  if (quiet && !differs(nullptr, numbers_count)) return Verdict::Deliver;

  const ItemPlace place = change_.locate(self.shown, was, !name.empty());
  // The owner may tidy a value after each change, or animate it.
  const bool explained = value_.just_changed || value_.live;
  const bool own_doing = used_in_frame_ && used_ == box.id;
  const bool has_token = captured && router.capture() && router.capture()->has_token;
  const Verdict suspect = has_token ? Verdict::Wait : Verdict::StandIn;
  if (place.odd_item != nullptr && (event || moves) && !own_doing &&
      differs(place.odd_item, event || (swapped && !explained))) {
    return suspect;
  }
  if (place.item == nullptr) {
    if (was.has(Flag::Keyed) || follows_pointer) return Verdict::Deliver;
    if (swapped && captured && !explained) return Verdict::StandIn;
    const bool renamed = differs(lone_item(was), event || (swapped && !value_.live));
    const bool unsure = renamed || (event && place.named_late && !settled_);
    return (event || moves) && unsure ? Verdict::Wait : Verdict::Deliver;
  }

  const bool renamed = differs(place.item, numbers_count);
  if (swapped && (renamed || place.named_late || place.nameless || !explained)) return suspect;
  if (renamed && !own_doing) return suspect;
  if (settled_ || proven || !(event || place.named_late)) return Verdict::Deliver;
  if (follows_pointer && place.named_late) return suspect;
  return event || (moves && subject.value) ? Verdict::Wait : Verdict::Deliver;
}

void InputGuard::hold_back(Router& router, Id box) {
  waiting_.push_back(box);
  PassInput& input = router.pass_input;
  if (input.pointer_owner == box) held_path_.swap(router.path);
  move_input(input, held_back_, box);
  // The capture has not begun, as far as the box knows.
  if (input.pointer_owner == box && held_back_.pressed == router.press_button()) {
    input.pointer_owner = Id::None;
  }
}

void InputGuard::note_value(const Core& self, std::string_view bytes) {
  if (value_.box != self.id()) return;
  const std::size_t hash = std::hash<std::string_view>()(bytes);
  if (std::ranges::count(waiting_, value_.box) != 0) return;
  value_.just_changed = std::exchange(value_.hash, hash) != hash;
  if (value_.just_changed) value_.edited = hash;
  if (value_.just_changed && self.router.capture_owner() == value_.box) value_.dragged = true;
}

bool InputGuard::holds_back_release() const { return held_back_.capture_ended.has_value(); }

bool InputGuard::is_stand_in(Id box) const {
  return std::ranges::count(stand_ins_, stand_in_for(box), &NodeRef::id) != 0;
}

Id InputGuard::real_id(Id box) const { return is_stand_in(box) ? stand_in_for(box) : box; }

const Node* InputGuard::recent_box(const Tree& tree) const {
  return tree.find(used_in_frame_ ? used_ : is_dragging() ? value_.box : Id::None);
}

bool InputGuard::was_edited(const Tree& tree) const {
  const Node* box = recent_box(tree);
  while (box != nullptr && !is_field(*box)) box = box->parent();
  return box != nullptr;
}

const Node* InputGuard::replaced_lone_item(const Core& self) {
  const Id pressed = targets_.front();
  if (pressed == Id::None || confirmed_ || (used_in_frame_ && used_ == pressed)) return nullptr;
  const Node* was = self.shown.find({pressed, self.router.hot().hint});
  const Node* box = self.tree.find({pressed, self.router.hot().hint});
  if (was == nullptr || box == nullptr || box->parent() == nullptr) return nullptr;

  if (!change_.lone_label_changed(self.shown, *was, self.tree, *box)) return nullptr;
  // A new label may only be a new status, so unless the variable is another too, just the click is
  // given up.
  no_click_ = pressed;
  return value_.box == pressed && value_.swapped && !value_.just_changed ? box : nullptr;
}

void InputGuard::check_pressed_item(const Core& self) {
  const NodeRef pressed{targets_.front(), self.router.hot().hint};
  if (pressed.id == Id::None || confirmed_ || (used_in_frame_ && used_ == pressed.id)) return;
  const Node* was = self.shown.find(pressed);
  const Node* box = self.tree.find(pressed);
  if (was == nullptr || box == nullptr || is_field(*box) || !self.router.press_is_click()) return;
  if (change_.may_be_replaced(self.shown, *was, self.tree, *box)) no_click_ = pressed.id;
}

bool InputGuard::end_declaration(Core& self) {
  for (const NodeRef& real : stand_ins_) self.tree.nodes[real.hint].id = real.id;
  stand_ins_.clear();
  const PassInput& input = self.router.pass_input;
  const bool event = input.command || std::ranges::any_of(checked_, [&](Id box) {
                       return box != drafted_ && (input.key_target == box || input.commit == box ||
                                                  has_event(input, box));
                     });
  settled_ = !event && self.router.path.empty();
  // A drop is no part of the input, but asks for a pass.
  return event || (self.requests.pass && !repeating_);
}

bool InputGuard::prepare_repeat(Core& self, bool ids_changed, bool last) {
  Router& router = self.router;
  PassInput& input = router.pass_input;
  // A box that was missing may be there under the new IDs.
  for (const Id box : {input.pointer_owner, input.key_target, input.commit, input.focus_gained,
                       input.action ? input.action->target : Id::None}) {
    if (!ids_changed || box == Id::None || std::ranges::count(checked_, box) != 0) continue;
    checked_.push_back(box);
    hold_back(router, box);
  }
  checked_.clear();
  if (repeating_) {
    for (const Id box : repeated_for_) move_input(input, whole_input_, box);
  }
  if (!ids_changed && waiting_.empty()) {
    if (repeating_) input = std::move(whole_input_);
    return repeating_ = confirmed_ = false;
  }
  drafted_ = Id::None;
  found_edit_ = false;
  if (!std::exchange(repeating_, true)) whole_input_ = std::move(input);
  input = std::exchange(held_back_, {});
  if (input.pointer_owner == Id::None) input.pointer_owner = router.capture_owner();
  // A list reads a Tab that nobody has taken, to declare the row that it leads to.
  if (input.key_target == Id::None) input.key = whole_input_.key;
  router.path.swap(held_path_);
  held_path_.clear();
  repeated_for_.swap(waiting_);
  waiting_.clear();
  for (const Id box : repeated_for_) router.invalidate(self.shown.find(box));
  confirmed_ = last || !ids_changed;
  settled_ = settled_ && !ids_changed;
  return true;
}

}  // namespace zui::detail
