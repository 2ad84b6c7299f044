#pragma once

#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "gpu/gpu.hpp"

namespace zui::render {

/// Times each frame's passes on the device, and adds them to Gpu::stats once it has finished.
///
/// The commands themselves reset the queries and copy their results to mapped memory. So it needs
/// no device feature, and makes no call in which a driver might wait.
class PassTimer {
 public:
  explicit PassTimer(Gpu& gpu);
  PassTimer(const PassTimer&) = delete;
  PassTimer& operator=(const PassTimer&) = delete;
  ~PassTimer();

  /// These three record outside rendering. At most `laps` calls of lap come between the others.
  void start(VkCommandBuffer commands, std::size_t laps);
  /// Ends the stretch that began at the last call.
  void lap(VkCommandBuffer commands, std::string_view name);
  void stop(VkCommandBuffer commands);

  void finished(std::uint64_t frame);

 private:
  struct Sheet {
    VkQueryPool pool = VK_NULL_HANDLE;
    std::size_t capacity = 0;
    Buffer ticks{};
    std::vector<std::string> names{};
    std::uint64_t frame = 0;
  };

  void make_room(Sheet& sheet, std::size_t stamps);
  void stamp(VkCommandBuffer commands) const;
  void add_up(const Sheet& sheet);

  Gpu& gpu_;
  /// The bits of a timestamp that count. With none, nothing is timed.
  std::uint64_t mask_;
  std::deque<Sheet> busy_;
  std::vector<Sheet> free_;
};

}  // namespace zui::render
