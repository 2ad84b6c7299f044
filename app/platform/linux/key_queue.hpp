#pragma once

#include <deque>

#include "platform/glfw/input_method.hpp"
#include "platform/linux/ibus_context.hpp"

namespace zui::detail {

/// A key's press or release with the events that it made, or else one other event.
struct Stroke {
  std::optional<IbusKey> key{};
  /// For a key, these are what swallowing it drops. Changes of the modifiers are never among them.
  std::vector<Event> events{};
};

/// A window's events in order, with each key's kept together until someone has had a say on it.
class KeyQueue {
 public:
  /// Takes the arguments of GLFW's key callback, and the window's events up to and including its.
  void add_key(std::vector<Event> events, int scancode, bool down, int mods);
  /// Takes the window's events once GLFW has none left.
  void add(std::vector<Event> events);

  std::deque<Stroke> strokes;

 private:
  void append(std::vector<Event> events);
  void name_last_key();

  /// Whether the last stroke is a press whose text may be still to come.
  bool unnamed_ = false;
  /// The presses whose releases have not come.
  std::vector<IbusKey> held_;
};

/// The events for a key that an engine has made up. There are none for one that ZUI does not know.
std::vector<Event> events_for(IbusKey key);

}  // namespace zui::detail
