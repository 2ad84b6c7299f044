#pragma once

#include <chrono>
#include <functional>
#include <span>
#include <vector>

#include "gpu/gpu.hpp"
#include "present/surface.hpp"

namespace zui::render {

/// One more than the least, so that drawing need not wait for the display to let one go.
ZUI_RENDER_API std::uint32_t choose_image_count(const VkSurfaceCapabilitiesKHR& surface);
/// The window's own size, or `wanted` within its limits where the window follows the swapchain.
ZUI_RENDER_API PixelVec choose_extent(const VkSurfaceCapabilitiesKHR& surface, PixelVec wanted);
/// UNORM if possible, so that the UI blends as it does in a screenshot.
ZUI_RENDER_API VkSurfaceFormatKHR choose_format(std::span<const VkSurfaceFormatKHR> formats);

/// Throws unless the device can make images for its window.
void try_swapchain(const Device& device);

/// A window's surface and images, which are rebuilt when its size changes or they are out of date.
class Swapchain {
 public:
  struct Picture {
    std::uint32_t index = 0;
    VkImage image = VK_NULL_HANDLE;
    VkImageView view = VK_NULL_HANDLE;
    ImageDesc desc{};
    /// To signal when drawing ends. It belongs to the image and not to a frame, since only the
    /// image's next acquisition shows that the display has done with it.
    VkSemaphore drawn = VK_NULL_HANDLE;
    /// The number that its user gave to what it holds. It is 0 in a new image.
    std::uint64_t holds = 0;
  };

  Swapchain(const Gpu& gpu, const Device& device, const WindowSurface& window, bool vsync);
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  /// Null when the window has no area or is not being shown; `acquired` is then left alone.
  Picture* acquire(PixelVec size, VkSemaphore acquired);
  /// False when the window had changed so that the picture could not be shown. `changes` are
  /// where it differs from the one before.
  bool present(const Picture& picture, std::span<const PixelRect> changes);
  /// Whether the last acquire() found no image, though the window has an area.
  bool starved() const { return starved_; }
  /// When to draw the next picture.
  std::chrono::steady_clock::time_point ready_at() const { return ready_at_; }

 private:
  using Clock = std::chrono::steady_clock;
  friend void try_swapchain(const Device& device);

  /// The least time between two presents. It is zero where the display's queue sets the pace.
  Clock::duration present_gap() const;
  int buffer_scale() const { return window_.buffer_scale ? window_.buffer_scale() : 1; }
  /// False when the window has a size that cannot be drawn. It may leave the images stale.
  bool rebuild(PixelVec size);
  VkPresentModeKHR present_mode() const;
  void adopt_images(const ImageDesc& desc);
  void destroy(VkSwapchainKHR swapchain);

  const Gpu& gpu_;
  const VolkDeviceTable& vk_;
  DeviceHandles handles_;
  WindowSurface window_;
  Surface surface_;
  VkQueue queue_;
  bool vsync_;
  bool incremental_;
  VkSwapchainKHR swapchain_ = VK_NULL_HANDLE;
  VkPresentModeKHR mode_ = VK_PRESENT_MODE_FIFO_KHR;
  std::vector<Picture> pictures_;
  Clock::time_point ready_at_{};
  Clock::time_point presented_at_{};
  bool starved_ = false;
  PixelVec built_for_{};
  bool stale_ = true;
  /// Whether Vulkan called the image in hand suboptimal, and whether it did the one before.
  bool suboptimal_ = false;
  bool complained_ = false;
};

}  // namespace zui::render
