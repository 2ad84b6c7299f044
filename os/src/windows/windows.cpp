#include "os/windows.hpp"

#include <algorithm>

namespace zui::os {

// NOLINTBEGIN(bugprone-suspicious-stringview-data-usage): the size goes with it
std::wstring to_wide(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const auto size = static_cast<int>(text.size());
  wide.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size)));
  return wide;
}

std::string to_utf8(std::wstring_view text) {
  std::string bytes(3 * text.size(), '\0');
  const auto size = static_cast<int>(text.size());
  bytes.resize(static_cast<std::size_t>(WideCharToMultiByte(
      CP_UTF8, 0, text.data(), size, bytes.data(), 3 * size, nullptr, nullptr)));
  return bytes;
}
// NOLINTEND(bugprone-suspicious-stringview-data-usage)

std::wstring native_path(Path path) {
  constexpr std::size_t longest = 32'767;
  const std::string text = with_slashes(path);
  if (text.size() > 3 * longest || text.find('\0') != std::string::npos) return {};
  std::wstring wide = to_wide(text);
  if (to_utf8(wide) != text) return {};
  std::ranges::replace(wide, L'/', L'\\');
  // After the prefix, Windows would take "." and ".." for names.
  std::wstring full(GetFullPathNameW(wide.c_str(), 0, nullptr, nullptr), L'\0');
  const DWORD length =
      GetFullPathNameW(wide.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr);
  if (length == 0 || length >= full.size()) return {};
  full.resize(length);
  if (is_device(full) || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

bool is_device(std::wstring_view native) { return native.starts_with(LR"(\\.\)"); }

std::error_code last_error() {
  const DWORD error = GetLastError();
  switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE: return make_error_code(std::errc::no_such_file_or_directory);
    case ERROR_ACCESS_DENIED: return make_error_code(std::errc::permission_denied);
    case ERROR_DIRECTORY: return make_error_code(std::errc::not_a_directory);
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS: return make_error_code(std::errc::file_exists);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return make_error_code(std::errc::no_space_on_device);
    default: return {static_cast<int>(error), std::system_category()};
  }
}

Handle open_existing(const std::wstring& native, DWORD access) {
  if (is_device(native)) {
    SetLastError(ERROR_INVALID_NAME);
    return {};
  }
  return Handle(CreateFileW(native.c_str(), access,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr));
}

}  // namespace zui::os
