// The fault layer lies above the validation layer, which therefore sees only what really happened,
// and reports whatever has leaked when the device is destroyed.

#include <random>
#include <set>

#include <zui/render/render_thread.hpp>

#include "fault_layer.hpp"
#include "support/desktop.hpp"
#include "window.hpp"

namespace zui::test {
namespace {

constexpr int for_good = 1'000'000;
constexpr const char* waits =
    "vkQueueSubmit2 vkWaitSemaphores vkGetSemaphoreCounterValue vkQueueWaitIdle "
    "vkAcquireNextImageKHR vkQueuePresentKHR vkCreateSwapchainKHR";

/// Every instance that this program or its children make from now on has the layer.
render::DeviceOptions faulty_options(const Validation& validation, const Window* window = nullptr) {
  set_variable("VK_ADD_LAYER_PATH", ZUI_LAYERS);
  set_variable("VK_INSTANCE_LAYERS", "VK_LAYER_ZUI_faults");
  render::DeviceOptions options = device_options(validation);
  if (window != nullptr) options.window = window->surface();
  return options;
}

Frame plain_frame(PixelVec size) {
  Canvas canvas(size);
  canvas.quad({0, 0, 20, 20}, white, Quad::box(0, 0));
  return canvas.frame;
}

/// A textured, selected mesh under a handle, with a pick and a screenshot.
Frame busy_frame() {
  Stage stage;
  Material material = paint({1, 1, 1, 1});
  material.base_color_texture.image = std::make_shared<Image>(solid({4, 4}, rgb(0x008000)));
  stage.highlights.edit(stage.place(stage.add_mesh(square(), material))) = Highlight::Active;
  const OverlayMesh handle{.lines = {{2, 2, 0}, {3, 3, 0}}};
  stage.view.overlays = {{.mesh = std::make_shared<OverlayMesh>(handle), .line_color = white}};
  const SceneView view = stage.publish();
  Frame frame = frame_of(view);
  frame.picks = {{RequestId{1}, view.scene, view.camera, view.size, {32, 32, 1, 1}}};
  frame.screenshots = {RequestId{2}};
  return frame;
}

/// A presenter's whole life. Once a call has failed, the later ones must fail alike.
Result<FrameResults> present(
    const render::Device& device, const std::vector<Frame>& frames,
    FunctionRef<void(const Frame&)> before = [](const Frame&) {}) {
  Result<render::Presenter> presenter = render::Presenter::create(device);
  if (!presenter) return fail(presenter.error());
  Result<> result;
  for (const Frame& frame : frames) {
    before(frame);
    if (result) result = presenter->draw(frame);
  }
  if (result) result = presenter->finish();
  FrameResults results = presenter->take_results();
  if (result) return results;
  const Result<> later = presenter->draw(frames.front());
  CHECK((!later && later.error().message == result.error().message));
  return fail(result.error());
}

void check_answers(const FrameResults& results) {
  CHECK(results.picks.at(0).tokens == std::vector{PickToken{1}});
  CHECK_COLOR(pixel(results.screenshots.at(0).image, 32, 32), rgb(0x008000));
}

/// Runs `attempt` with the fault at the first call that it concerns, then at the second, and so on
/// until it strikes no more. A failure must name `cause`. Returns the names of the calls struck.
std::multiset<std::string> at_each_call(Fault fault, std::string_view cause,
                                        FunctionRef<Result<>()> attempt) {
  std::multiset<std::string> struck;
  for (fault.after = 0;; ++fault.after) {
    inject(fault);
    const Result<> result = attempt();
    const std::string call = withdraw_fault();
    const std::string message = result ? "" : result.error().message;
    CAPTURE(fault.after, call, message);
    if (call.empty()) {
      CHECK(result);
      return struck;
    }
    struck.insert(call);
    // Only another heap, or having nothing left to do, makes a failure harmless.
    const bool may_pass = call == "vkAllocateMemory" || call == "vkQueueWaitIdle" ||
                          call == "vkWaitSemaphores" || call == "vkGetSemaphoreCounterValue";
    if (cause.empty()) {
      CHECK(result);
    } else {
      CHECK((result ? may_pass : contains(message, cause)));
    }
  }
}

TEST_CASE("memory running out at any call gives one clear error, or the right picture") {
  const Validation validation;
  const Result<render::Device> device = render::Device::create(faulty_options(validation));
  if (!device) return skip(device.error().message);
  const std::vector frames{busy_frame()};
  const auto attempt = [&] { return present(*device, frames).map(check_answers); };

  const auto struck = at_each_call({}, "out of graphics memory", attempt);
  for (const char* call : {"vkCreateImage", "vkCreateBuffer", "vkCreateGraphicsPipelines"}) {
    CHECK(struck.count(call) >= 5);
  }
  // One refusal is met with a smaller block, and only a lasting one is an error.
  CHECK(at_each_call({.calls = "vkAllocateMemory"}, "", attempt).size() >= 4);
  at_each_call({.calls = "vkAllocateMemory", .times = for_good}, "no room for another", attempt);
}

TEST_CASE("a device that cannot be opened is named as the cause") {
  const Validation validation;
  const render::DeviceOptions options = faulty_options(validation);
  if (const auto device = render::Device::create(options); !device)
    return skip(device.error().message);
  inject({.calls = "vkCreateDevice", .result = VK_ERROR_DEVICE_LOST});
  const auto thread = render::RenderThread::create({.device = options});
  CHECK(withdraw_fault() == "vkCreateDevice");
  REQUIRE_FALSE(thread);
  CHECK(contains(thread.error().message, "could not open the device"));
}

TEST_CASE("a window's presenter meets each fault at each call") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  const Result<render::Device> device = render::Device::create(faulty_options(validation, &window));
  if (!device) return skip(device.error().message);
  const std::vector<Frame> frames{{.ui = {.size = {200, 100}}},
                                  {.ui = {.size = {200, 100}}},
                                  {.ui = {.size = {90, 120}}},
                                  {.ui = {.size = {90, 120}}}};
  const auto attempt = [&] {
    return present(*device, frames, [&](const Frame& frame) { window.resize(frame.ui.size); })
        .map([](const FrameResults&) {});
  };

