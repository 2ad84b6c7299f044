#pragma once

// What the desktop offers apart from windows. Each system has its own definitions. A `wake` has a
// frame run, and must be safe from any thread and at any time.

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include <zui/ui/widgets/file_dialog_host.hpp>

namespace zui::detail {

/// `parent` is a Window::native_handle(), or zero. Null where the desktop has no file dialog.
std::unique_ptr<NativeFileDialog> open_native_file_dialog(const FileRequest& request,
                                                          std::uintptr_t parent,
                                                          const std::function<void()>& wake);

/// Follows whether the user wants programs to be dark or light.
class ColorScheme {
 public:
  virtual ~ColorScheme() = default;
  /// Nothing while the desktop has not said. It is cheap enough for every pass.
  virtual std::optional<bool> dark() = 0;
};

/// Null where there is no desktop to ask.
std::unique_ptr<ColorScheme> watch_color_scheme(const std::function<void()>& wake);

}  // namespace zui::detail
