// ZUI inside an engine that owns the window, the device, the command buffers and the loop. This
// file and tools.cpp are the parts to copy; the others are plain GLFW and Vulkan.

#include <algorithm>
#include <cstdio>
#include <exception>
#include <string_view>

#include <GLFW/glfw3.h>

#include "tools.hpp"

namespace {

void sleep_until(std::optional<zui::Seconds> time) {
  if (!time) return glfwWaitEvents();
  glfwWaitEventsTimeout(std::max(time->count() - glfwGetTime(), 0.001));
}

void run(bool validate) {
  Engine engine(validate);
  Tools tools(engine);
  while (glfwWindowShouldClose(engine.device.window) == GLFW_FALSE) {
    const std::optional<zui::Seconds> next_frame = tools.update();
    if (VkCommandBuffer commands = engine.swapchain.begin_frame()) {
      tools.record(commands);
      engine.swapchain.end_frame();
      if (engine.swapchain.stale()) continue;
    }
    sleep_until(next_frame);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const bool validate = argc == 2 && std::string_view(argv[1]) == "--validate";
  if (argc > 1 && !validate) {
    std::fputs("usage: zui-embed [--validate]\n", stderr);
    return 2;
  }
  try {
    run(validate);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "zui-embed: %s\n", error.what());
    return 1;
  }
}
