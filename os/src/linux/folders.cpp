#include <cerrno>
#include <cstdlib>
#include <filesystem>

#include <sys/stat.h>
#include <unistd.h>  // macOS has mkdtemp here.

#include "os/paths.hpp"

namespace zui::os {
namespace {

/// Relative paths count as unset, as the XDG specification asks.
std::string absolute_path_in(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && value[0] == '/' ? value : "";
}

}  // namespace

std::string home_folder() { return normal_path('/' + absolute_path_in("HOME")); }

std::string config_home() {
  if (std::string chosen = absolute_path_in("XDG_CONFIG_HOME"); !chosen.empty()) return chosen;
  const std::string home = absolute_path_in("HOME");
  return home.empty() ? home : home + "/.config";
}

void create_private_folders(Path folder) {
  std::filesystem::path above;
  for (const auto& part : std::filesystem::path(folder)) ::mkdir((above /= part).c_str(), S_IRWXU);
}

Result<std::string> create_unique_folder(Path prefix) {
  std::string folder = std::string(prefix) + "XXXXXX";
  if (::mkdtemp(folder.data()) == nullptr) return failure({errno, std::generic_category()});
  return folder;
}

}  // namespace zui::os
