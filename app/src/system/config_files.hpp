#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <zui/base/result.hpp>

namespace zui::detail {

/// At most the first `limit` bytes of a regular file; nothing if there is no such file.
Result<std::optional<std::string>> read_start(const std::string& path, std::size_t limit);
/// Creates the folders on the way. A reader, or a crash, meets the old text or the new, never a
/// part.
Result<> replace_file(const std::string& path, std::string_view text);
/// Renames the file to a name that is free, and returns that.
Result<std::string> set_aside(const std::string& path);

}  // namespace zui::detail
