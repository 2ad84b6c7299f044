// Laptops and their drivers, as the fault layer imitates them.

#include <chrono>
#include <filesystem>
#include <thread>

#include <zui/render/render_thread.hpp>

#include "fault_layer.hpp"
#include "support/desktop.hpp"
#include "window.hpp"
#include "window_pixels.hpp"

namespace zui::test {
namespace {

constexpr int always = 1'000'000;

/// While it lasts, this program and its children have the layer, and lavapipe once for each GPU.
class Machine {
 public:
  explicit Machine(const Hardware& hardware = {}) {
    std::string drivers;
    std::error_code absent;
    for (const auto& file :
         std::filesystem::directory_iterator("/usr/share/vulkan/icd.d", absent)) {
      if (!file.path().filename().string().starts_with("lvp_icd")) continue;
      drivers += file.path().string() + ':';
      if (hardware.gpus.size() > 1)
        drivers += folder_.write("second.json", read_text(file.path())) + ':';
    }
    set_variable("VK_ICD_FILENAMES", drivers);
    set_variable("NODEVICE_SELECT", "1");
    set_variable("VK_ADD_LAYER_PATH", ZUI_LAYERS);
    set_variable("VK_INSTANCE_LAYERS", "VK_LAYER_ZUI_faults");
    imitate(hardware);
  }
  Machine(const Machine&) = delete;
  Machine& operator=(const Machine&) = delete;
  ~Machine() {
    withdraw_fault();
    imitate({});
    unsetenv("VK_ICD_FILENAMES");
  }

  /// Skips the test unless there is a device, and the window if it has one.
  bool ready(const Window* window = nullptr) const {
    if (window != nullptr && window->handle == nullptr) return skip("Xvfb is not installed"), false;
    const Result<render::Device> device = render::Device::create(options());
    if (!device) skip(device.error().message);
    return device.has_value();
  }

  render::DeviceOptions options(const Window* window = nullptr) const {
    return {.validation = validation_.log,
            .window = window != nullptr ? window->surface() : render::WindowSurface()};
  }

