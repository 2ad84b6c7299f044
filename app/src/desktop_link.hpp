#pragma once

#include <zui/app/settings.hpp>

#include "platform/desktop.hpp"
#include "platform/platform.hpp"

namespace zui::detail {

/// Gives a person's UI the desktop's file dialogs and its choice of light or dark. It asks the
/// desktop nothing until the user opens a dialog or chooses to follow that.
class DesktopLink {
 public:
  explicit DesktopLink(std::function<void()> wake) : wake_(std::move(wake)) {}

  /// Call it in every pass, before the UI. The platform must outlive the UI's state.
  void update(Ui& ui, Settings& settings, const Platform& platform) {
    FileDialogHost& host = file_dialog_host(ui);
    if (!host.open_native) {
      host.open_native = [&platform, wake = wake_](const FileRequest& request) {
        return open_native_file_dialog(request, platform.dialog_parent(), wake);
      };
    }
    if (settings.preferences().theme != ThemeChoice::System) return;
    if (!scheme_) scheme_ = watch_color_scheme(wake_);
    const std::optional<bool> dark = *scheme_ ? (*scheme_)->dark() : std::nullopt;
    if (dark) settings.set_system_dark(*dark);
  }

 private:
  std::function<void()> wake_;
  /// Nothing until it is needed, and then null if there is none.
  std::optional<std::unique_ptr<ColorScheme>> scheme_;
};

}  // namespace zui::detail
