#include "present/swapchain.hpp"

#include <algorithm>
#include <limits>
#include <thread>
#include <utility>

namespace zui::render {

std::uint32_t choose_image_count(const VkSurfaceCapabilitiesKHR& surface) {
  const std::uint32_t wanted = surface.minImageCount + 1;
  const bool unlimited = surface.maxImageCount == 0;
  return unlimited ? wanted : std::min(wanted, surface.maxImageCount);
}

PixelVec choose_extent(const VkSurfaceCapabilitiesKHR& surface, PixelVec wanted) {
  VkExtent2D extent = surface.currentExtent;
  if (extent.width == std::numeric_limits<std::uint32_t>::max()) {
    extent = to_extent(wanted);
    const auto& [least, most] = std::pair(surface.minImageExtent, surface.maxImageExtent);
    extent.width = std::min(std::max(extent.width, least.width), most.width);
    extent.height = std::min(std::max(extent.height, least.height), most.height);
  }
  return {static_cast<std::int32_t>(extent.width), static_cast<std::int32_t>(extent.height)};
}

VkSurfaceFormatKHR choose_format(std::span<const VkSurfaceFormatKHR> formats) {
  if (formats.empty()) throw Failure("the window offers no pixel format");
  for (const VkFormat wanted : {VK_FORMAT_B8G8R8A8_UNORM, VK_FORMAT_R8G8B8A8_UNORM,
                                VK_FORMAT_B8G8R8A8_SRGB, VK_FORMAT_R8G8B8A8_SRGB}) {
    for (const VkSurfaceFormatKHR& offer : formats) {
      if (offer.format == wanted && offer.colorSpace == VK_COLOR_SPACE_SRGB_NONLINEAR_KHR) {
        return offer;
      }
    }
  }
  return formats.front();
}

void try_swapchain(const Device& device) {
  const Gpu gpu(device.handles());
  // A window that follows its swapchain takes any size, and is given no picture here.
  Swapchain(gpu, device, device.window(), true).rebuild({64, 64});
}

Swapchain::Swapchain(const Gpu& gpu, const Device& device, const WindowSurface& window, bool vsync)
    : gpu_(gpu),
      vk_(gpu.vk),
      handles_(device.handles()),
      window_(window),
      surface_(instance_functions(handles_), window),
      queue_(device.queue()),
      vsync_(vsync),
      incremental_(device.incremental_present()) {
  if (!surface_.supports(handles_.physical_device, device.queue_family())) {
    throw Failure(device.name() + " cannot draw to this window");
  }
}

Swapchain::~Swapchain() { destroy(swapchain_); }

Swapchain::Picture* Swapchain::acquire(PixelVec size, VkSemaphore acquired) {
  // Some compositors never release an image of a hidden window, and requests must still be
  // answered.
  constexpr std::uint64_t patience_ns = 100'000'000;
  constexpr std::chrono::milliseconds pause_when_starved{50};
  constexpr int attempts = 8;
  starved_ = false;
  if (area_of(size) == 0) return nullptr;
  const int scale = buffer_scale();
  size = {(size.x + scale - 1) / scale * scale, (size.y + scale - 1) / scale * scale};
  std::this_thread::sleep_until(ready_at_);
  const Clock::time_point began = Clock::now();
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if ((stale_ || size != built_for_) && !rebuild(size)) return nullptr;
    if (stale_) continue;
    std::uint32_t index = 0;
    const VkResult result = vk_.vkAcquireNextImageKHR(handles_.device, swapchain_, patience_ns,
                                                      acquired, VK_NULL_HANDLE, &index);
    suboptimal_ = result == VK_SUBOPTIMAL_KHR;
    stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
    if (result == VK_ERROR_OUT_OF_DATE_KHR) continue;
    if (result == VK_TIMEOUT || result == VK_NOT_READY) break;
    check(result, "get the window's next image");
    ready_at_ = began + present_gap();
    return &pictures_[index];
  }
  starved_ = true;
  ready_at_ = Clock::now() + pause_when_starved;
  return nullptr;
}

// FIFO shows one picture at each refresh, so those that come a refresh apart cannot pile up,
// however many images there are. A mailbox keeps only the newest, and is paced just to spare the
// GPU.
Swapchain::Clock::duration Swapchain::present_gap() const {
  if (!vsync_ || !window_.refresh_interval) return {};
  const Seconds told = window_.refresh_interval();
  const Seconds refresh = told > Seconds(0) ? told : Seconds(1.0 / 60);
  // The margin is for a rate that was rounded up, as from 59.94.
  const double share = mode_ == VK_PRESENT_MODE_FIFO_KHR ? 1.005 : told > Seconds(0) ? 0.5 : 0.25;
  return std::chrono::duration_cast<Clock::duration>(refresh * share);
}

