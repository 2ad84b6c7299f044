#pragma once

#include <span>
#include <vector>

#include <zui/ui/events.hpp>

namespace zui::detail {

/// First in, first out. Unlike a deque, it allocates nothing once it has reached its size.
class EventQueue {
 public:
  bool empty() const { return events_.empty(); }
  std::size_t size() const { return events_.size() - first_; }
  /// How many have been popped in all.
  std::uint64_t popped() const { return popped_; }
  Event& front() { return events_[first_]; }
  std::span<const Event> waiting() const { return std::span(events_).subspan(first_); }
  void push_back(Event event) { events_.push_back(std::move(event)); }

  void pop_front() {
    ++popped_;
    if (2 * ++first_ < events_.size()) return;
    events_.erase(events_.begin(), events_.begin() + static_cast<std::ptrdiff_t>(first_));
    first_ = 0;
  }

 private:
  std::vector<Event> events_;
  std::size_t first_ = 0;
  std::uint64_t popped_ = 0;
};

}  // namespace zui::detail
