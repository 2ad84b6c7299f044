#pragma once

#include <cstdint>
#include <vector>

#include <vulkan/vulkan.h>

/// Stands for an engine: it has its own device, command buffer and render target, calls libvulkan
/// directly, and knows nothing of ZUI. Its functions throw std::runtime_error.
class Host {
 public:
  static constexpr std::uint32_t width = 480;
  static constexpr std::uint32_t height = 270;
  static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_SRGB;

  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  ~Host();

  /// With `validate`, the validation layer prints what it finds.
  void start(bool validate);

  void begin_frame();
  /// Begins rendering to the target, and draws the engine's own picture: a sky over a field.
  void begin_rendering();
  /// Ends the rendering, submits the frame, waits for it, and returns its RGBA pixels.
  std::vector<std::uint8_t> end_frame();

  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  VkCommandBuffer commands = VK_NULL_HANDLE;

 private:
  void create_instance(bool validate);
  void create_device();
  void create_target();
  VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);
  void transition(VkImageLayout from, VkImageLayout to);

  VkQueue queue_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkImage image_ = VK_NULL_HANDLE;
  VkImageView view_ = VK_NULL_HANDLE;
  VkBuffer readback_ = VK_NULL_HANDLE;
  VkDeviceMemory image_memory_ = VK_NULL_HANDLE;
  VkDeviceMemory readback_memory_ = VK_NULL_HANDLE;
};
