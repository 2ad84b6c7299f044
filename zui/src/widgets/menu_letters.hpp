#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <zui/ui/keys.hpp>

#include "tree/node.hpp"

namespace zui::detail {

/// Gives each item of a menu, or each title of a bar, a letter or a digit of its label that no
/// other has: its first if that is free, else the first of another word, else any.
class MenuLetters {
 public:
  struct Item {
    Id id = Id::None;
    Span label{};
    bool disabled = false;
    Key letter = Key::None;
  };

  /// Call it before the items. With `underline`, they show their letters.
  void begin(Ui& ui, bool underline);
  /// Call it in an item's box. Returns the letter that the last pass gave it.
  Key add(Ui& ui, std::string_view label);
  /// Makes `label` the current box's text.
  void set_label(Ui& ui, std::string_view label, Key letter) const;
  /// Call it after the items. With `with_alt`, it leaves out the letters of declared shortcuts.
  void assign(Ui& ui, bool with_alt);

  const std::vector<Item>& items() const { return items_; }
  /// The enabled item with that letter, or Id::None.
  Id find(Key letter) const;
  bool has(Id item) const;

 private:
  std::vector<Item> items_;
  std::size_t count_ = 0;
  bool underline_ = false;
};

/// Whether Alt alone is held, and not for a drag.
bool alt_held(Ui& ui);
/// The letter or digit that went down in this pass, with or without Alt, and that no box has taken.
std::optional<Chord> pressed_letter(Ui& ui);

}  // namespace zui::detail
