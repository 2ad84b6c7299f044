#include <algorithm>
#include <utility>

#include <zui/ui/files.hpp>

#include "os/paths.hpp"

namespace zui {
namespace {

bool is_link(const std::string& path) {
  return os::follow_links(path).value_or("") != os::absolute_path(path).value_or("");
}

}  // namespace

Result<FoundFiles> find_files(std::string_view folder, FunctionRef<bool(std::string_view)> wanted,
                              const FileSearchOptions& options) {
  FoundFiles found;
  std::size_t seen = 0;
  for (std::vector<std::string> waiting{""}; !waiting.empty();) {
    const std::string within = std::move(waiting.back());
    waiting.pop_back();
    const std::string start = os::join_path(folder, "") + within;
    const auto entries = os::list_folder(start);
    if (!entries && within.empty())
      return fail(std::string(folder) + ": " + entries.error().message());
    if (!entries) continue;
    for (const os::FolderEntry& entry : *entries) {
      found.complete = ++seen <= options.max_entries && found.paths.size() < options.max_files &&
                       !(options.stop && options.stop());
      if (!found.complete) return found;
      if (entry.hidden) continue;
      if (entry.folder) {
        if (std::ranges::count(within, '/') < options.depth && !is_link(start + entry.name))
          waiting.push_back(within + entry.name + '/');
      } else if (wanted(entry.name) && os::kind_of(start + entry.name) == os::PathKind::File) {
        found.paths.push_back(within + entry.name);
      }
    }
  }
  return found;
}

std::string full_path(std::string_view path) {
  return os::normal_path(os::join_path(os::working_folder(), path));
}

}  // namespace zui
