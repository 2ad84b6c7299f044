#pragma once

#include <array>

#include "device.hpp"

/// The window's images and two frames in flight. Frames are numbered from 1.
class Swapchain {
 public:
  explicit Swapchain(const Device& device);

  /// Starts a frame, or returns null while the window has no area.
  VkCommandBuffer begin_frame();
  /// Begins dynamic rendering to the window's image, which it clears.
  void begin_rendering();
  /// Ends the rendering, submits and presents.
  void end_frame();

  /// The last frame that the device is known to have finished.
  std::uint64_t finished_frames() const;
  /// Whether the window has changed, so that the last frame may not show.
  bool stale() const { return stale_; }

  VkExtent2D size{};
  VkFormat format = VK_FORMAT_UNDEFINED;

 private:
  struct Slot {
    VkCommandBuffer commands = VK_NULL_HANDLE;
    VkFence finished = VK_NULL_HANDLE;
    VkSemaphore acquired = VK_NULL_HANDLE;
  };
  struct Picture {
    Attachment target{};
    VkSemaphore drawn = VK_NULL_HANDLE;
  };

  bool rebuild(VkExtent2D wanted);
  Slot& slot() { return slots_[submitted_ % slots_.size()]; }

  const Device& device_;
  std::array<Slot, 2> slots_{};
  std::uint64_t submitted_ = 0;
  VkSwapchainKHR handle_ = VK_NULL_HANDLE;
  std::vector<Picture> pictures_;
  std::uint32_t current_ = 0;
  bool stale_ = true;
  Cleanup lasting_;
  Cleanup until_resize_;
};
