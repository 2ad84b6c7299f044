#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <vulkan/vulkan.h>

struct GLFWwindow;

/// Throws std::runtime_error if `result` is an error.
void check(VkResult result, const char* action);

/// Runs what it was given in reverse order, so that nothing leaks when a constructor throws.
class Cleanup {
 public:
  Cleanup() = default;
  Cleanup(const Cleanup&) = delete;
  Cleanup& operator=(const Cleanup&) = delete;
  ~Cleanup() { run(); }

  void add(std::function<void()> step) { steps_.push_back(std::move(step)); }
  void run() {
    for (; !steps_.empty(); steps_.pop_back()) steps_.back()();
  }

 private:
  std::vector<std::function<void()>> steps_;
};

struct Attachment {
  VkImage image = VK_NULL_HANDLE;
  VkImageView view = VK_NULL_HANDLE;
  VkImageAspectFlags aspect = VK_IMAGE_ASPECT_COLOR_BIT;
};

/// Moves an image to another layout, after all earlier work on it.
void transition(VkCommandBuffer commands, const Attachment& target, VkImageLayout from,
                VkImageLayout to);

/// The engine's window and Vulkan device.
class Device {
 public:
  /// With `validate`, the validation layer prints what it finds.
  explicit Device(bool validate);

  /// `owner` destroys what these make.
  Attachment view_of(VkImage image, VkFormat format, Cleanup& owner) const;
  Attachment make_image(VkExtent2D size, VkFormat format, VkImageUsageFlags usage,
                        VkSampleCountFlagBits samples, Cleanup& owner) const;
  VkSemaphore make_semaphore(Cleanup& owner) const;

  GLFWwindow* window = nullptr;
  VkInstance instance = VK_NULL_HANDLE;
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice handle = VK_NULL_HANDLE;
  std::uint32_t queue_family = 0;
  VkQueue queue = VK_NULL_HANDLE;

 private:
  void open_window();
  void create_instance(bool validate);
  void choose_device();
  void create_device();

  Cleanup cleanup_;
};
