#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include <zui/ui/settings_reader.hpp>

namespace zui {

/// At most the first `limit` bytes of a file of settings, for a SettingsReader. It fails for
/// anything but a regular file, and never waits on a pipe.
Result<std::string> read_settings_file(const std::string& path, std::size_t limit);

/// Replaces or creates the file, and creates its folders for this user alone. A reader, or a crash,
/// meets the old text or the new, never a part. A symbolic link stays one.
Result<> write_settings_file(const std::string& path, std::string_view text);

}  // namespace zui
