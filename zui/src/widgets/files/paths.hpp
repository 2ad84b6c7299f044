#pragma once

// All that the file dialog asks of the file system. Paths are absolute, and any bytes.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/result.hpp>

#include "os/paths.hpp"

namespace zui::detail {

using os::FolderEntry;
using os::PathKind;

/// Folders first, then by name in any case, with "2" before "10". The top of a drive lists the
/// other drives as folders.
Result<std::vector<FolderEntry>> read_folder(const std::string& folder);

/// Follows links. Fails where it cannot be told, as within a folder that may not be entered.
Result<PathKind> kind_of(const std::string& path);

/// `path` from within `folder`, without "." and "..", and with no slash at its end.
std::string path_from(const std::string& folder, std::string_view path);

/// The path that a user means by `typed`, which may have spaces or quotes round it, start with "~",
/// or be a file URI.
Result<std::string> resolve_typed(const std::string& folder, std::string_view typed);

/// `"a" "b"`, and back. The parts keep their quotes. There are none if `text` is no such list.
std::string quoted_list(std::span<const std::string> names);
std::vector<std::string_view> split_quoted_list(std::string_view text);

/// Whether saving to `path` would replace a file. It fails if no file can have that path.
Result<bool> would_replace(const std::string& path);

/// Each with its dot and in lower case, from a list such as ".glb .gltf" or "*.png;*.jpg".
std::vector<std::string> split_extensions(std::string_view list);
bool has_extension(std::string_view name, const std::vector<std::string>& extensions);
/// `path`, and after it the first of the extensions if it has none of them.
std::string with_extension(std::string path, const std::vector<std::string>& extensions);

}  // namespace zui::detail
