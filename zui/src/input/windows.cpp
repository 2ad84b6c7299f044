// Which OS window the pointer and the keyboard are in.

#include <utility>

#include "input/router.hpp"

namespace zui::detail {
namespace {

/// Whether the event shows that the user has turned to its window.
bool activates(const Event& event) {
  if (const auto* button = std::get_if<ButtonEvent>(&event.what)) return button->down;
  if (const auto* key = std::get_if<KeyEvent>(&event.what)) return key->down;
  if (const auto* focus = std::get_if<WindowFocusEvent>(&event.what)) return focus->focused;
  return std::holds_alternative<TextEvent>(event.what);
}

}  // namespace

Vec2d Router::pointer_in(Id window) const {
  if (window == pointer_window_) return pointer_.value_or(Vec2d{});
  const OpenWindow* open = windows.find(window);
  return open != nullptr ? open->pointer : Vec2d{};
}

// The system sends a drag's moves to the window in which it began, wherever the pointer is.
Vec2d Router::follow_pointer(Id window, Vec2d position) {
  OpenWindow* from = windows.find(window);
  if (from == nullptr) return pointer_in(pointer_window_);
  from->pointer = position;
  hover_window_ = window;
  if (!capture_) pointer_window_ = window;
  if (window != pointer_window_) {
    const OpenWindow* own = windows.find(pointer_window_);
    return (own != nullptr ? translate(*from, *own, position) : std::nullopt)
        .value_or(pointer_in(pointer_window_));
  }
  if (OpenWindow* over = capture_ ? windows.top_at(*from, position) : nullptr) {
    hover_window_ = over->id;
    over->pointer = translate(*from, *over, position).value_or(position);
  }
  return position;
}

void Router::bring_pointer(const Tree& tree, Id window) {
  if (capture_ || (window == pointer_window_ && window == hover_window_)) return;
  pointer_ = follow_pointer(window, pointer_in(window));
  pointer_inside_ = true;
  update_hover(tree);
}

bool Router::prepare_window(const Tree& tree) {
  const Event& event = queue_.front();
  if (std::holds_alternative<ButtonEvent>(event.what) ||
      std::holds_alternative<FileDropEvent>(event.what)) {
    bring_pointer(tree, event.window);
  }
  if (std::holds_alternative<WindowCloseEvent>(event.what)) {
    if (capture_ && pointer_window_ == event.window) {
      cancel_capture();
      return true;
    }
    const Node* field = tree.find(focus_);
    if (std::exchange(committed_for_close_, false) || field == nullptr ||
        !field->has(Flag::TextInput) || tree.window_of(*field) != event.window) {
      return false;
    }
    pass_input.commit = field->id;
    return committed_for_close_ = true;
  }
  if (capture_ || !activates(event) || tree.find_window(event.window) == nullptr) return false;
  raise_wanted_ |= is_behind_modal(tree, event.window);
  windows.raise(event.window);
  if (std::exchange(active_window_, event.window) == event.window) return false;
  window_focused_ = focus_follows_window_ = true;
  keyboard_used_last_ = false;
  dismissed_for_window_ = Id::None;
  return true;
}

bool Router::is_behind_modal(const Tree& tree, Id window) const {
  const Node* modal = top_modal(tree);
  return modal != nullptr && tree.window_of(*modal) != window;
}

void Router::on_window_close(const Tree& tree, Id window) {
  if (is_behind_modal(tree, window)) {
    raise_wanted_ = true;
  } else {
    pass_input.closed = window;
  }
}

void Router::forget_closed_windows(const Tree& tree) {
  if (tree.find_window(pointer_window_) == nullptr) {
    pointer_ = pointer_in(Id::None);
    pointer_window_ = Id::None;
    pointer_inside_ = pointer_inside_ && hover_window_ == Id::None;
    buttons_.reset();
  }
  if (tree.find_window(hover_window_) == nullptr) hover_window_ = pointer_window_;
  if (tree.find_window(active_window_) != nullptr) return;
  // A window that has closed reports no more releases.
  held_.reset();
  modifiers_ = {};
  active_window_ = Id::None;
  focus_follows_window_ = true;
}

void Router::give_focus_to_active_window(const Tree& tree) {
  const Node* trap = tree.focus_trap();
  if (trap != nullptr && !trap->has(Flag::Modal) && tree.window_of(*trap) != active_window_) {
    if (std::exchange(dismissed_for_window_, trap->id) == trap->id) return;
    next_.dismissed = trap->id;
    has_next_ = true;
    return;
  }
  focus_follows_window_ = false;
  const auto is_there = [&](Id box) {
    const Node* node = tree.find(box);
    return node != nullptr && tree.window_of(*node) == active_window_;
  };
  if (trap != nullptr || is_there(wanted_focus_.value_or(focus_.id))) return;
  const OpenWindow* open = windows.find(active_window_);
  wanted_focus_ = open != nullptr && is_there(open->focus) ? open->focus : Id::None;
}

void Router::check_windows(const Tree& tree, const Tree& before) {
  if (tree.windows.empty() && before.windows.empty() && keyboard_window_ == Id::None &&
      !focus_follows_window_)
    return;
  forget_closed_windows(tree);
  if (focus_follows_window_) give_focus_to_active_window(tree);
  if (wanted_focus_) return;
  const Node* focused = tree.find(focus_);
  const Id window = focused != nullptr ? tree.window_of(*focused) : active_window_;
  if (OpenWindow* open = windows.find(window); open != nullptr && tree.focus_trap() == nullptr) {
    open->focus = focus_.id;
  }
  if (std::exchange(keyboard_window_, window) == window) return;
  raise_wanted_ = window != active_window_ || (raise_wanted_ && dialog_ != 0);
  // The focused box shows a caret only in the window that has the keyboard.
  invalidate(focused);
  has_next_ = true;
}

const Node& Router::tab_scope(const Tree& tree) const {
  if (const Node* trap = tree.focus_trap()) return *trap;
  // An os_window() that floats is a dialog that traps nothing.
  const Node* layer = nearest_with(tree.find(focus_), Flag::OwnLayer);
  if (layer != nullptr && layer->role == Role::Dialog) return *layer;
  const Node* root = tree.find_window(keyboard_window_);
  return root != nullptr ? *root : tree.nodes.front();
}

const Node* top_modal(const Tree& tree) {
  const Node* modal = nullptr;
  for (const FocusTrap& trap : tree.focus_traps) {
    if (tree.nodes[trap.node].has(Flag::Modal)) modal = &tree.nodes[trap.node];
  }
  return modal;
}

}  // namespace zui::detail
