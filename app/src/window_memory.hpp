#pragma once

#include <optional>
#include <string>

#include "platform/platform.hpp"

namespace zui::detail {

/// The main window's WindowPlacement from one run to the next, in the settings file "window".
class WindowMemory {
 public:
  /// Puts a hidden window where it last was. With an empty `folder`, nothing is read or written.
  Result<> restore(const std::string& folder, Window& window);
  /// Notes where the window is. That is worth keeping once the user has changed it, and beside
  /// other windows, whose places are kept too.
  void follow(const WindowState& state, bool by_user, bool has_others);
  Result<> store();

 private:
  std::string path_;
  std::optional<WindowPlacement> placement_;
  bool unsaved_ = false;
};

}  // namespace zui::detail