  CHECK(at_each_call({}, "out of graphics memory", attempt).count("vkGetSwapchainImagesKHR") >= 4);
  const Fault lost{.calls = waits, .times = for_good, .result = VK_ERROR_DEVICE_LOST};
  CHECK(at_each_call(lost, "device was lost", attempt).count("vkQueueSubmit2") >= frames.size());
  const Fault gone{.calls =
                       "vkAcquireNextImageKHR vkQueuePresentKHR vkCreateSwapchainKHR "
                       "vkGetPhysicalDeviceSurfaceCapabilitiesKHR "
                       "vkGetPhysicalDeviceSurfaceFormatsKHR",
                   .result = VK_ERROR_SURFACE_LOST_KHR};
  CHECK(at_each_call(gone, "the window is gone", attempt).size() > 2 * frames.size());
}

TEST_CASE("a swapchain that is out of date or suboptimal loses no picture and no request") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  const Result<render::Device> device = render::Device::create(faulty_options(validation, &window));
  if (!device) return skip(device.error().message);
  render::Presenter presenter = render::Presenter::create(*device).value();

  const auto attempt = [&] {
    for (const PixelVec size : {PixelVec{200, 100}, PixelVec{90, 120}}) {
      window.resize(size);
      Frame frame = plain_frame(size);
      frame.screenshots = {RequestId{1}};
      const int shown = calls_of("vkQueuePresentKHR");
      if (Result<> drawn = presenter.draw(frame); !drawn) return drawn;
      CHECK(calls_of("vkQueuePresentKHR") > shown);
      if (Result<> finished = presenter.finish(); !finished) return finished;
      CHECK(presenter.take_results().screenshots.size() == 1);
    }
    return Result<>();
  };
  for (const int times : {1, 3}) {
    const Fault stale{.calls = "vkAcquireNextImageKHR vkQueuePresentKHR vkCreateSwapchainKHR",
                      .times = times,
                      .result = VK_ERROR_OUT_OF_DATE_KHR};
    CHECK(at_each_call(stale, "", attempt).size() == 6);
    const Fault poor{.calls = "vkAcquireNextImageKHR vkQueuePresentKHR",
                     .times = times,
                     .result = VK_SUBOPTIMAL_KHR};
    CHECK(at_each_call(poor, "", attempt).size() == 4);
  }

