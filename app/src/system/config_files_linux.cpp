#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <zui/app/settings.hpp>

#include "system/config_files.hpp"
#include "system/files.hpp"

namespace zui {
namespace {

tl::unexpected<Error> config_failure(std::string_view action, const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  return fail("cannot " + std::string(action) + ' ' + path + ": " + cause);
}

/// Relative paths count as unset, as the XDG specification asks.
std::string absolute_path_in(const char* variable) {
  const char* value =
      std::getenv(variable);  // NOLINT(concurrency-mt-unsafe): nothing here sets any
  return value != nullptr && value[0] == '/' ? value : "";
}

// A folder that cannot be made shows when the file within it is.
void make_folders_for(const std::string& path) {
  for (auto end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    mkdir(path.substr(0, end).c_str(), S_IRWXU);
  }
}

/// People link their settings into a folder of their own, and the link must stay.
std::string followed(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  return realpath(path.c_str(), resolved.data()) != nullptr ? resolved.data() : path;
}

}  // namespace

std::string config_folder(std::string_view program) {
  const std::string name = '/' + std::string(program);
  if (const std::string home = absolute_path_in("XDG_CONFIG_HOME"); !home.empty()) {
    return home + name;
  }
  const std::string home = absolute_path_in("HOME");
  return home.empty() ? home : home + "/.config" + name;
}

Result<std::optional<std::string>> detail::read_start(const std::string& path, std::size_t limit) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) {
    if (errno == ENOENT || errno == ENOTDIR) return std::nullopt;
    return config_failure("read", path);
  }
  if (!S_ISREG(status.st_mode)) return fail("cannot read " + path + ": it is not a regular file");
  const Result<File> file = open_file(path, "rbe");
  if (!file) return fail(file.error());
  std::string text(std::min(limit, static_cast<std::size_t>(status.st_size)), '\0');
  text.resize(std::fread(text.data(), 1, text.size(), file->get()));
  if (std::ferror(file->get()) != 0) return config_failure("read", path);
  return text;
}

Result<> detail::replace_file(const std::string& path, std::string_view text) {
  make_folders_for(path);
  const std::string target = followed(path);
  std::string temporary = target + ".XXXXXX";
  const int descriptor = mkostemp(temporary.data(), O_CLOEXEC);
  if (descriptor < 0) return config_failure("write", path);
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && errno != EINTR) break;
    text.remove_prefix(static_cast<std::size_t>(std::max<ssize_t>(0, count)));
  }
  Result<> result;
  if (!text.empty() || fsync(descriptor) != 0) result = config_failure("write", path);
  // Some file systems report a failed write only on closing, and some refuse to rename before it.
  if (close(descriptor) != 0 && result) result = config_failure("write", path);
  if (result && rename(temporary.c_str(), target.c_str()) != 0)
    result = config_failure("write", path);
  if (!result) unlink(temporary.c_str());
  return result;
}

Result<std::string> detail::set_aside(const std::string& path) {
  std::string aside = path + ".unreadable";
  struct stat status{};
  for (int number = 2; lstat(aside.c_str(), &status) == 0; ++number) {
    aside = path + ".unreadable-" + std::to_string(number);
  }
  if (rename(path.c_str(), aside.c_str()) != 0) return config_failure("rename", path);
  return aside;
}

}  // namespace zui
