#pragma once

#include <optional>

#include <zui/ui/interact.hpp>

#include "widgets/menu_letters.hpp"

namespace zui::detail {

/// The context menu of a field. It takes the keys but not the focus, so the field's edit goes on.
/// An item sends its shortcut to the field, and so does exactly what that key does.
class TextMenu {
 public:
  /// What the field allows at present.
  struct Allowed {
    bool edit = false;
    bool copy = false;
    bool select = false;
  };

  /// Call it in every pass in which the field has the focus. Returns whether the menu is open.
  bool update(Ui& ui, const Response& response);
  /// Declares the menu, if it is open, as a child of the field.
  void show(Ui& ui, const Allowed& allowed);

 private:
  std::optional<std::size_t> take_keys(Ui& ui, const Allowed& allowed);
  bool item(Ui& ui, std::size_t index, const Allowed& allowed);

  /// The user asked for the menu in the last pass, when this popup, or none, was on top.
  std::optional<Id> asked_under_;
  bool open_ = false;
  bool by_key_ = false;
  /// In the field's units.
  Vec2 position_{};
  std::optional<std::size_t> lit_;
  MenuLetters letters_;
};

}  // namespace zui::detail
