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

}  // namespace zui::detail
