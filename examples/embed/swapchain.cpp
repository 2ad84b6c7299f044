#include "swapchain.hpp"

#include <algorithm>

#include <GLFW/glfw3.h>

namespace {

// On an SRGB target ZUI blends in linear light; on a UNORM one, as browsers do. Either works.
VkSurfaceFormatKHR surface_format(const Device& device) {
  std::uint32_t count = 0;
  vkGetPhysicalDeviceSurfaceFormatsKHR(device.physical, device.surface, &count, nullptr);
  std::vector<VkSurfaceFormatKHR> formats(count);
  vkGetPhysicalDeviceSurfaceFormatsKHR(device.physical, device.surface, &count, formats.data());
  const auto srgb =
      std::ranges::find(formats, VK_FORMAT_B8G8R8A8_SRGB, &VkSurfaceFormatKHR::format);
  return srgb != formats.end() ? *srgb : formats.at(0);
}

}  // namespace

Swapchain::Swapchain(const Device& device) : device_(device) {
  const VkCommandPoolCreateInfo pool_info{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, nullptr,
                                          VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          device.queue_family};
  VkCommandPool pool = VK_NULL_HANDLE;
  check(vkCreateCommandPool(device.handle, &pool_info, nullptr, &pool), "create a command pool");
  lasting_.add([&device, pool] { vkDestroyCommandPool(device.handle, pool, nullptr); });
  for (Slot& each : slots_) {
    const VkCommandBufferAllocateInfo buffer{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                             nullptr, pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    check(vkAllocateCommandBuffers(device.handle, &buffer, &each.commands), "allocate commands");
    const VkFenceCreateInfo fence{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO, nullptr,
                                  VK_FENCE_CREATE_SIGNALED_BIT};
    check(vkCreateFence(device.handle, &fence, nullptr, &each.finished), "create a fence");
    lasting_.add([&device, &each] { vkDestroyFence(device.handle, each.finished, nullptr); });
    each.acquired = device.make_semaphore(lasting_);
  }
}

bool Swapchain::rebuild(VkExtent2D wanted) {
  VkSurfaceCapabilitiesKHR limits{};
  check(vkGetPhysicalDeviceSurfaceCapabilitiesKHR(device_.physical, device_.surface, &limits),
        "measure the window");
  // On Wayland the surface has no size of its own.
  size = limits.currentExtent.width == UINT32_MAX ? wanted : limits.currentExtent;
  if (size.width == 0 || size.height == 0) return false;
  check(vkDeviceWaitIdle(device_.handle), "finish drawing");
  until_resize_.run();

  const VkSurfaceFormatKHR chosen = surface_format(device_);
  format = chosen.format;
  const VkSwapchainCreateInfoKHR info{.sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
                                      .surface = device_.surface,
                                      .minImageCount = limits.minImageCount,
                                      .imageFormat = format,
                                      .imageColorSpace = chosen.colorSpace,
                                      .imageExtent = size,
                                      .imageArrayLayers = 1,
                                      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
                                      .preTransform = limits.currentTransform,
                                      .compositeAlpha = VK_COMPOSITE_ALPHA_OPAQUE_BIT_KHR,
                                      .presentMode = VK_PRESENT_MODE_FIFO_KHR,
                                      .clipped = VK_TRUE};
  check(vkCreateSwapchainKHR(device_.handle, &info, nullptr, &handle_), "create a swapchain");
  until_resize_.add([this] { vkDestroySwapchainKHR(device_.handle, handle_, nullptr); });

  std::uint32_t count = 0;
  vkGetSwapchainImagesKHR(device_.handle, handle_, &count, nullptr);
  std::vector<VkImage> images(count);
  vkGetSwapchainImagesKHR(device_.handle, handle_, &count, images.data());
  pictures_.clear();
  for (VkImage image : images) {
    pictures_.push_back(
        {device_.view_of(image, format, until_resize_), device_.make_semaphore(until_resize_)});
  }
  return true;
}

VkCommandBuffer Swapchain::begin_frame() {
  check(vkWaitForFences(device_.handle, 1, &slot().finished, VK_TRUE, UINT64_MAX), "wait");
  int width = 0;
  int height = 0;
  glfwGetFramebufferSize(device_.window, &width, &height);
  const VkExtent2D wanted{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  stale_ = stale_ || wanted.width != size.width || wanted.height != size.height;
  VkResult acquired = VK_ERROR_OUT_OF_DATE_KHR;
  while (acquired == VK_ERROR_OUT_OF_DATE_KHR) {
    if (stale_ && !rebuild(wanted)) return VK_NULL_HANDLE;
    acquired = vkAcquireNextImageKHR(device_.handle, handle_, UINT64_MAX, slot().acquired,
                                     VK_NULL_HANDLE, &current_);
    stale_ = acquired == VK_ERROR_OUT_OF_DATE_KHR;
  }
  check(acquired, "get the window's next image");
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(slot().commands, &begin), "begin a frame");
  return slot().commands;
}

void Swapchain::begin_rendering() {
  const Attachment& target = pictures_[current_].target;
  transition(slot().commands, target, VK_IMAGE_LAYOUT_UNDEFINED,
             VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL);
  const VkRenderingAttachmentInfo color{.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                                        .imageView = target.view,
                                        .imageLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                                        .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                        .clearValue = {{{0, 0, 0, 1}}}};
  const VkRenderingInfo rendering{.sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
                                  .renderArea = {{0, 0}, size},
                                  .layerCount = 1,
                                  .colorAttachmentCount = 1,
                                  .pColorAttachments = &color};
  vkCmdBeginRendering(slot().commands, &rendering);
}

void Swapchain::end_frame() {
  const Slot& frame = slot();
  const Picture& picture = pictures_[current_];
  vkCmdEndRendering(frame.commands);
  transition(frame.commands, picture.target, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
             VK_IMAGE_LAYOUT_PRESENT_SRC_KHR);
  check(vkEndCommandBuffer(frame.commands), "end a frame");

  const VkPipelineStageFlags stage = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT;
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .waitSemaphoreCount = 1,
                            .pWaitSemaphores = &frame.acquired,
                            .pWaitDstStageMask = &stage,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &frame.commands,
                            .signalSemaphoreCount = 1,
                            .pSignalSemaphores = &picture.drawn};
  check(vkResetFences(device_.handle, 1, &frame.finished), "reset a fence");
  check(vkQueueSubmit(device_.queue, 1, &submit, frame.finished), "submit a frame");
  ++submitted_;

  const VkPresentInfoKHR present{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                                 .waitSemaphoreCount = 1,
                                 .pWaitSemaphores = &picture.drawn,
                                 .swapchainCount = 1,
                                 .pSwapchains = &handle_,
                                 .pImageIndices = &current_};
  const VkResult shown = vkQueuePresentKHR(device_.queue, &present);
  stale_ = shown == VK_ERROR_OUT_OF_DATE_KHR;
  if (!stale_) check(shown, "show a frame");
}

std::uint64_t Swapchain::finished_frames() const {
  // Frame n used slot n - 1, and only after the frame before it there had finished.
  const auto busy = [&](std::uint64_t frame) {
    const Slot& used = slots_[(frame - 1) % slots_.size()];
    return frame + slots_.size() > submitted_ &&
           vkGetFenceStatus(device_.handle, used.finished) != VK_SUCCESS;
  };
  std::uint64_t frame = submitted_;
  while (frame > 0 && busy(frame)) --frame;
  return frame;
}
