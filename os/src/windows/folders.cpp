#include <random>

#include "os/paths.hpp"
#include "os/windows.hpp"

namespace zui::os {
namespace {

/// Empty unless the variable holds an absolute path.
std::string absolute_path_in(const wchar_t* variable) {
  std::wstring value(GetEnvironmentVariableW(variable, nullptr, 0), L'\0');
  const DWORD length =
      GetEnvironmentVariableW(variable, value.data(), static_cast<DWORD>(value.size()));
  const std::string path = with_slashes(to_utf8(value.substr(0, length)));
  return root_length(path) > 2 ? normal_path(path) : "";
}

}  // namespace

std::string home_folder() {
  const std::string home = absolute_path_in(L"USERPROFILE");
  return home.empty() ? "C:/" : home;
}

std::string config_home() { return absolute_path_in(L"APPDATA"); }

// What lies in a user's profile inherits its access list, which admits no other user.
void create_private_folders(Path folder) {
  [[maybe_unused]] const std::error_code later = create_folders(folder);
}

Result<std::string> create_unique_folder(Path prefix) {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz0123456789";
  std::random_device random;
  for (;;) {
    std::string folder = with_slashes(prefix);
    for (int count = 0; count < 6; ++count) folder += letters[random() % letters.size()];
    const std::wstring native = native_path(folder);
    if (CreateDirectoryW(native.c_str(), nullptr) != 0) return folder;
    if (GetLastError() != ERROR_ALREADY_EXISTS) return failure(last_error());
  }
}

}  // namespace zui::os
