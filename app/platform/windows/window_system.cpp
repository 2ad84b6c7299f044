#include "platform/glfw/window_system.hpp"

#include "os/windows.hpp"

namespace zui::detail {

bool on_x11() { return false; }
bool on_wayland() { return false; }
std::shared_ptr<ScaleWatcher> watch_scale() { return nullptr; }

void confine_pointer(std::optional<PixelRect> area) {
  const RECT bounds = area ? RECT{area->x, area->y, area->right(), area->bottom()} : RECT{};
  ClipCursor(area ? &bounds : nullptr);
}

}  // namespace zui::detail
