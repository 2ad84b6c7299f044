// What can be told from a path's text. std::filesystem will not do: MinGW's takes "//server/share"
// for two folders, and MSVC's reads narrow strings in the user's code page.

#include "os/paths.hpp"

#include <algorithm>

#include <zui/base/text.hpp>

namespace zui::os {
namespace {

using Names = std::vector<std::string_view>;

/// The names after the root, without ".".
Names names_in(std::string_view path) {
  Names names;
  for (std::size_t at = root_length(path); at < path.size();) {
    const std::string_view name = path.substr(at, path.find('/', at) - at);
    if (!name.empty() && name != ".") names.push_back(name);
    at += name.size() + 1;
  }
  return names;
}

std::string root_of(std::string_view path) {
  std::string root(path.substr(0, root_length(path)));
  if (!root.empty() && !root.ends_with('/')) root += '/';
  return root;
}

std::string joined(std::string root, const Names& names) {
  for (const std::string_view name : names) root.append(name).append("/");
  if (!names.empty()) root.pop_back();
  return root.empty() ? "." : root;
}

std::size_t name_start(std::string_view path) {
  return std::max(root_length(path), path.rfind('/') + 1);
}

}  // namespace

std::string join_path(Path folder, Path path) {
  std::string start = with_slashes(folder);
  const std::string rest = with_slashes(path);
  const std::size_t root = root_length(rest);
  if (root > 1) return root_of(rest) + rest.substr(root);
  // A lone slash is the root of the folder's drive.
  if (root == 1) start = root_length(start) > 0 ? root_of(start) : "/";
  if (!start.empty() && !start.ends_with('/')) start += '/';
  return start + rest.substr(root);
}

std::string normal_path(Path path) {
  std::string text = with_slashes(path);
  if (text.empty()) return text;
  Names kept;
  for (const std::string_view name : names_in(text)) {
    if (name == ".." && !kept.empty() && kept.back() != "..") {
      kept.pop_back();
    } else if (name != ".." || root_length(text) == 0) {
      kept.push_back(name);
    }
  }
  return joined(root_of(text), kept);
}

std::string relative_path(Path folder, Path path) {
  const std::string start = with_slashes(folder);
  std::string end = with_slashes(path);
  if (lower_case(root_of(start)) != lower_case(root_of(end))) return end;
  const Names from = names_in(start);
  const Names to = names_in(end);
  const auto [left, entered] = std::ranges::mismatch(from, to);
  Names way(static_cast<std::size_t>(from.end() - left), "..");
  way.insert(way.end(), entered, to.end());
  return joined("", way);
}

bool leaves_folder(Path path) {
  std::string text(path);
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with('/') || text.find(':') == 1) return true;
  const auto unusable = [](std::string_view name) {
    return name != ".." && usable_name(name) != name;
  };
  const auto climbs = [](Path way) { return (normal_path(way) + '/').starts_with("../"); };
  return climbs(path) || climbs(text) || std::ranges::any_of(names_in(text), unusable);
}

std::string path_of_uri_path(std::string_view path) {
  std::string text = with_slashes(path);
  const bool drive =
      text.starts_with('/') && text.find(':') == 2 && root_length(text.substr(1)) > 1;
  return text.erase(0, drive ? 1 : 0);
}

bool is_root(Path path) { return root_length(path) == path.size(); }

std::string folder_of(Path path) {
  const std::string text = with_slashes(path);
  return text.substr(0, name_start(text));
}

std::string file_name_of(Path path) {
  const std::string text = with_slashes(path);
  return text.substr(name_start(text));
}

std::string extension_of_path(Path path) {
  const std::string name = file_name_of(path);
  return name.substr(std::min(name.rfind('.'), name.size()));
}

tl::unexpected<Error> failure(std::error_code error) {
  std::string message = error.message();
  message[0] = lower_case(message[0]);
  return fail(std::move(message));
}

}  // namespace zui::os
