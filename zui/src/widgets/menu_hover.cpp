#include "widgets/menu_hover.hpp"

#include <cmath>
#include <utility>

#include "frame/core.hpp"

namespace zui::detail {
namespace {

/// An open submenu outlasts a brush against another item by this long.
constexpr Seconds grace{0.2};
/// A pointer that stops for this long on its way to a submenu means the item that it is on.
constexpr Seconds longest_stop{0.5};
/// How far a hand may stray from the straight way.
constexpr double slack = 12;

/// The enabled item of the current menu that is under the pointer.
Id pointed_item(Ui& ui) {
  const Core& self = core(ui);
  const Node* hot = contains_pointer(ui) ? self.shown.find(self.router.hot()) : nullptr;
  return hot != nullptr && hot->role == Role::MenuItem ? hot->id : Id::None;
}

}  // namespace

void MenuHover::ignore_until_moved(Ui& ui) {
  pointer_ = pointer_input(ui).position;
  ignored_ = true;
}

// Whether it is in the triangle between where it left the item and the submenu's near edge.
bool MenuHover::heads_for_submenu(Ui& ui) const {
  const std::optional<Rect> panel = last_rect(ui, submenu_);
  if (!panel || !left_from_) return false;
  const Rectd to = panel->as<double>();
  const Vec2d from = *left_from_;
  const double way = (to.center().x > from.x ? to.x : to.right()) - from.x;
  if (way == 0) return false;
  const double part = (pointer_.x - from.x) / way;
  return part >= 0 && pointer_.y >= std::lerp(from.y, to.y, part) - slack &&
         pointer_.y <= std::lerp(from.y, to.bottom(), part) + slack;
}

std::optional<Id> MenuHover::update(Ui& ui, Id open) {
  const Vec2d position = pointer_input(ui).position;
  if (std::exchange(pointer_, position) != position) {
    ignored_ = false;
    moved_ = ui.now();
  }
  if (ignored_) return std::nullopt;
  if (const Id item = pointed_item(ui); item != item_) {
    item_ = item;
    entered_ = ui.now();
    focus_due_ = open_due_ = item != Id::None;
  }
  if (!contains_pointer(ui)) left_from_.reset();

  const bool leaves_submenu = open != Id::None && item_ != open;
  if (leaves_submenu && open_due_ && heads_for_submenu(ui) && ui.now() < moved_ + longest_stop) {
    ui.wake_at(moved_ + longest_stop);
    return std::nullopt;
  }
  if (std::exchange(focus_due_, false)) {
    core(ui).router.focus_ahead(core(ui).shown, item_);
  } else if (focused_id(ui) != item_) {
    open_due_ = false;  // The keys have moved on.
  }
  if (leaves_submenu && open_due_ && ui.now() < entered_ + grace) {
    ui.request_frame();
    return std::nullopt;
  }
  const bool opens = std::exchange(open_due_, false);
  if (item_ != Id::None && (opens || item_ == open)) left_from_ = pointer_;
  return opens ? std::optional(item_) : std::nullopt;
}

}  // namespace zui::detail
