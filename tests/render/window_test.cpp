#include <array>
#include <csignal>
#include <cstdlib>
#include <string>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "fixture.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

namespace zui::test {
namespace {

// A window on an X server of its own.
class Window {
 public:
  Window() {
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

    setenv("DISPLAY", display.c_str(), 1);
#ifdef GLFW_PLATFORM
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
    if (glfwInit() == GLFW_FALSE) return;
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    handle = glfwCreateWindow(200, 100, "test", nullptr, nullptr);
  }
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window() {
    glfwTerminate();
    if (server_ == 0) return;
    kill(server_, SIGTERM);
    waitpid(server_, nullptr, 0);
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

 private:
  pid_t server_ = 0;
};

TEST_CASE("a window is drawn through resizes, stale sizes and minimising") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  render::DeviceOptions options = device_options(validation);
  options.window = window.surface();
  const Result<render::Device> device = render::Device::create(options);
  if (!device) return skip(device.error().message);
  render::Presenter presenter = render::Presenter::create(*device).value();

  // Each batch of frames goes round the swapchain's images and the frame slots more than once.
  const auto draws_at = [&](PixelVec size) {
    Canvas canvas(size);
    canvas.quad({0, 0, 20, 20}, white, Quad::box(0, 0));
    const std::uint64_t before = presenter.recorder().stats().draw_calls;
    for (int frame = 0; frame < 9; ++frame) REQUIRE(presenter.draw(canvas.frame));
    return presenter.recorder().stats().draw_calls - before;
  };
  CHECK(draws_at({200, 100}) == 9);
  window.resize({320, 240});
  CHECK(draws_at({320, 240}) == 9);
  window.resize({90, 300});
  CHECK(draws_at({320, 240}) >= 9);
  CHECK(draws_at({0, 0}) == 0);

  const SceneView view = Stage().view;
  REQUIRE(presenter.draw(
      {.picks = {{RequestId{3}, view.scene, view.camera, view.size, {0, 0, 1, 1}}}}));
  REQUIRE(presenter.finish());
  CHECK(presenter.take_results().picks.size() == 1);
  CHECK(draws_at({90, 300}) == 9);
}

}  // namespace
}  // namespace zui::test
