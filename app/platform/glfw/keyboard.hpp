#pragma once

#include <vector>

#include <zui/ui/events.hpp>

#include "platform/glfw/native_keyboard.hpp"

namespace zui::detail {

using Input = decltype(Event::what);

/// Turns GLFW's key callbacks into KeyEvents, with one for each pair of modifier keys.
class Keyboard {
 public:
  /// The arguments are the callback's.
  void on_key(int key, int scancode, int action, int mods, std::vector<Input>& out);
  /// Catches up with modifiers that changed unseen, as while another window had the focus.
  void set_modifiers(Modifiers now, std::vector<Input>& out);
  /// After the focus is lost. The releases that GLFW then makes up are dropped.
  void forget() {
    held_.clear();
    modifiers_ = {};
  }

 private:
  struct HeldKey {
    int scancode = 0;
    KeyRole role = KeyRole::Other;
    KeyEvent event{};
  };

  HeldKey identify(int key, int scancode, int mods) const;
  bool holds(KeyRole role) const;

  std::shared_ptr<void> layout_ = watch_layout();
  std::vector<HeldKey> held_;
  Modifiers modifiers_;
};

/// From the `mods` of a GLFW callback.
Modifiers modifiers_from(int mods);

}  // namespace zui::detail