  // Each of these counts the swapchains that ten frames take while a fault lasts.
  const auto rebuilds = [&](const char* call, VkResult result) {
    const int before = calls_of("vkCreateSwapchainKHR");
    inject({.calls = call, .times = for_good, .result = result});
    for (int frame = 0; frame < 10; ++frame) REQUIRE(presenter.draw(plain_frame({90, 120})));
    CHECK(withdraw_fault() == call);
    return calls_of("vkCreateSwapchainKHR") - before;
  };
  CHECK(rebuilds("vkQueuePresentKHR", VK_SUBOPTIMAL_KHR) == 1);
  CHECK(rebuilds("vkAcquireNextImageKHR", VK_TIMEOUT) == 0);
  CHECK(rebuilds("vkAcquireNextImageKHR", VK_ERROR_OUT_OF_DATE_KHR) <= 80);
  CHECK(attempt());
}

TEST_CASE("a storm of resizes ends with every request answered, and memory does not pile up") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  auto thread = render::RenderThread::create({.device = faulty_options(validation, &window)});
  if (!thread) return skip(thread.error().message);
  SceneView view = busy_frame().views[0];
  const auto memory_at_rest = [&] {
    view.size = {200, 100};
    window.resize(view.size);
    for (int frame = 0; frame < 2; ++frame) {
      thread->publish(frame_of(view));
      REQUIRE(thread->wait_idle());
    }
    return thread->stats().memory_used;
  };
  const std::uint64_t before = memory_at_rest();

  constexpr std::size_t resizes = 300;
  std::mt19937 random(5);
  std::uniform_int_distribution side(1, 400);
  for (std::size_t step = 0; step < resizes; ++step) {
    // The window changes while the thread draws, and a frame's size is often not the window's.
    const PixelVec size{side(random), side(random)};
    window.resize(size);
    if (step % 3 != 0) view.size = step % 17 == 0 ? PixelVec{0, 0} : size;
    Frame frame = frame_of(view);
    frame.screenshots = {RequestId{step}};
    thread->publish(std::move(frame));
    if (step % 5 == 0) REQUIRE(thread->wait_idle());
  }
  CHECK(memory_at_rest() <= 2 * before);
  CHECK(thread->take_results().screenshots.size() == resizes);
}

TEST_CASE("a program whose device fails exits with 1 and one message") {
  const auto [fault, cause] = GENERATE(table<std::string, std::string>({
      {"vkAllocateMemory 0 -2", "out of graphics memory"},
      {"vkCreateGraphicsPipelines 1 -1", "out of memory"},
      {"vkQueueSubmit2 0 -4", "device was lost"},
      {"vkWaitSemaphores 1 -4", "device was lost"},
  }));
  const Validation validation;
  if (const auto device = render::Device::create(faulty_options(validation)); !device) {
    return skip(device.error().message);
  }
  if (const auto missing = Desktop::missing()) return skip(*missing);
  const Words environment{"ZUI_FAULT=" + fault};
  const auto check_end = [wanted = cause](int status, const std::string& errors) {
    CAPTURE(errors);
    CHECK(status == 1);
    CHECK(std::ranges::count(errors, '\n') == 1);
    CHECK(contains(errors, wanted));
  };

  const Words command{ZUI_PROBE, "--size", "200x200", "--validate", "--no-config"};
  Words headless = command;
  headless.insert(headless.end(), {"--headless", "--script", "-"});
  const Outcome outcome = run_program(headless, "move 100 150\nclick\n", environment);
  check_end(outcome.status, outcome.errors);

  const Desktop desktop;
  const auto program = desktop.start(command, environment);
  const int status = program->wait();
  check_end(status, program->errors());
}

}  // namespace
}  // namespace zui::test
