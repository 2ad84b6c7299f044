#pragma once

#include <bitset>
#include <memory>
#include <optional>

#include <zui/ui/context.hpp>

namespace zui::detail {

/// Stands between a host and its UI. While it is open it runs a second UI, with a tree, a focus and
/// a capture of its own, over the first: so it can read the first without touching it.
class Inspector {
 public:
  Inspector(Core& program, Key key);
  ~Inspector();

  /// Hands the event to the UI that it is meant for, unless it opens or closes the inspector.
  void route(Event event);

  bool open() const { return session_ != nullptr; }
  /// While it is open, these go round each of the program's frames.
  void begin_frame(const FrameInput& input);
  void end_frame(const FrameInput& input);

  /// The inspector's UI while it is open, or else the program's.
  const Core& topmost() const;
  /// The UI that keys go to, and that a press at `position` goes to.
  const Core& keyboard_owner() const;
  const Core& owner_at(Vec2d position) const;

 private:
  struct Session;

  bool take_hot_key(const Event& event);
  void track(const Event& event);
  void route_pointer(Event event, bool dragging);
  void route_key(Event event);
  void give_pointer(bool to_inspector, Seconds time);
  void send(bool to_inspector, Event event);
  bool covers(Vec2d position) const;
  void close(Seconds time);

  Core& program_;
  Key key_;
  // As of the events routed so far, which may be ahead of both UIs.
  std::optional<Vec2d> pointer_;
  std::bitset<3> buttons_;
  Modifiers modifiers_;
  bool hot_key_down_ = false;
  std::unique_ptr<Session> session_;
};

}  // namespace zui::detail
