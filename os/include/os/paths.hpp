#pragma once

// Paths are strings, which is how the public API and the stored files hold them: any bytes on
// Linux, and UTF-8 on Windows. There they may have backslashes, and come back with slashes.

#include <cstdint>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include <zui/base/result.hpp>

namespace zui::os {

using Path = std::string_view;

/// The same path, with a slash for each of this system's separators.
std::string with_slashes(Path path);
/// The length of the "/", "C:/" or "//server/share/" that a path with slashes starts with, if any.
std::size_t root_length(Path path);
/// A file name as near to `name` as this system lets an ordinary file have.
std::string usable_name(std::string_view name);

/// `path` as seen from `folder`. An absolute `path` stands for itself.
std::string join_path(Path folder, Path path);
/// The same path without "." and "..", and with no slash at its end but a root's. It does not look
/// at the disk.
std::string normal_path(Path path);
/// The way from `folder` to `path`, or `path` itself if it is on another drive. Both are absolute
/// and have no dots.
std::string relative_path(Path folder, Path path);
/// Whether a path is absolute or climbs out of the folder that it starts from, on Linux or on
/// Windows, or has a name that this system would take for a device or a stream.
bool leaves_folder(Path path);
/// The path that the decoded path of a URI stands for. On Windows "/C:/a" is "C:/a".
std::string path_of_uri_path(std::string_view path);
/// Whether a normal, absolute path has no folder above it.
bool is_root(Path path);
/// All up to and including the last slash.
std::string folder_of(Path path);
std::string file_name_of(Path path);
/// The file name's last dot and what follows, if there is one.
std::string extension_of_path(Path path);

/// An absolute path whose folder has no links or dots. The file itself need not exist.
Result<std::string> absolute_path(Path path);
/// An absolute path with no links at all. The file itself need not exist.
Result<std::string> follow_links(Path path);
/// Whether anything has this name, a dangling link included.
bool name_is_taken(Path path);
/// Whether both paths lead to one regular file.
bool same_file(Path a, Path b);

enum class PathKind : std::uint8_t { Missing, File, Folder, Special };

/// Follows links. Fails where it cannot be told, as within a folder that may not be entered.
tl::expected<PathKind, std::error_code> kind_of(Path path);

struct FolderEntry {
  std::string name{};
  /// A link counts as what it leads to, and a broken one as a file.
  bool folder = false;
  bool hidden = false;
};

/// In no order.
tl::expected<std::vector<FolderEntry>, std::error_code> list_folder(Path folder);
/// Such as "C:". Linux has none.
std::vector<std::string> drives();

/// Creates a folder and those above it.
std::error_code create_folders(Path folder);
std::error_code rename_file(Path from, Path to);
/// Removes a file, a link or an empty folder, if it can.
void remove_file(Path path);
/// Removes as much of a folder as it can. It does not follow links.
void remove_folder(Path folder);

/// The current directory, or the home folder if that has gone.
std::string working_folder();
/// The user's own folder, or the root if the system names none.
std::string home_folder();
/// The folder for all programs' settings. Empty if the system names none.
std::string config_home();
/// Creates a folder and those above it, for this user alone. A failure shows when a file is written
/// there.
void create_private_folders(Path folder);
/// Creates a folder for this user alone, named `prefix` and some fresh letters.
Result<std::string> create_unique_folder(Path prefix);

/// The system's words for an error, in lower case and without a path.
tl::unexpected<Error> failure(std::error_code error);

}  // namespace zui::os
