#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace zui::gltf::detail {

bool is_data_uri(std::string_view uri);
/// Nothing when the URI is malformed.
std::optional<std::string> decode_data_uri(std::string_view uri);
std::string make_data_uri(std::string_view media_type, std::string_view bytes);

/// The local paths that a URI may mean, likeliest first: exporters often forget to escape a percent
/// sign, or write Windows separators. Empty for a URI that names a host or another scheme.
std::vector<std::string> paths_of_uri(std::string_view uri);
std::string uri_of_path(std::string_view path);

/// Whether a path is absolute, or climbs out of the folder that it starts from.
bool leaves_folder(std::string_view path);
/// `path` as seen from `folder`, which ends with a slash.
std::string join_path(std::string_view folder, std::string_view path);
/// The way from `folder`, which ends with a slash, to `path`. Both are absolute and have no dots.
std::string relative_path(std::string_view folder, std::string_view path);
/// All up to and including the last slash, and all after it.
std::string_view folder_of(std::string_view path);
std::string_view file_name_of(std::string_view path);
/// The file name's last dot and what follows, if there is one.
std::string_view extension_of_path(std::string_view path);
bool equal_ignoring_case(std::string_view a, std::string_view b);

}  // namespace zui::gltf::detail
