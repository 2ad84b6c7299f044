#include "platform/platform.hpp"

namespace zui::detail {

Result<Window*> Platform::open_window(const WindowOptions& options) {
  return create_window(options).map([this](std::unique_ptr<Window>&& window) {
    return windows.emplace_back(std::move(window)).get();
  });
}

void Platform::close_window(const Window& window) {
  std::erase_if(windows, [&](const auto& open) { return open.get() == &window; });
}

std::uintptr_t Platform::dialog_parent() const {
  for (const auto& window : windows) {
    if (window->focused()) return window->native_handle();
  }
  return windows.empty() ? 0 : windows.front()->native_handle();
}

}  // namespace zui::detail
