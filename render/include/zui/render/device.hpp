#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include <vulkan/vulkan_core.h>

#include <zui/base/function_ref.hpp>
#include <zui/base/rect.hpp>
#include <zui/base/result.hpp>
#include <zui/base/seconds.hpp>
#include <zui/render/export.hpp>

namespace zui::render {

/// A borrowed Vulkan 1.3 device with `dynamicRendering` and `synchronization2` enabled. The three
/// handles are required.
struct DeviceHandles {
  VkInstance instance = VK_NULL_HANDLE;
  VkPhysicalDevice physical_device = VK_NULL_HANDLE;
  VkDevice device = VK_NULL_HANDLE;
  /// Where the instance's functions come from. Default: the system's loader.
  PFN_vkGetInstanceProcAddr get_instance_proc_addr = nullptr;
  /// Whether the device has `samplerAnisotropy` enabled.
  bool anisotropy = false;
};

/// Collects the validation layer's warnings and errors. Safe on any thread. It may outlive the
/// device, and then also holds what the layer said about the device's destruction.
class ZUI_RENDER_API ValidationLog {
 public:
  void add(std::string message);
  /// The messages since the last call.
  std::vector<std::string> take();

 private:
  std::mutex mutex_;
  std::vector<std::string> messages_;
};

/// New pixels for a part of a window.
struct WindowPixels {
  /// Where they go, in physical pixels.
  PixelRect area{};
  /// Blue, green, red and alpha for each pixel. Top row first, with no padding between rows.
  std::span<const std::byte> bytes{};
};

/// How to make a surface for a window, with any window library. The default is no window.
struct WindowSurface {
  /// The instance extensions that `create` needs, as from glfwGetRequiredInstanceExtensions.
  std::vector<std::string> instance_extensions{};
  /// Makes a new surface, as glfwCreateWindowSurface does. Device::create calls it to test the
  /// devices, and Presenter::create to draw. Each destroys the surface that it made.
  std::function<VkResult(VkInstance, VkSurfaceKHR*)> create{};
  /// Says whether the window has lost its contents since the last call, as when it is uncovered.
  /// The presenter asks before each picture, and presents none that the window already shows.
  /// Default: none, and every frame is presented.
  std::function<bool()> exposed{};
  /// Copies pixels into the window. A device that draws on the CPU then makes no swapchain, and
  /// passes on only what changed. Default: none.
  std::function<Result<>(std::span<const WindowPixels>)> put_pixels{};
  /// The time between the display's refreshes, or zero if it is unknown. With it, `vsync` keeps at
  /// most one picture waiting, and never waits for a hidden window. Default: none, and pictures
  /// queue for the display; a RenderThread acts as if it were unknown.
  std::function<Seconds()> refresh_interval{};
  /// On Wayland, the surface's buffer scale. Images are made a multiple of it. Default: 1.
  std::function<int()> buffer_scale{};
  /// Calls its argument, which presents, while no other thread can change that scale. Default:
  /// none is needed.
  std::function<void(FunctionRef<void()>)> with_scale_locked{};
};

/// Which device to open, and how.
struct DeviceOptions {
  /// Part of a device's name, in any case; "lavapipe" and "cpu" name the software one. Default: for
  /// a window the system's first GPU, which drives the display; otherwise a discrete one, or else
  /// an integrated one. Software comes last. If a device fails to open, the next is tried.
  std::string gpu{};
  /// Where the validation layer reports, with synchronisation validation. Default: no validation.
  std::shared_ptr<ValidationLog> validation{};
  /// A window that the device must be able to draw to. Default: none, and it draws only off screen.
  WindowSurface window{};
};

/// Owns a Vulkan instance, and a device with one queue that draws and presents.
class ZUI_RENDER_API Device {
 public:
  /// Opens a device. The error names what is missing: a loader, a suitable device, or the
  /// validation layer.
  static Result<Device> create(const DeviceOptions& options = {});
  Device(Device&&) noexcept;
  Device& operator=(Device&&) noexcept;
  ~Device();

  /// The driver's name for the device.
  const std::string& name() const;
  /// Whether the device draws on the CPU.
  bool software() const;
  /// Whether VK_KHR_incremental_present is enabled, as it is for a window if the driver has it.
  bool incremental_present() const;
  const DeviceHandles& handles() const;
  VkQueue queue() const;
  std::uint32_t queue_family() const;
  /// The DeviceOptions::window that the device was chosen for.
  const WindowSurface& window() const;

 private:
  struct State;
  explicit Device(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
