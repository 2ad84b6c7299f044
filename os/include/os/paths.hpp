#pragma once

// Paths come back as strings, which is how the public API and the stored files hold them.

#include <filesystem>
#include <string>

#include <zui/base/result.hpp>

namespace zui::os {

using Path = std::filesystem::path;

/// `path` as seen from `folder`. An absolute `path` stands for itself.
std::string join_path(const Path& folder, const Path& path);
/// The same path without "." and "..", and with no slash at its end. It does not look at the disk.
std::string normal_path(const Path& path);
/// The way from `folder` to `path`. Both are absolute and have no dots.
std::string relative_path(const Path& folder, const Path& path);
/// Whether a path is absolute, or climbs out of the folder that it starts from.
bool leaves_folder(const Path& path);
/// All up to and including the last slash.
std::string folder_of(Path path);
std::string file_name_of(const Path& path);
/// The file name's last dot and what follows, if there is one.
std::string extension_of_path(const Path& path);

/// An absolute path whose folder has no links or dots. The file itself need not exist.
Result<std::string> absolute_path(const Path& path);
/// An absolute path with no links at all. The file itself need not exist.
Result<std::string> follow_links(const Path& path);
/// Whether anything has this name, a dangling link included.
bool name_is_taken(const Path& path);
/// Whether both paths lead to one regular file.
bool same_file(const Path& a, const Path& b);

/// The user's own folder, or the root if the system names none.
std::string home_folder();
/// The folder for all programs' settings. Empty if the system names none.
std::string config_home();
/// Creates a folder and those above it, for this user alone. A failure shows when a file is written
/// there.
void create_private_folders(const Path& folder);
/// Creates a folder for this user alone, named `prefix` and some fresh letters.
Result<std::string> create_unique_folder(const Path& prefix);

/// The system's words for an error, in lower case and without a path.
tl::unexpected<Error> failure(std::error_code error);

}  // namespace zui::os
