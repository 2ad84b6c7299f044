#pragma once

// Include it last: windows.h's macros take common names.

#include <algorithm>

#include "os/windows.hpp"
#include "support/catch.hpp"
#include "support/process.hpp"

namespace zui::test {

inline std::string with_backslashes(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return path;
}

/// A new folder whose path has over 300 characters, many of them in no code page.
inline std::string long_folder(const ScratchFolder& scratch) {
  std::string path = scratch.path("シーン");
  for (int level = 0; level < 6; ++level) path += "/Ünï Проект " + std::string(40, 'x');
  REQUIRE_FALSE(os::create_folders(path));
  return path;
}

/// A top-level window of this class that the process has, once there is one.
inline HWND window_of(int process, const wchar_t* kind, bool visible = true) {
  HWND window = nullptr;
  REQUIRE(eventually([&] {
    for (window = nullptr; (window = FindWindowExW(nullptr, window, kind, nullptr)) != nullptr;) {
      DWORD owner = 0;
      GetWindowThreadProcessId(window, &owner);
      if (static_cast<int>(owner) == process && (IsWindowVisible(window) != 0) == visible)
        return true;
    }
    return false;
  }));
  return window;
}

}  // namespace zui::test