 private:
  ScratchFolder folder_;
  Validation validation_;
};

Frame filled(Color color) {
  Canvas canvas({200, 100});
  canvas.quad({0, 0, 200, 100}, color, Quad::box(0, 0));
  return canvas.frame;
}

bool shows(const Window& window, Color color) {
  return eventually([&] { return pixel(pixels_of(window.handle), 100, 50) == color; });
}

TEST_CASE("a window starts on the system's first GPU, and work off screen on the discrete one") {
  const Window window;
  const Machine machine({.gpus = "id"});
  if (!machine.ready(&window)) return;
  CHECK(render::Device::create(machine.options(&window)).value().name() == "integrated");
  CHECK(render::Device::create(machine.options()).value().name() == "discrete");
  render::DeviceOptions named = machine.options(&window);
  named.gpu = "discrete";
  CHECK(render::Device::create(named).value().name() == "discrete");
}

TEST_CASE("a GPU that cannot be opened, or cannot make a swapchain, gives way to the next") {
  const std::string call = GENERATE("vkCreateSwapchainKHR", "vkCreateDevice");
  const Window window;
  const Machine machine({.gpus = "di"});
  if (!machine.ready(&window)) return;
  inject({.calls = call, .result = VK_ERROR_INITIALIZATION_FAILED});
  auto thread = render::RenderThread::create({.device = machine.options(&window)}).value();
  thread.publish(filled(rgb(0x204080)));
  REQUIRE(thread.wait_idle());
  CHECK(thread.device_name() == "integrated");
  CHECK(shows(window, rgb(0x204080)));
}

TEST_CASE("when no GPU opens, the error names each") {
  const Machine machine({.gpus = "di"});
  if (!machine.ready()) return;
  inject({.calls = "vkCreateDevice", .times = always, .result = VK_ERROR_INITIALIZATION_FAILED});
  const Result<render::Device> device = render::Device::create(machine.options());
  REQUIRE_FALSE(device);
  CHECK(contains(device.error().message, "discrete: Vulkan could not open the device"));
  CHECK(contains(device.error().message, "integrated: Vulkan could not open the device"));
}

TEST_CASE("a FIFO display with many images never has two pictures waiting") {
  const auto [images, told] = GENERATE(table<std::uint32_t, double>({{3, 1.0 / 30}, {4, 0}}));
  const Seconds refresh(told > 0 ? told : 1.0 / 60);
  const Window window;
  const Machine machine({.gpus = "i", .fifo_images = images});
  if (!machine.ready(&window)) return;
  render::DeviceOptions options = machine.options(&window);
  if (told > 0) options.window.refresh_interval = [refresh] { return refresh; };
  auto thread = render::RenderThread::create({.device = options}).value();
  take_present_times();
  const int before = calls_of("vkQueuePresentKHR");
  for (std::uint32_t frame = 0; calls_of("vkQueuePresentKHR") < before + 20; ++frame) {
    REQUIRE_FALSE(thread.error());
    thread.publish(filled(rgb(frame)));
    std::this_thread::sleep_for(std::chrono::milliseconds(4));
  }
  thread.publish(filled(rgb(0xFF8000)));
  CHECK(shows(window, rgb(0xFF8000)));

  // The display takes one picture at each refresh. Its phase is tried in tenths.
  const auto times = take_present_times();
  for (int tenth = 0; tenth < 10; ++tenth) {
    int waiting = 0;
    int most = 0;
    Seconds next_refresh = refresh * (tenth / 10.0);
    for (const auto time : times) {
      for (; next_refresh < time - times.front(); next_refresh += refresh)
        waiting = std::max(0, waiting - 1);
      most = std::max(most, ++waiting);
    }
    CHECK(most == 1);
  }
}

TEST_CASE("a picture for which the display has no image is shown later, with no further frame") {
  const VkResult result = GENERATE(VK_TIMEOUT, VK_NOT_READY, VK_ERROR_OUT_OF_DATE_KHR);
  const Window window;
  const Machine machine;
  if (!machine.ready(&window)) return;
  render::DeviceOptions options = machine.options(&window);
  options.window.exposed = [] { return false; };
  auto thread = render::RenderThread::create({.device = options}).value();
  thread.publish(filled(rgb(0xFF0000)));
  REQUIRE(shows(window, rgb(0xFF0000)));

  inject({.calls = "vkAcquireNextImageKHR", .times = always, .result = result});
  Frame frame = filled(rgb(0x00FF00));
  frame.screenshots = {RequestId{1}};
  thread.publish(std::move(frame));
  REQUIRE(thread.wait_idle());
  CHECK(withdraw_fault() == "vkAcquireNextImageKHR");
  CHECK(shows(window, rgb(0x00FF00)));
  REQUIRE(thread.wait_idle());
  CHECK(thread.take_results().screenshots.size() == 1);
}

TEST_CASE("a presenter says when its picture is still to be shown") {
  const Window window;
  const Machine machine;
  if (!machine.ready(&window)) return;
  const render::Device device = render::Device::create(machine.options(&window)).value();
  render::Presenter presenter = render::Presenter::create(device).value();
  inject({.calls = "vkAcquireNextImageKHR", .result = VK_TIMEOUT});
  for (const bool pending : {true, false}) {
    REQUIRE(presenter.draw(filled(white)));
    CHECK(presenter.picture_pending() == pending);
  }
}

TEST_CASE("a picture is held back if the buffer scale changes so that it no longer fits") {
  const Window window;
  const Machine machine;
  if (!machine.ready(&window)) return;
  int scale = 1;
  render::DeviceOptions options = machine.options(&window);
  options.window.buffer_scale = [&] { return scale; };
  options.window.with_scale_locked = [&](FunctionRef<void()> present) {
    scale = 3;
    present();
  };
  const render::Device device = render::Device::create(options).value();
  render::Presenter presenter = render::Presenter::create(device).value();
  const int before = calls_of("vkQueuePresentKHR");
  // On X11 the images stay at the window's 200 x 100.
  REQUIRE(presenter.draw(filled(white)));
  CHECK(calls_of("vkQueuePresentKHR") == before);
  CHECK(presenter.picture_pending());
}

TEST_CASE("a program whose device is lost keeps its textures, passes, picks and screenshots") {
  const Machine machine;
  if (!machine.ready()) return;
  const ScratchFolder folder;
  const auto run = [&](const std::string& fault) {
    const std::string script =
        "move 100 150\nkey f8\nkey f9\nclick\nscreenshot " + folder.path("last.png") + "\ndrawn\n";
    return run_program({ZUI_PROBE, "plain", "--size", "200x200", "--validate", "--no-config",
                        "--headless", "--script", "-"},
                       script, {"ZUI_FAULT=" + fault});
  };
  const Outcome undisturbed = run("vkQueueSubmit2 1000 -4");
  REQUIRE(contains(undisturbed.output, "picked 42\n"));
  const Picture picture = Picture::read_png(folder.path("last.png"));
  const auto before_count = [](const std::string& output) {
    return output.substr(0, output.rfind("42\n"));
  };

  int losses = 0;
  for (;; ++losses) {
    const Outcome outcome = run("vkQueueSubmit2 " + std::to_string(losses) + " -4 1");
    CAPTURE(losses, outcome.errors, outcome.output);
    REQUIRE(outcome.status == 0);
    if (!contains(outcome.errors, "the graphics device was lost; drawing goes on")) break;
    CHECK(before_count(outcome.output) == before_count(undisturbed.output));
    // The pass counts each frame that is recorded, and one more is.
    CHECK(std::stoi(outcome.output.substr(before_count(outcome.output).size() + 3)) >=
          std::stoi(undisturbed.output.substr(before_count(undisturbed.output).size() + 3)));
    CHECK((Picture::read_png(folder.path("last.png")).pixels == picture.pixels));
  }
  CHECK(losses >= 4);
}

TEST_CASE("a window whose device is lost, and slow to come back, gets a new swapchain") {
  const Machine machine;
  if (!machine.ready()) return;
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop;
  const auto probe = desktop.start({ZUI_PROBE, "plain", "--size", "200x200", "--validate"},
                                   {"ZUI_FAULT=vkAcquireNextImageKHR 4 -4 3", "ZUI_FAULT_GPUS=i"});
  const std::string window = desktop.wait_for_window(*probe);
  desktop.move_pointer(window, {100, 20});
  desktop.xdotool({"click", "1"});
  std::string typed;
  REQUIRE(eventually([&] {
    desktop.xdotool({"key", "a"});
    typed += 'a';
    return contains(probe->errors(), "device was lost");
  }));
  desktop.xdotool({"windowsize", window, "300", "200", "key", "b"});
  CHECK(eventually([&] { return contains(probe->output(), "text " + typed + "b\n"); }));
  CHECK(eventually([&] {
    const Picture picture = desktop.screenshot(desktop.area_of(window));
    return picture.size.x == 300 && picture.at({299, 50}) == 0x20C040 &&
           picture.at({2, 90}) == 0x0000FF && picture.at({38, 90}) == 0xFF8000;
  }));
  desktop.xdotool({"key", "F4"});
  CHECK(probe->wait() == 0);
  CHECK(probe->errors() ==
        "app-probe: the graphics device was lost; drawing goes on with Vulkan on integrated\n");
}

TEST_CASE("a torn-off window whose device is lost stays open, with its textures") {
  const Machine machine;
  if (!machine.ready()) return;
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Desktop desktop;
  const auto probe = desktop.start({ZUI_WINDOWS_PROBE, "--validate", "--no-config"},
                                   {"ZUI_FAULT=vkAcquireNextImageKHR 40 -4 1", "ZUI_FAULT_GPUS=i"});
  const auto shows_image = [&](const std::string& window, PixelVec point) {
    return eventually([&] {
      const Picture picture = desktop.screenshot(desktop.area_of(window));
      return picture.size.x > point.x && picture.at(point) == 0x20C040;
    });
  };
  const std::string main = desktop.wait_for_window(*probe);
  REQUIRE(shows_image(main, {350, 100}));
  desktop.xdotool({"windowmove", "--sync", main, "20", "40"});
  desktop.move_pointer(main, {235, 15});
  desktop.xdotool({"mousedown", "1"});
  desktop.move_pointer(main, {700, 100});
  desktop.xdotool({"mouseup", "1"});
  std::string torn = desktop.xdotool({"search", "--sync", "--onlyvisible", "--name", "^Image$"});
  torn.pop_back();
  REQUIRE(shows_image(torn, {100, 100}));
  REQUIRE(probe->errors().empty());

  // From here on only that window draws.
  desktop.xdotool({"key", "F2"});
  REQUIRE(eventually([&] { return !probe->errors().empty(); }));
  desktop.xdotool({"key", "F2", "windowsize", torn, "450", "300"});
  CHECK(shows_image(torn, {420, 100}));
  desktop.xdotool({"key", "F4"});
  CHECK(probe->wait() == 0);
  CHECK(probe->errors().ends_with("drawing goes on with Vulkan on integrated\n"));
}

}  // namespace
}  // namespace zui::test
