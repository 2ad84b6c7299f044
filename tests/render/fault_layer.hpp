#pragma once

#include <string>

#include <vulkan/vulkan_core.h>

// A Vulkan layer that makes calls fail. A test that links it steers it through these functions.
// Another program reads ZUI_FAULT, which holds "CALL AFTER RESULT", and then fails from there on.

namespace zui::test {

struct Fault {
  /// The names of the calls that it concerns, or empty for all that can fail.
  std::string calls{};
  /// How many of those succeed first, and how many then give `result`.
  int after = 0;
  int times = 1;
  VkResult result = VK_ERROR_OUT_OF_DEVICE_MEMORY;
};

void inject(const Fault& fault);
/// Ends the fault, and returns the name of the call that it first struck, or nothing.
std::string withdraw_fault();
/// How often a call has been made in this process.
int calls_of(const std::string& name);

}  // namespace zui::test
