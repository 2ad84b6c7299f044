#pragma once

#include <cstdint>
#include <functional>

namespace zui::detail {

/// A key's press or release in X11's terms, which AT-SPI uses under Wayland too.
struct RawKey {
  std::uint32_t keysym = 0;
  std::uint32_t code = 0;
  std::uint32_t modifiers = 0;
  bool down = true;
};

/// While set, it sees each key of every window first, and returns true to keep it from the UI. It
/// is for the main thread, and like the screen readers' bridge there is one in a process.
inline std::function<bool(RawKey)>& key_filter() {
  static std::function<bool(RawKey)> filter;
  return filter;
}

}  // namespace zui::detail
