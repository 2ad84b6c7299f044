#include "platform/glfw/window_system.hpp"

namespace zui::detail {

bool on_x11() { return false; }
bool on_wayland() { return false; }
std::shared_ptr<ScaleWatcher> watch_scale() { return nullptr; }

}  // namespace zui::detail
