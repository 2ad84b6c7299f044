#pragma once

// Searching folders. Unlike std::filesystem, these take UTF-8 paths of any length on Windows.

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

namespace zui {

/// Where find_files() gives up.
struct FileSearchOptions {
  int depth = 4;                      ///< How many levels of subfolders it enters.
  std::size_t max_files = 10'000;     ///< How many files it returns.
  std::size_t max_entries = 200'000;  ///< How many names it looks at.
  std::function<bool()> stop{};       ///< Ends the search by returning true.
};

/// What find_files() returns.
struct FoundFiles {
  /// Each from the folder that was searched, with slashes, in no order.
  std::vector<std::string> paths{};
  /// False if `stop`, `max_files` or `max_entries` ended the search.
  bool complete = true;
};

/// The regular files in a folder and its subfolders whose names are `wanted`. It passes over what
/// is hidden, links to folders, and subfolders that cannot be read.
Result<FoundFiles> find_files(std::string_view folder, FunctionRef<bool(std::string_view)> wanted,
                              const FileSearchOptions& options = {});

/// The absolute form of a path, with slashes and without "." or "..". It follows no links.
std::string full_path(std::string_view path);

}  // namespace zui
