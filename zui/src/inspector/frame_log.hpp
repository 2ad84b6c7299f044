#pragma once

#include <deque>
#include <optional>
#include <vector>

#include <zui/ui/context.hpp>

#include "frame/core.hpp"

namespace zui::detail {

/// What one frame of the inspected UI cost.
struct FrameRecord {
  /// What asked for it, with a call site where code did.
  std::vector<Diagnostic> causes{};
  FrameTimes times{};
  int passes = 0;
  std::size_t boxes = 0;
  std::size_t regions = 0;
  std::size_t replayed = 0;
  std::size_t quads = 0;
  std::size_t batches = 0;
  std::size_t bytes = 0;
};

/// The latest frames, less those that only the inspector asked for: looking does not change them.
class FrameLog {
 public:
  static constexpr std::size_t capacity = 60;

  void note_cause(std::string_view cause, CallSite site = {});
  /// Only the kind of event is kept, never a key or its text.
  void note_input(const Event& event);
  /// Call it before a frame, while `program` still holds the requests of the last.
  void begin_frame(const Core& program, const FrameInput& input, bool inspector_asked);
  void end_frame(const Core& program);

  /// Oldest first. After a frame there is at least one.
  const std::deque<FrameRecord>& records() const { return records_; }
  /// How many have been logged.
  std::uint64_t count() const { return count_; }
  /// What the last frame asked of the next.
  const std::optional<Diagnostic>& unsettled() const { return unsettled_; }
  const std::optional<Seconds>& deadline() const { return deadline_; }

 private:
  std::vector<Diagnostic> causes_;
  std::deque<FrameRecord> records_;
  std::uint64_t count_ = 0;
  std::optional<Diagnostic> unsettled_;
  std::optional<Seconds> deadline_;
};

}  // namespace zui::detail
