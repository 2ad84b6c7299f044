#pragma once

#include <optional>

#include <zui/ui/ui.hpp>

namespace zui::detail {

/// Follows the pointer over the items of one menu. The item that it enters takes the focus and
/// opens its submenu, unless the pointer is only crossing it on the way to the submenu that is
/// open.
class MenuHover {
 public:
  /// Call it in the menu's box, before the items. `open` is the item whose submenu is open. Returns
  /// the item that should take its place.
  std::optional<Id> update(Ui& ui, Id open);
  void set_submenu(Id panel) { submenu_ = panel; }
  /// For a menu that a key has opened, perhaps under the pointer.
  void ignore_until_moved(Ui& ui);

 private:
  bool heads_for_submenu(Ui& ui) const;

  Vec2d pointer_{};
  bool ignored_ = false;
  /// The item under the pointer, since when, and whether it has yet to be focused and opened.
  Id item_ = Id::None;
  Seconds entered_{};
  bool focus_due_ = false;
  bool open_due_ = false;

  Id submenu_ = Id::None;
  /// Where the pointer last was on the submenu's item, while it heads for the submenu.
  std::optional<Vec2d> left_from_;
  Seconds moved_{};
};

}  // namespace zui::detail
