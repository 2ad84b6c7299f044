#include "frame/frame_clock.hpp"

#include <utility>

namespace zui::detail {
namespace {

/// Frames that are further apart than this are no animation.
constexpr Seconds longest_interval{0.25};

}  // namespace

Seconds FrameClock::advance(Seconds now, std::optional<Seconds> due, bool has_input) {
  const Seconds last = std::exchange(last_, now).value_or(now);
  const Seconds elapsed = now - last;
  if (!(elapsed > Seconds(0))) return {};
  // A distant timer, such as a caret's, is no reason to count the wait for a key.
  const bool asked_for = due && (*due - last <= longest_interval || (*due <= now && !has_input));
  free_running_ = elapsed <= longest_interval && (free_running_ || (!asked_for && !has_input));
  return asked_for || free_running_ ? elapsed : Seconds(0);
}

}  // namespace zui::detail
