#include "widgets/files/paths.hpp"

#include <algorithm>

#include <zui/base/text.hpp>
#include <zui/fonts/unicode.hpp>

#include "lists/sort_keys.hpp"
#include "os/text.hpp"

namespace zui::detail {
namespace {

/// Keys compare as bytes.
std::string sort_key(const FolderEntry& entry) {
  std::string name;
  fold_for_search(entry.name, name);
  std::string key(1, entry.folder ? 'a' : 'b');
  append_natural_key(name, key);
  return key.append(entry.name);
}

std::string_view unquoted(std::string_view text) {
  const bool quoted = text.size() >= 2 && text.front() == text.back() &&
                      (text.front() == '"' || text.front() == '\'');
  return quoted ? text.substr(1, text.size() - 2) : text;
}

/// `rest` is what follows "file:".
Result<std::string> path_of_uri(std::string_view rest) {
  if (rest.starts_with("//")) {
    const std::string_view host = rest.substr(2, rest.find('/', 2) - 2);
    if (!host.empty() && host != "localhost") {
      return fail("That file is on another computer, " + std::string(host) + '.');
    }
    rest.remove_prefix(2 + host.size());
  }
  std::string path = os::decode_percents(rest);
  if (path.find('\0') != std::string::npos) return fail("A path cannot hold a zero byte.");
  return path;
}

}  // namespace

Result<std::vector<FolderEntry>> read_folder(const std::string& folder) {
  auto listed = os::list_folder(folder);
  if (!listed) return fail("Cannot read " + folder + ": " + listed.error().message() + '.');
  for (const std::string& drive : os::drives()) {
    if (os::is_root(folder) && lower_case(drive + '/') != lower_case(folder)) {
      listed->push_back({.name = drive, .folder = true});
    }
  }
  std::vector<std::pair<std::string, FolderEntry>> keyed;
  for (FolderEntry& entry : *listed) {
    std::string key = sort_key(entry);
    keyed.emplace_back(std::move(key), std::move(entry));
  }
  std::sort(keyed.begin(), keyed.end(),
            [](const auto& a, const auto& b) { return a.first < b.first; });
  std::vector<FolderEntry> entries;
  entries.reserve(keyed.size());
  for (auto& [key, entry] : keyed) entries.push_back(std::move(entry));
  return entries;
}

Result<PathKind> kind_of(const std::string& path) {
  return os::kind_of(path).map_error([&](std::error_code error) {
    return Error{"Cannot reach " + path + ": " + error.message() + '.'};
  });
}

std::string path_from(const std::string& folder, std::string_view path) {
  return os::normal_path(os::join_path(folder, path));
}

Result<std::string> resolve_typed(const std::string& folder, std::string_view typed) {
  const std::string text = os::with_slashes(unquoted(trimmed(typed)));
  if (text == "~" || text.starts_with("~/")) {
    return path_from(os::home_folder(), '.' + text.substr(1));
  }
  if (lower_case(text.substr(0, 6)) != "file:/") {
    return path_from(folder, text);
  }
  return path_of_uri(text.substr(5)).map([&](const std::string& path) {
    return path_from(folder, os::path_of_uri_path(path.empty() ? "/" : path));
  });
}

std::string quoted_list(std::span<const std::string> names) {
  std::string list;
  for (const std::string& name : names) {
    const char quote = name.find('"') == std::string::npos ? '"' : '\'';
    list.append(list.empty() ? "" : " ").append(1, quote).append(name).append(1, quote);
  }
  return list;
}

std::vector<std::string_view> split_quoted_list(std::string_view text) {
  std::vector<std::string_view> parts;
  while (!(text = trimmed(text)).empty()) {
    const std::size_t end = text.find(text.front(), 1);
    if ((text.front() != '"' && text.front() != '\'') || end == std::string_view::npos) return {};
    parts.push_back(text.substr(0, end + 1));
    text.remove_prefix(end + 1);
  }
  return parts;
}

Result<bool> would_replace(const std::string& path) {
  const Result<PathKind> kind = kind_of(path);
  if (!kind) return fail(kind.error());
  if (*kind == PathKind::File) return true;
  if (*kind != PathKind::Missing) return fail(path + " is not an ordinary file.");
  const std::string parent = path_from(path, "..");
  if (kind_of(parent) != PathKind::Folder) return fail("There is no folder " + parent + '.');
  return false;
}

std::vector<std::string> split_extensions(std::string_view list) {
  std::vector<std::string> extensions;
  while (true) {
    list.remove_prefix(std::min(list.size(), list.find_first_not_of(" ,;*.")));
    if (list.empty()) return extensions;
    const std::string_view word = list.substr(0, list.find_first_of(" ,;"));
    extensions.push_back('.' + lower_case(word));
    list.remove_prefix(word.size());
  }
}

bool has_extension(std::string_view name, const std::vector<std::string>& extensions) {
  const std::string lower = lower_case(name);
  return std::ranges::any_of(extensions,
                             [&](const std::string& end) { return lower.ends_with(end); });
}

std::string with_extension(std::string path, const std::vector<std::string>& extensions) {
  if (!extensions.empty() && !has_extension(path, extensions)) path += extensions.front();
  return path;
}

}  // namespace zui::detail
