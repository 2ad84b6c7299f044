#include "input/router.hpp"

namespace zui::detail {

bool Router::share(const Sharing& sharing, const Tree& shown) {
  if (std::exchange(sharing_, sharing) == sharing) return false;
  if (sharing.keyboard_withheld) {
    held_.reset();
    typing_target_.reset();
    composition_.clear();
  }
  if (sharing.pointer_withheld) {
    host_drag_ = buttons_.any();
    // The next pass tells the owner.
    if (capture_ && !capture_->ended) capture_->ended = CaptureEnd::FocusLost;
  }
  update_hover(shown);
  return true;
}

// With the whole window to itself, a UI has nobody to yield to, and hovers whatever is held.
bool Router::host_has_pointer() const {
  return sharing_.pointer_withheld || (host_drag_ && sharing_.in_area);
}

bool Router::wants_pointer(const Tree& tree, Id host_box) const {
  if (capture_) return capture_->owner.id != host_box;
  if (buttons_.any()) return !host_drag_;
  if (tree.focus_trap() != nullptr) return true;
  for (const NodeRef& ref : hover_chain_) {
    if (ref.id == host_box) return false;
    const Node* node = tree.find(ref);
    if (node != nullptr && (node->has(Flag::Interactive) || node->look.background.a != 0)) {
      return true;
    }
  }
  return false;
}

// A modal reaches over the whole window, and so stays.
void Router::on_host_press(const Tree& tree) {
  if (tree.focus_trap() == nullptr) {
    wanted_focus_ = Id::None;
  } else if (!pointer_ || !pointer_may_reach(tree, hit_test(tree, *pointer_))) {
    pass_input.dismissed = tree.focus_trap()->id;
  }
}

}  // namespace zui::detail
