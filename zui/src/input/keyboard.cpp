// Which box or command gets a key, its repeats and its text.

#include "input/router.hpp"
#include "input/shortcuts.hpp"

namespace zui::detail {
namespace {

/// The ID of `node` if it takes text.
Id as_field(const Node* node) {
  return node != nullptr && node->has(Flag::TextInput) ? node->id : Id::None;
}

}  // namespace

Id Router::key_target(const Tree& tree) const {
  if (capture_) return capture_->owner.id;
  if (const Node* menu = trap_beside_focus(tree)) return menu->id;
  const Node* focused = tree.find(focus_);
  return focused != nullptr && !focused->has(Flag::Disabled) ? focused->id : Id::None;
}

bool Router::pointer_has_keys(const Tree& tree, std::optional<Chord> chord) const {
  if (!moved_since_focus_ || capture_ || tree.focus_trap() != nullptr) return false;
  // A hand that leaves the mouse may well push it, and what is being typed must not go astray.
  const Node* focused = tree.find(focus_);
  if (focused != nullptr && focused->has(Flag::TextInput) && !focused->has(Flag::Entered)) {
    return false;
  }
  const Node* view = hovered(tree);
  while (view != nullptr && view->role != Role::Viewport) view = view->parent_in_layer();
  if (view != nullptr && !view->contains(focused)) {
    return has_pointer_shortcut(tree, std::nullopt, focused, hovered(tree));
  }
  return chord && has_pointer_shortcut(tree, chord, focused, hovered(tree));
}

bool Router::key_is_typed(const Tree& tree, Key physical, Id reader) const {
  const Id field = pointer_has_keys(tree) ? Id::None : as_field(tree.find(key_target(tree)));
  return field != Id::None ? field != reader : typed_.test(static_cast<std::size_t>(physical));
}

bool Router::ignores_repeat(Chord chord, Key physical, Id field) const {
  if (chord.key == Key::Escape || chord.key == Key::Menu || chord == Chord("shift+f10"))
    return true;
  if (first_press_.physical != physical) return false;
  // A key that has opened a field must not go on to type in it.
  const bool activates = chord.key == Key::Enter || chord.key == Key::Space;
  return first_press_.ran_command || (activates && first_press_.field != field);
}

void Router::on_key(const Tree& tree, const KeyEvent& event) {
  const Key physical = event.physical != Key::None ? event.physical : event.key;
  const Key key = logical_key(event);
  const bool down = event.down && !keyboard_withheld();
  held_.set(static_cast<std::size_t>(physical), down && physical != Key::None);
  if (!event.repeat) typed_.reset(static_cast<std::size_t>(physical));
  typing_target_.reset();
  ignores_text_ = false;
  if (bool* modifier = modifier_of(modifiers_, key)) {
    if (std::exchange(*modifier, event.down) != event.down) wheel_run_ = {};
    return;
  }
  if (!down || key == Key::None) return;
  const Chord chord(key, modifiers_);
  symbol_ = {chord};
  if (event.symbol != Key::None) {
    symbol_.typed = Chord(event.symbol, modifiers_);
    symbol_.typed->modifiers.shift = false;
  }
  const bool follows_pointer =
      pointer_has_keys(tree, chord) || (symbol_.typed && pointer_has_keys(tree, symbol_.typed));
  const Id target = follows_pointer ? Id::None : key_target(tree);
  const Id field = as_field(tree.find(target));
  if (!event.repeat) first_press_ = {physical, field};
  if (field != Id::None) typed_.set(static_cast<std::size_t>(physical));
  if (!composition_.empty()) return;
  if (ignores_key(key, physical, event.repeat) ||
      (event.repeat && ignores_repeat(chord, physical, field))) {
    ignores_text_ = true;
    return;
  }
  press_.dialog.reset();
  keyboard_used_last_ = true;
  if (key == Key::Escape && capture_) {
    end_capture(CaptureEnd::Escape, pass_input);
    return;
  }
  pass_input.key = chord;
  pass_input.key_letter = event.letter;
  pass_input.key_follows_pointer = follows_pointer;
  pass_input.key_target = target;
  pass_input.key_repeats = event.repeat;
  pass_input.key_is_spent =
      event.repeat && field == Id::None && (key == Key::Enter || key == Key::Space);
  typing_target_ = target;
}

void Router::on_text(const Tree& tree, std::string text) {
  composition_.clear();
  if (std::exchange(ignores_text_, false) || keyboard_withheld()) return;
  const Id target = pointer_has_keys(tree) ? Id::None : key_target(tree);
  if (std::exchange(typing_target_, std::nullopt).value_or(target) != target) return;
  // Whoever types ahead into a dialog's field means the Enter that follows, too.
  const Node* field = tree.find(target);
  if (field != nullptr && field->has(Flag::TextInput)) queued_at_dialog_ = 0;
  pass_input.key_target = target;
  pass_input.text = std::move(text);
}

void Router::route_untaken_key(const Tree& tree) {
  if (!pass_input.key) return;
  const Chord chord = *pass_input.key;
  const auto command_for = [&](Chord shortcut) {
    return match_shortcut(tree, shortcut, tree.find(focus_), hovered(tree),
                          pass_input.key_follows_pointer);
  };
  const CommandRecord* match = command_for(chord);
  // With no Shift the symbol comes first: on AZERTY the key that counts as 6 is marked with a
  // minus.
  if (chord == symbol_.key && symbol_.typed && (match == nullptr || !chord.modifiers.shift)) {
    if (const CommandRecord* typed = command_for(*symbol_.typed)) match = typed;
  }
  if (match != nullptr) {
    // The key's letter must not go on to find a row.
    if (is_list(tree.find(pass_input.key_target))) ignores_text_ = may_type(chord);
    if (!pass_input.key_repeats) first_press_.ran_command = !match->command.repeats;
    if (!pass_input.key_repeats || match->command.repeats) {
      queue_command(tree, {tree.nodes[match->node].id, match->identity});
    }
    return;
  }
  const Node* focus_trap = tree.focus_trap();
  if (chord == Chord("escape") && focus_trap != nullptr) {
    next_.dismissed = focus_trap->id;
    has_next_ = true;
  } else if (!capture_ && (chord == Chord("tab") || chord == Chord("shift+tab"))) {
    step_focus(tree, tab_scope(tree), chord.modifiers.shift ? FocusStep::Previous : FocusStep::Next,
               Flag::TabStop);
    // The only stop keeps the focus, but Tab still ends its edit.
    if (focus_.id != Id::None && wanted_focus_ == focus_.id) {
      next_.commit = focus_.id;
      has_next_ = true;
    }
  }
}

}  // namespace zui::detail
