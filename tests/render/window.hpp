#pragma once

#include <algorithm>
#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

#ifndef _WIN32
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "fixture.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace zui::test {

/// A window, which on Linux has an X server of its own.
class Window {
 public:
  Window() {
#ifndef _WIN32
    std::array<int, 2> ends{};
    REQUIRE(pipe(ends.data()) == 0);
    std::array<std::string, 5> words{"Xvfb", "-nolisten", "tcp", "-displayfd",
                                     std::to_string(ends[1])};
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    if (posix_spawnp(&server_, "Xvfb", nullptr, nullptr, arguments.data(), environ) != 0)
      server_ = 0;
    close(ends[1]);
    std::string display = ":";
    for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) display += digit;
    close(ends[0]);
    if (display == ":") return;

    set_variable("DISPLAY", display);
#ifdef GLFW_PLATFORM
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
#endif
    if (glfwInit() == GLFW_FALSE) return;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    // On Windows a title bar would set a least width.
    glfwWindowHint(GLFW_DECORATED, GLFW_FALSE);
    handle = glfwCreateWindow(200, 100, "test", nullptr, nullptr);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() {
    glfwTerminate();
#ifndef _WIN32
    if (server_ == 0) return;
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
#endif
  }

  render::WindowSurface surface() const {
    std::uint32_t count = 0;
    const char** names = glfwGetRequiredInstanceExtensions(&count);
    return {{names, names + count}, [this](VkInstance instance, VkSurfaceKHR* surface) {
              return glfwCreateWindowSurface(instance, handle, nullptr, surface);
            }};
  }

  void resize(PixelVec size) const {
    glfwSetWindowSize(handle, size.x, size.y);
    // Asking waits for the server to have done it.
    PixelVec now;
    glfwGetWindowSize(handle, &now.x, &now.y);
    REQUIRE(now == size);
  }

  GLFWwindow* handle = nullptr;

#ifndef _WIN32
 private:
  pid_t server_ = 0;
#endif
};

}  // namespace zui::test
