#pragma once

#include "gpu/vulkan.hpp"

namespace zui::render {

/// Owns a window's VkSurfaceKHR.
class Surface {
 public:
  Surface(const InstanceFunctions& api, const WindowSurface& window) : api_(api) {
    check(window.create(api.instance, &handle_), "use the window");
  }
  Surface(const Surface&) = delete;
  Surface& operator=(const Surface&) = delete;
  ~Surface() { ZUI_INSTANCE_FUNCTION(api_, vkDestroySurfaceKHR)(api_.instance, handle_, nullptr); }

  VkSurfaceKHR handle() const { return handle_; }
  bool supports(VkPhysicalDevice device, std::uint32_t queue_family) const {
    VkBool32 presents = VK_FALSE;
    const auto query = ZUI_INSTANCE_FUNCTION(api_, vkGetPhysicalDeviceSurfaceSupportKHR);
    return query(device, queue_family, handle_, &presents) == VK_SUCCESS && presents == VK_TRUE;
  }

 private:
  InstanceFunctions api_;
  VkSurfaceKHR handle_ = VK_NULL_HANDLE;
};

}  // namespace zui::render
