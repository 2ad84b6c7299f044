#include "os/paths.hpp"

#include <filesystem>

namespace zui::os {

namespace fs = std::filesystem;

std::string with_slashes(Path path) { return std::string(path); }
std::size_t root_length(Path path) { return path.starts_with('/') ? 1 : 0; }
std::string usable_name(std::string_view name) { return std::string(name); }

Result<std::string> absolute_path(Path path) {
  std::error_code error;
  const fs::path folder = fs::canonical(folder_of(path) + '.', error);
  if (error) return failure(error);
  return join_path(folder.native(), file_name_of(path));
}

// weakly_canonical() would stop at a link whose target does not exist yet.
Result<std::string> follow_links(Path path) {
  constexpr int most_links = 40;
  Result<std::string> current = absolute_path(path);
  for (int links = 0; links < most_links; ++links) {
    if (!current) return current;
    std::error_code no_link;
    const fs::path target = fs::read_symlink(*current, no_link);
    if (no_link) return current;
    current = absolute_path(join_path(folder_of(*current), target.native()));
  }
  return fail("too many levels of symbolic links");
}

bool name_is_taken(Path path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool same_file(Path a, Path b) {
  std::error_code error;
  return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
}

tl::expected<PathKind, std::error_code> kind_of(Path path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::not_found) return PathKind::Missing;
  if (error) return tl::unexpected(error);
  if (type == fs::file_type::directory) return PathKind::Folder;
  return type == fs::file_type::regular ? PathKind::File : PathKind::Special;
}

tl::expected<std::vector<FolderEntry>, std::error_code> list_folder(Path folder) {
  std::vector<FolderEntry> entries;
  std::error_code error;
  for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
    std::error_code unknown;
    const std::string name = at->path().filename();
    entries.push_back({name, at->is_directory(unknown), name.starts_with('.')});
  }
  if (error) return tl::unexpected(error);
  return entries;
}

std::vector<std::string> drives() { return {}; }

std::error_code create_folders(Path folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  return error;
}

std::error_code rename_file(Path from, Path to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

void remove_file(Path path) {
  std::error_code ignored;
  fs::remove(path, ignored);
}

void remove_folder(Path folder) {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

std::string working_folder() {
  std::error_code error;
  const fs::path folder = fs::current_path(error);
  return error ? home_folder() : folder.native();
}

}  // namespace zui::os