bool Swapchain::present(const Picture& picture, std::span<const PixelRect> changes) {
  std::vector<VkRectLayerKHR> rects;
  for (const PixelRect& rect : changes) rects.push_back({{rect.x, rect.y}, to_extent(rect.size())});
  const VkPresentRegionKHR region{count_of(rects), rects.data()};
  const VkPresentRegionsKHR regions{VK_STRUCTURE_TYPE_PRESENT_REGIONS_KHR, nullptr, 1, &region};
  const VkPresentInfoKHR info{.sType = VK_STRUCTURE_TYPE_PRESENT_INFO_KHR,
                              .pNext = incremental_ ? &regions : nullptr,
                              .waitSemaphoreCount = 1,
                              .pWaitSemaphores = &picture.drawn,
                              .swapchainCount = 1,
                              .pSwapchains = &swapchain_,
                              .pImageIndices = &picture.index};
  if (mode_ == VK_PRESENT_MODE_FIFO_KHR)
    std::this_thread::sleep_until(presented_at_ + present_gap());
  VkResult result = VK_ERROR_OUT_OF_DATE_KHR;
  // The scale may have changed during the drawing, and a compositor ends a client that commits a
  // buffer which is no multiple of it.
  const auto send = [&] {
    const PixelVec size = picture.desc.size;
    if (size.x % buffer_scale() != 0 || size.y % buffer_scale() != 0) return;
    presented_at_ = Clock::now();
    result = vk_.vkQueuePresentKHR(queue_, &info);
  };
  window_.with_scale_locked ? window_.with_scale_locked(send) : send();
  stale_ = result == VK_ERROR_OUT_OF_DATE_KHR;
  if (stale_) return false;
  check(result, "show the picture");
  // Some windows are never optimal, so a complaint that new images did not end is left alone.
  const bool complains = suboptimal_ || result == VK_SUBOPTIMAL_KHR;
  stale_ = complains && !complained_;
  complained_ = complains;
  return true;
}

VkPresentModeKHR Swapchain::present_mode() const {
  if (vsync_ && !window_.refresh_interval) return VK_PRESENT_MODE_FIFO_KHR;
  const InstanceFunctions api = instance_functions(handles_);
  const auto modes = enumerate<VkPresentModeKHR>(
      "list the ways to show a picture",
      ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceSurfacePresentModesKHR),
      handles_.physical_device, surface_.handle());
  for (const auto mode : {VK_PRESENT_MODE_MAILBOX_KHR, VK_PRESENT_MODE_IMMEDIATE_KHR}) {
    const bool tears = mode == VK_PRESENT_MODE_IMMEDIATE_KHR;
    if (std::ranges::find(modes, mode) != modes.end() && !(tears && vsync_)) return mode;
  }
  return VK_PRESENT_MODE_FIFO_KHR;
}

bool Swapchain::rebuild(PixelVec size) {
  const InstanceFunctions api = instance_functions(handles_);
  VkSurfaceCapabilitiesKHR surface{};
  check(ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceSurfaceCapabilitiesKHR)(
            handles_.physical_device, surface_.handle(), &surface),
        "measure the window");
  const PixelVec extent = choose_extent(surface, size);
  if (area_of(extent) == 0 || !gpu_.fits(extent)) return false;
  if (!stale_ && extent == built_for_) return true;
  const VkSurfaceFormatKHR format = choose_format(enumerate<VkSurfaceFormatKHR>(
      "list the window's formats", ZUI_INSTANCE_FUNCTION(api, vkGetPhysicalDeviceSurfaceFormatsKHR),
      handles_.physical_device, surface_.handle()));
  // The lowest mode on offer, which is the opaque one wherever that exists.
  const VkFlags alpha = surface.supportedCompositeAlpha & (~surface.supportedCompositeAlpha + 1);
  const bool upright = (surface.supportedTransforms & VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR) != 0;

  mode_ = present_mode();
  check(vk_.vkQueueWaitIdle(queue_), "finish drawing");
  const VkSwapchainCreateInfoKHR info{
      .sType = VK_STRUCTURE_TYPE_SWAPCHAIN_CREATE_INFO_KHR,
      .surface = surface_.handle(),
      .minImageCount = choose_image_count(surface),
      .imageFormat = format.format,
      .imageColorSpace = format.colorSpace,
      .imageExtent = to_extent(extent),
      .imageArrayLayers = 1,
      .imageUsage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT,
      .preTransform = upright ? VK_SURFACE_TRANSFORM_IDENTITY_BIT_KHR : surface.currentTransform,
      .compositeAlpha = static_cast<VkCompositeAlphaFlagBitsKHR>(alpha),
      .presentMode = mode_,
      // Covered pixels are drawn too, since later frames build on them.
      .clipped = VK_FALSE,
      .oldSwapchain = std::exchange(swapchain_, VK_NULL_HANDLE)};
  const VkResult result = vk_.vkCreateSwapchainKHR(handles_.device, &info, nullptr, &swapchain_);
  destroy(info.oldSwapchain);
  if (result != VK_SUCCESS) swapchain_ = VK_NULL_HANDLE;
  stale_ = result != VK_SUCCESS;
  // The window changed again since it was measured.
  if (result == VK_ERROR_OUT_OF_DATE_KHR) return true;
  check(result, "create the window's images");
  adopt_images({extent, format.format});
  // Not `size`: a window that lags behind its frames must be measured again until they agree.
  built_for_ = extent;
  return true;
}

void Swapchain::adopt_images(const ImageDesc& desc) {
  for (VkImage image : enumerate<VkImage>("list the window's images", vk_.vkGetSwapchainImagesKHR,
                                          handles_.device, swapchain_)) {
    pictures_.push_back({.index = count_of(pictures_), .image = image, .desc = desc});
    const VkImageViewCreateInfo view{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image,
                                     .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                     .format = desc.format,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    make(pictures_.back().view, "view the window's image", vk_.vkCreateImageView, handles_.device,
         &view);
    const VkSemaphoreCreateInfo semaphore{VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO};
    make(pictures_.back().drawn, "create a semaphore", vk_.vkCreateSemaphore, handles_.device,
         &semaphore);
  }
}

// The display may wait on the semaphores until their swapchain is gone.
void Swapchain::destroy(VkSwapchainKHR swapchain) {
  for (const Picture& picture : pictures_)
    vk_.vkDestroyImageView(handles_.device, picture.view, nullptr);
  vk_.vkDestroySwapchainKHR(handles_.device, swapchain, nullptr);
  for (const Picture& picture : pictures_)
    vk_.vkDestroySemaphore(handles_.device, picture.drawn, nullptr);
  pictures_.clear();
}

}  // namespace zui::render
