#include "window.hpp"

#include <set>
#include <span>
#include <utility>

namespace zui::test {
namespace {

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
    for (int frame = 0; frame < 9; ++frame) {
      --canvas.frame.ui.quads[0].color.r;
      REQUIRE(presenter.draw(canvas.frame));
    }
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

TEST_CASE("one device serves two windows, and a window outlasts its presenter") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  GLFWwindow* other = glfwCreateWindow(200, 100, "other", nullptr, nullptr);
  int surfaces = 0;
  const render::WindowSurface second{.create = [&](VkInstance instance, VkSurfaceKHR* surface) {
    ++surfaces;
    return glfwCreateWindowSurface(instance, other, nullptr, surface);
  }};
  const Validation validation;
  render::DeviceOptions options = device_options(validation);
  const Result<render::Device> offscreen = render::Device::create(options);
  if (!offscreen) return skip(offscreen.error().message);
  CHECK_FALSE(render::Presenter::create(*offscreen, {.window = second}));

  options.window = window.surface();
  const render::Device device = render::Device::create(options).value();
  render::Presenter lasting = render::Presenter::create(device).value();
  const Canvas canvas({200, 100});
  for (int round = 1; round <= 2; ++round) {
    render::Presenter passing = render::Presenter::create(device, {.window = second}).value();
    CHECK(surfaces == round);
    CHECK(passing.draw(canvas.frame));
    CHECK(lasting.draw(canvas.frame));
  }
}

/// Stands between the presenter and the real swapchain: it keeps an image back, or reports a
/// result of its choosing, and notes which semaphores were used.
struct Compositor {
  VkQueue queue = VK_NULL_HANDLE;
  bool keep_one = false;
  bool return_kept = false;
  std::optional<std::uint32_t> kept;
  VkResult acquire_result = VK_SUCCESS;
  VkResult present_result = VK_SUCCESS;
  int swapchains = 0;
  std::vector<VkSemaphore> acquired_with;
  std::vector<std::pair<std::uint32_t, VkSemaphore>> presented;
  /// What the last present named as changed.
  std::vector<PixelRect> changes;
};

Compositor& compositor() {
  static Compositor the_one;
  return the_one;
}

std::uint32_t acquire_and_wait(VkDevice device, VkSwapchainKHR swapchain, std::uint64_t timeout) {
  const VkFenceCreateInfo info{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  VkFence fence = VK_NULL_HANDLE;
  vkCreateFence(device, &info, nullptr, &fence);
  std::uint32_t index = 0;
  CHECK(vkAcquireNextImageKHR(device, swapchain, timeout, VK_NULL_HANDLE, fence, &index) ==
        VK_SUCCESS);
  vkWaitForFences(device, 1, &fence, VK_TRUE, timeout);
  vkDestroyFence(device, fence, nullptr);
  return index;
}

VKAPI_ATTR VkResult VKAPI_CALL acquire(VkDevice device, VkSwapchainKHR swapchain,
                                       std::uint64_t timeout, VkSemaphore semaphore, VkFence fence,
                                       std::uint32_t* index) {
  Compositor& self = compositor();
  if (const VkResult result = std::exchange(self.acquire_result, VK_SUCCESS); result != VK_SUCCESS)
    return result;
  self.acquired_with.push_back(semaphore);
  if (std::exchange(self.keep_one, false)) self.kept = acquire_and_wait(device, swapchain, timeout);
  if (!std::exchange(self.return_kept, false)) {
    return vkAcquireNextImageKHR(device, swapchain, timeout, semaphore, fence, index);
  }
  *index = self.kept.value();
  const VkSubmitInfo signal{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .signalSemaphoreCount = 1,
                            .pSignalSemaphores = &semaphore};
  return vkQueueSubmit(self.queue, 1, &signal, VK_NULL_HANDLE);
}

VKAPI_ATTR VkResult VKAPI_CALL present(VkQueue queue, const VkPresentInfoKHR* info) {
  compositor().presented.emplace_back(*info->pImageIndices, *info->pWaitSemaphores);
  compositor().changes.clear();
  if (const auto* regions = static_cast<const VkPresentRegionsKHR*>(info->pNext)) {
    const VkPresentRegionKHR& region = *regions->pRegions;
    for (const auto& [at, size, layer] : std::span(region.pRectangles, region.rectangleCount)) {
      compositor().changes.push_back(
          {at.x, at.y, static_cast<int>(size.width), static_cast<int>(size.height)});
    }
  }
  CHECK(vkQueuePresentKHR(queue, info) == VK_SUCCESS);
  return std::exchange(compositor().present_result, VK_SUCCESS);
}

VKAPI_ATTR VkResult VKAPI_CALL create_swapchain(VkDevice device,
                                                const VkSwapchainCreateInfoKHR* info,
                                                const VkAllocationCallbacks* allocator,
                                                VkSwapchainKHR* made) {
  ++compositor().swapchains;
  return vkCreateSwapchainKHR(device, info, allocator, made);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL device_function(VkDevice device, const char* name) {
  const std::string_view wanted = name;
  if (wanted == "vkAcquireNextImageKHR") return reinterpret_cast<PFN_vkVoidFunction>(acquire);
  if (wanted == "vkQueuePresentKHR") return reinterpret_cast<PFN_vkVoidFunction>(present);
  if (wanted == "vkCreateSwapchainKHR")
    return reinterpret_cast<PFN_vkVoidFunction>(create_swapchain);
  return vkGetDeviceProcAddr(device, name);
}

VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL instance_function(VkInstance instance, const char* name) {
  if (std::string_view(name) != "vkGetDeviceProcAddr") return vkGetInstanceProcAddr(instance, name);
  return reinterpret_cast<PFN_vkVoidFunction>(device_function);
}

TEST_CASE("images out of order keep their semaphores, and either call's result rebuilds") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  render::DeviceOptions options = device_options(validation);
  options.window = window.surface();
  Result<render::Device> device = render::Device::create(options);
  if (!device) return skip(device.error().message);
  intercept(*device, instance_function);
  Compositor& seen = compositor() = {.queue = device->queue()};
  render::Presenter presenter = render::Presenter::create(*device).value();
  const Canvas canvas({200, 100});

  for (int frame = 0; frame < 24; ++frame) {
    seen.keep_one = frame % 6 == 1;
    seen.return_kept = frame % 6 == 4;
    REQUIRE(presenter.draw(canvas.frame));
  }
  REQUIRE(seen.swapchains == 1);
  for (const auto& [image, semaphore] : seen.presented) {
    for (const auto& other : seen.presented)
      CHECK((image == other.first) == (semaphore == other.second));
  }
  // Acquire semaphores go round at a steady pace, which the images do not keep.
  const std::size_t slots = std::set(seen.acquired_with.begin(), seen.acquired_with.end()).size();
  bool images_in_step = true;
  for (std::size_t frame = slots; frame < seen.acquired_with.size(); ++frame) {
    CHECK(seen.acquired_with[frame] == seen.acquired_with[frame - slots]);
    images_in_step =
        images_in_step && seen.presented[frame].first == seen.presented[frame - slots].first;
  }
  CHECK((slots > 1 && !images_in_step));

  const auto rebuilds_after = [&](VkResult& call, VkResult result) {
    const int before = seen.swapchains;
    call = result;
    for (int frame = 0; frame < 3; ++frame) REQUIRE(presenter.draw(canvas.frame));
    return seen.swapchains - before;
  };
  CHECK(rebuilds_after(seen.acquire_result, VK_ERROR_OUT_OF_DATE_KHR) == 1);
  CHECK(rebuilds_after(seen.present_result, VK_ERROR_OUT_OF_DATE_KHR) == 1);
  CHECK(rebuilds_after(seen.present_result, VK_SUBOPTIMAL_KHR) == 1);
}

TEST_CASE(
    "a window that reports exposes is presented only its changes, and any other every frame") {
  const Window window;
  if (window.handle == nullptr) return skip("Xvfb is not installed");
  const Validation validation;
  render::DeviceOptions options = device_options(validation);
  options.window = window.surface();
  const bool reports = GENERATE(true, false);
  if (reports) options.window.exposed = [] { return false; };
  Result<render::Device> device = render::Device::create(options);
  if (!device) return skip(device.error().message);
  if (!device->incremental_present()) return skip("the driver has no incremental present");
  intercept(*device, instance_function);
  const Compositor& seen = compositor() = {};
  render::Presenter presenter = render::Presenter::create(*device).value();

  // Enough to have drawn each of the swapchain's images.
  Canvas canvas({200, 100});
  for (int frame = 0; frame < 10; ++frame) {
    canvas.quad({frame * 16, 32, 4, 4}, white, Quad::box(0, 0));
    REQUIRE(presenter.draw(canvas.frame));
  }
  CHECK(seen.changes ==
        std::vector{reports ? PixelRect{144, 32, 16, 16} : PixelRect{0, 0, 200, 100}});
  REQUIRE(presenter.draw(canvas.frame));
  CHECK(seen.presented.size() == (reports ? 10 : 11));
}

}  // namespace
}  // namespace zui::test
