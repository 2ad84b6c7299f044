#include "os/paths.hpp"

#include <zui/base/text.hpp>

namespace zui::os {

namespace fs = std::filesystem;

std::string join_path(const Path& folder, const Path& path) {
  return (folder / path).generic_string();
}

std::string normal_path(const Path& path) {
  const Path normal = path.lexically_normal();
  return (normal.has_filename() ? normal : normal.parent_path()).generic_string();
}

std::string relative_path(const Path& folder, const Path& path) {
  return path.lexically_relative(folder).generic_string();
}

bool leaves_folder(const Path& path) {
  return path.has_root_path() || (normal_path(path) + '/').starts_with("../");
}

std::string folder_of(Path path) { return path.remove_filename().generic_string(); }

std::string file_name_of(const Path& path) { return path.filename().string(); }

// The library sees no extension in a name such as ".glb".
std::string extension_of_path(const Path& path) {
  return Path('x' + file_name_of(path)).extension().string();
}

Result<std::string> absolute_path(const Path& path) {
  std::error_code error;
  const Path folder = fs::canonical(path.parent_path() / ".", error);
  if (error) return failure(error);
  return join_path(folder, path.filename());
}

// weakly_canonical() would stop at a link whose target does not exist yet.
Result<std::string> follow_links(const Path& path) {
  constexpr int most_links = 40;
  Result<std::string> current = absolute_path(path);
  for (int links = 0; links < most_links; ++links) {
    if (!current) return current;
    std::error_code no_link;
    const Path target = fs::read_symlink(*current, no_link);
    if (no_link) return current;
    current = absolute_path(Path(*current).parent_path() / target);
  }
  return fail("too many levels of symbolic links");
}

bool name_is_taken(const Path& path) {
  std::error_code error;
  return fs::exists(fs::symlink_status(path, error));
}

bool same_file(const Path& a, const Path& b) {
  std::error_code error;
  return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
}

tl::unexpected<Error> failure(std::error_code error) {
  std::string message = error.message();
  message[0] = lower_case(message[0]);
  return fail(std::move(message));
}

}  // namespace zui::os
