#include <algorithm>
#include <cerrno>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <zui/base/path.hpp>

#include "file.hpp"

namespace logview {
namespace {

/// The form that may be longer than 260 characters. A device's starts with "\\.\".
std::wstring long_form(const std::string& path) {
  std::wstring full(32'768, L'\0');
  const DWORD length = GetFullPathNameW(zui::to_path(path).c_str(), static_cast<DWORD>(full.size()),
                                        full.data(), nullptr);
  full.resize(length < full.size() ? length : 0);
  if (full.empty() || full.starts_with(LR"(\\.\)") || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

/// The log's writer stays free to write, rename and remove it.
HANDLE open_shared(const std::wstring& path, DWORD access) {
  return CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
}

HANDLE handle_of(int descriptor) {
  return reinterpret_cast<HANDLE>(_get_osfhandle(descriptor));  // NOLINT(performance-no-int-to-ptr)
}

std::optional<Stamp> stamp_from(HANDLE file) {
  BY_HANDLE_FILE_INFORMATION facts{};
  if (GetFileInformationByHandle(file, &facts) == 0) return std::nullopt;
  const auto whole = [](DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; };
  const FILETIME time = facts.ftLastWriteTime;
  return Stamp{facts.dwVolumeSerialNumber, whole(facts.nFileIndexHigh, facts.nFileIndexLow),
               whole(facts.nFileSizeHigh, facts.nFileSizeLow),
               static_cast<std::int64_t>(whole(time.dwHighDateTime, time.dwLowDateTime) * 100)};
}

}  // namespace

std::optional<Stamp> stamp_of(const std::string& path) {
  HANDLE file = open_shared(long_form(path), 0);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  const std::optional<Stamp> stamp = stamp_from(file);
  CloseHandle(file);
  return stamp;
}

zui::Result<std::shared_ptr<const File>> File::open(const std::string& path) {
  const auto refuse = [&](const std::string& cause) {
    return zui::fail("cannot open " + path + ": " + cause);
  };
  const std::string not_a_file = "it is a pipe or a device; send it to a file first";
  const std::wstring name = long_form(path);
  // Asked first, since merely opening a pipe or a device has effects.
  if (name.starts_with(LR"(\\.\)")) return refuse(not_a_file);
  HANDLE handle = open_shared(name, GENERIC_READ);
  if (handle == INVALID_HANDLE_VALUE) {
    const DWORD error = GetLastError();
    const bool missing = error == ERROR_FILE_NOT_FOUND || error == ERROR_PATH_NOT_FOUND;
    return refuse(missing ? std::generic_category().message(ENOENT)
                          : std::system_category().message(static_cast<int>(error)));
  }
  const int descriptor =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(handle), _O_RDONLY | _O_NOINHERIT);
  if (descriptor < 0) {
    CloseHandle(handle);
    return refuse(std::generic_category().message(errno));
  }
  auto file = std::make_shared<const File>(descriptor);
  if ((GetFileAttributesW(name.c_str()) & FILE_ATTRIBUTE_DIRECTORY) != 0)
    return refuse("it is a folder");
  if (GetFileType(handle) != FILE_TYPE_DISK) return refuse(not_a_file);
  return file;
}

File::~File() { _close(descriptor_); }

Stamp File::stamp() const { return stamp_from(handle_of(descriptor_)).value_or(Stamp{}); }

std::string File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t got = 0;
  while (got < length) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset + got);
    place.OffsetHigh = static_cast<DWORD>((offset + got) >> 32U);
    const auto wanted = static_cast<DWORD>(std::min<std::size_t>(length - got, 1U << 30U));
    DWORD more = 0;
    if (ReadFile(handle_of(descriptor_), &bytes[got], wanted, &more, &place) == 0 &&
        GetLastError() != ERROR_HANDLE_EOF) {
      error_ = EIO;
    }
    if (more == 0) break;
    got += more;
  }
  bytes.resize(got);
  return bytes;
}

}  // namespace logview
