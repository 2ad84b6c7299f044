#include "platform/glfw/window_system.hpp"

#include "os/windows.hpp"

namespace zui::detail {

bool on_x11() { return false; }
bool on_wayland() { return false; }
std::shared_ptr<ScaleWatcher> watch_scale() { return nullptr; }

void set_native_owner(std::uintptr_t window, std::uintptr_t owner) {
  auto* const handle = reinterpret_cast<HWND>(window);  // NOLINT(performance-no-int-to-ptr)
  // For a top-level window, this "parent" is the owner.
  SetWindowLongPtrW(handle, GWLP_HWNDPARENT, static_cast<LONG_PTR>(owner));
  if (owner == 0) return;
  SetWindowPos(handle, HWND_TOP, 0, 0, 0, 0, SWP_NOMOVE | SWP_NOSIZE | SWP_NOACTIVATE);
}

void confine_pointer(std::optional<PixelRect> area) {
  const RECT bounds = area ? RECT{area->x, area->y, area->right(), area->bottom()} : RECT{};
  ClipCursor(area ? &bounds : nullptr);
}

}  // namespace zui::detail
