#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include <zui/base/result.hpp>

namespace zui::render {

/// A Vulkan 1.3 device with `dynamicRendering` and `synchronization2` enabled. It owns nothing.
struct DeviceHandles {
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  /// Where the instance's functions come from. Null means the system's loader.
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  /// Whether the device has `samplerAnisotropy` enabled.
  bool anisotropy = false;
};

/// The validation layer's warnings and errors. Safe on any thread. It may outlive the device, and
/// then holds what the layer said about the device's destruction too.
class ValidationLog {
 public:
  void add(std::string message);
  /// The messages since the last call.
  std::vector<std::string> take();

 private:
  std::mutex mutex_;
  std::vector<std::string> messages_;
};

/// How to reach a window, without naming the window library.
struct WindowSurface {
  /// As from glfwGetRequiredInstanceExtensions.
  std::vector<std::string> instance_extensions{};
  /// As glfwCreateWindowSurface. It is called once, inside Device::create, and the device owns the
  /// surface. Empty means no window.
  std::function<VkResult(VkInstance, VkSurfaceKHR*)> create{};
};

struct DeviceOptions {
  /// Part of a device's name, in any case; "lavapipe" and "cpu" name the software one. Empty takes
  /// the best: discrete, then integrated, then software.
  std::string gpu{};
  /// When set, the validation layer runs, with synchronisation validation, and reports here.
  std::shared_ptr<ValidationLog> validation{};
  WindowSurface window{};
};

/// A Vulkan instance, a device with one queue that draws and presents, and the window's surface.
class Device {
 public:
  /// Fails, naming the cause, with no loader, no suitable device, or no validation layer to run.
  static Result<Device> create(const DeviceOptions& options = {});
  Device(Device&&) noexcept;
  Device& operator=(Device&&) noexcept;
  ~Device();

  const std::string& name() const;
  /// Whether it draws on the CPU.
  bool software() const;
  const DeviceHandles& handles() const;
  VkQueue queue() const;
  std::uint32_t queue_family() const;
  /// Null with no window.
  VkSurfaceKHR surface() const;

 private:
  struct State;
  explicit Device(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
