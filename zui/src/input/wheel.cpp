// Which box gets a notch of the wheel.

#include <cmath>

#include "input/router.hpp"

namespace zui::detail {
namespace {

/// A pause or a move of the pointer beyond these ends a run of notches.
constexpr Seconds longest_pause{0.7};
constexpr double longest_move = 8;

constexpr std::uint8_t room_is_stated = wheel_bits({});

/// Whether `node` has room for the notches along one axis.
bool has_room(const Node& node, Vec2d notches, bool along_y, bool shift) {
  const double amount = along_y ? notches.y : notches.x;
  if (amount == 0) return false;
  if (node.wheel_room == 0) return true;
  const auto any_of = [&](const WheelRoom& room) {
    return (node.wheel_room & wheel_bits(room)) != room_is_stated;
  };
  if (along_y && !(shift && any_of({.left = true, .right = true}))) {
    return any_of({.up = amount > 0, .down = amount < 0});
  }
  return any_of({.left = amount > 0, .right = amount < 0});
}

/// `node` or the nearest box around it that takes the wheel.
const Node* taker_from(const Node* node) {
  node = nearest_with(node, Flag::Wheel);
  while (node != nullptr && node->has(Flag::Disabled)) {
    node = nearest_with(node->parent_in_layer(), Flag::Wheel);
  }
  return node;
}

/// The first box from `node` outwards that has room, or else the first that takes the wheel at all.
const Node* user_from(const Node* node, Vec2d notches, bool shift) {
  // A touchpad's scroll is never quite straight, so its main direction decides.
  const bool along_y = std::abs(notches.y) >= std::abs(notches.x);
  for (const Node* at = taker_from(node); at != nullptr; at = taker_from(at->parent_in_layer())) {
    if (has_room(*at, notches, along_y, shift)) return at;
  }
  return taker_from(node);
}

}  // namespace

const Node* Router::wheel_origin(const Tree& tree, Seconds time) const {
  if (capture_ && !capture_->carries_payload) return tree.find(capture_->owner);
  const Node* target = tree.find(wheel_run_.target);
  const bool goes_on = target != nullptr && time - wheel_run_.time <= longest_pause &&
                       distance(pointer_.value_or(Vec2d{}), wheel_run_.position) <= longest_move &&
                       pointer_may_reach(tree, target) && !host_has_pointer();
  return goes_on ? target : hovered(tree);
}

bool Router::take_wheel(const Tree& tree) {
  const Event& event = queue_.front();
  const Vec2d notches = std::get<WheelEvent>(event.what).notches;
  if (finite(notches)) {
    const Node* target = user_from(wheel_origin(tree, event.time), notches, modifiers_.shift);
    const NodeRef ref = tree.ref(target);
    if (pass_input.wheel_target != Id::None && pass_input.wheel_target != ref.id) return false;
    wheel_run_ = {ref, event.time, pointer_.value_or(Vec2d{})};
    pass_input.wheel_target = ref.id;
    if (target != nullptr) pass_input.wheel = pass_input.wheel + notches;
  }
  queue_.pop_front();
  return true;
}

void Router::route_unread_wheel(const Tree& tree) {
  if (pass_input.wheel_target == Id::None || pass_input.wheel_read) return;
  const Node* target = tree.find(pass_input.wheel_target);
  if (target == nullptr) return;
  const Node* outer = user_from(target->parent_in_layer(), pass_input.wheel, modifiers_.shift);
  if (outer == nullptr) return;
  wheel_run_.target = tree.ref(outer);
  next_.wheel_target = outer->id;
  next_.wheel = pass_input.wheel;
  has_next_ = true;
}

}  // namespace zui::detail
