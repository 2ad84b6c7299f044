#include <zui/render/device.hpp>

#include "platform/glfw/dispatch_lock.hpp"
#include "platform/glfw/glfw_window.hpp"
#include "platform/glfw/put_pixels.hpp"
#include "platform/glfw/window_system.hpp"

// After Vulkan's header, or it would not declare the functions that use Vulkan's types.
#include <GLFW/glfw3.h>

namespace zui::detail {

Result<> GlfwWindow::vulkan_surface(render::WindowSurface& surface) const {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  if (names == nullptr) {
    return fail(
        "no Vulkan device can draw to a window; install your GPU's Vulkan driver, or "
        "mesa-vulkan-drivers");
  }
  surface.instance_extensions = {names, names + count};
  surface.create = [handle = handle_](VkInstance instance, VkSurfaceKHR* made) {
    return glfwCreateWindowSurface(instance, handle, nullptr, made);
  };
  surface.put_pixels = put_pixels_for(handle_);
  surface.refresh_interval = [this] { return Seconds(refresh_seconds_.load()); };
  if (on_wayland()) {
    surface.buffer_scale = [this] { return buffer_scale_.load(); };
    surface.with_scale_locked = [](FunctionRef<void()> body) { DispatchLock::get().present(body); };
  }
  return {};
}

}  // namespace zui::detail
