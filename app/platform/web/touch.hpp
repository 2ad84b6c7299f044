#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include <zui/ui/context.hpp>

namespace zui::detail {

struct Touch {
  enum class Phase : std::uint8_t { Down, Move, Up, Cancel };

  Phase phase = Phase::Down;
  int finger = 0;
  /// In logical window pixels.
  Vec2d position{};
  Seconds time{};
};

/// Turns fingers into the pointer and the wheel. A tap is a click and a long press a right click. A
/// finger that moves drags or scrolls, as the control under it suggests; after a long press it
/// always drags. Two fingers zoom a canvas, a plot or a viewport.
class TouchGestures {
 public:
  /// `context` is asked what lies under a finger, and must outlive this.
  explicit TouchGestures(const Context& context) : context_(&context) {}

  /// How far the UI scrolls for a notch of the wheel, in logical pixels.
  double wheel_step = 1;

  void add(const Touch& touch);
  /// Their times are unset. `now` is on the touches' clock.
  std::vector<Event> take_events(Seconds now);
  /// Whether a scroll goes on after the finger has left, so that more events will come.
  bool flinging() const { return state_ == State::Flinging; }

 private:
  enum class State : std::uint8_t { Idle, Undecided, Dragging, Scrolling, Flinging, Pinching };

  void press(const Touch& touch);
  void move(const Touch& touch);
  void lift(const Touch& touch);
  void begin_pinch(const Touch& second);
  void pinch(const Touch& touch);
  void fling(Seconds now);
  void cancel_drag();
  void end();
  void scroll(Vec2d movement);
  void send(decltype(Event::what) what) { events_.push_back({{}, std::move(what)}); }

  const Context* context_;
  State state_ = State::Idle;
  double notches_to_double_ = 0;
  Touch start_;
  /// The first finger's last few places, oldest first.
  std::deque<Touch> recent_;
  Touch second_;
  std::optional<Touch> last_tap_;
  bool sideways_ = false;
  /// The press stopped a fling, so it is no tap.
  bool caught_ = false;
  /// In logical pixels a second, as of `flung_at_`.
  Vec2d velocity_;
  Seconds flung_at_{};
  std::vector<Event> events_;
};

}  // namespace zui::detail
