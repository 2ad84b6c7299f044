#pragma once

// ZUI's paths are strings in UTF-8. On Windows std::filesystem may take a plain string to be in the
// user's code page, so convert with these.

#include <algorithm>
#include <filesystem>
#include <string>
#include <string_view>

namespace zui {

/// The path that a UTF-8 string names.
inline std::filesystem::path to_path(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

/// A path in UTF-8, with slashes between its names.
inline std::string path_text(const std::filesystem::path& path) {
  // MinGW's generic form would drop the first slash of "//server/share".
  const std::u8string text = path.u8string();
  std::string result(text.begin(), text.end());
  std::ranges::replace(result, static_cast<char>(std::filesystem::path::preferred_separator), '/');
  return result;
}

}  // namespace zui
