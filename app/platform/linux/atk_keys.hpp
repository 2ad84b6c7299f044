#pragma once

#include <vector>

#include <atk/atk.h>

#include "platform/raw_key.hpp"

namespace zui::detail {

/// Those who see each key before the UI does. Orca knows of no key that a program does not pass on,
/// and without them it has no commands, and cannot tell what a move of the caret has crossed.
class KeyListeners {
 public:
  /// libatspi's atspi_get_a11y_bus(). The bridge aborts on a key once that has no bus to return.
  void* (*find_bus)() = nullptr;

  guint add(AtkKeySnoopFunc listener, gpointer data);
  void remove(guint id);
  /// Returns whether a listener has taken the key. What is typed into a `secret` goes as a star.
  bool offer(RawKey key, bool secret);

 private:
  struct Listener {
    guint id = 0;
    AtkKeySnoopFunc call = nullptr;
    gpointer data = nullptr;
  };

  std::vector<Listener> listeners_;
  guint last_id_ = 0;
  /// Of the last key, in milliseconds.
  gint64 time_ = 0;
  bool command_key_held_ = false;
};

}  // namespace zui::detail
