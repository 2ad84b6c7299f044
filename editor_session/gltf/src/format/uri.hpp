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
/// Whether it is such as Windows's "//server/share/a", for which paths_of_uri() takes no URI.
inline bool is_on_a_share(std::string_view path) { return path.starts_with("//"); }
std::string uri_of_path(std::string_view path);

}  // namespace zui::gltf::detail
