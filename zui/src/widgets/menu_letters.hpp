#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <zui/ui/keys.hpp>

#include "tree/node.hpp"

namespace zui::detail {

/// A small letter or a digit, as a code point. Zero is none.
using Letter = char32_t;

/// The key with that label. None for a letter that is not Latin.
Key key_of_letter(Letter letter);

/// Gives each item of a menu, or each title of a bar, a letter or a digit of its label that no
/// other has: its first if that is free, else the first of another word, else any.
class MenuLetters {
 public:
  struct Item {
    Id id = Id::None;
    Span label{};
    bool disabled = false;
    Letter letter = 0;
  };

  /// Call it before the items. With `underline`, they show their letters.
  void begin(Ui& ui, bool underline);
  /// Call it in an item's box. Returns the letter that the last pass gave it.
  Letter add(Ui& ui, std::string_view label);
  /// Makes `label` the current box's text.
  void set_label(Ui& ui, std::string_view label, Letter letter) const;
  /// Call it after the items. With `with_alt`, it leaves out the letters of declared shortcuts.
  void assign(Ui& ui, bool with_alt);

  const std::vector<Item>& items() const { return items_; }
  /// The enabled item whose letter is on this pass's key, or Id::None.
  Id find_pressed(Ui& ui) const;
  /// The key that opens a title with Alt, or None. Where a letter that is not Latin lies on the
  /// keyboard is known only once it has been pressed.
  Key key_for(const Item& item) const;
  bool has(Id item) const;

 private:
  const Item* find(Letter letter) const;

  std::vector<Item> items_;
  /// The last key that went down, and its label if that is not Latin.
  Key last_key_ = Key::None;
  Letter last_letter_ = 0;
  std::size_t count_ = 0;
  bool underline_ = false;
};

/// Whether Alt alone is held, and not for a drag.
bool alt_held(Ui& ui);
/// The letter or digit that went down in this pass, with or without Alt, and that no box has taken.
std::optional<Chord> pressed_letter(Ui& ui);

}  // namespace zui::detail
