#pragma once

#include <chrono>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

// A Vulkan layer that makes calls fail. A test that links it steers it through these functions.
// Another program reads ZUI_FAULT, which holds "CALL AFTER RESULT [TIMES]"; with no TIMES it fails
// from there on. ZUI_FAULT_GPUS is its Hardware::gpus.

namespace zui::test {

struct Fault {
  /// The names of the calls that it concerns, or empty for all that can fail.
  std::string calls{};
  /// How many of those succeed first, and how many then give `result`.
  int after = 0;
  int times = 1;
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
};

/// What the layer passes the real devices and display off as.
struct Hardware {
  /// A letter for each device in turn: 'i' for one named "integrated", 'd' for "discrete".
  std::string gpus{};
  /// If not zero, the display has only the FIFO mode, and needs this many images.
  std::uint32_t fifo_images = 0;
};

void imitate(const Hardware& hardware);
/// When each picture was presented, since the last call.
std::vector<std::chrono::steady_clock::time_point> take_present_times();

void inject(const Fault& fault);
/// Ends the fault, and returns the name of the call that it first struck, or nothing.
std::string withdraw_fault();
/// How often a call has been made in this process.
int calls_of(const std::string& name);

}  // namespace zui::test
