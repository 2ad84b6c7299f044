#pragma once

// For the files that call Windows itself. Its header's macros must reach no other.

#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include "os/paths.hpp"

namespace zui::os {

/// Between UTF-8 and UTF-16. What is in neither becomes U+FFFD.
std::wstring to_wide(std::string_view text);
std::string to_utf8(std::wstring_view text);

/// What Windows takes for `path` at any length: absolute, and after "\\?\". Empty, which names no
/// file, if `path` is not UTF-8 or has a zero byte.
std::wstring native_path(Path path);
/// Whether a native path names a device or a pipe, as "NUL" and "folder/COM1" do.
bool is_device(std::wstring_view native);

/// GetLastError(). The commonest causes have the same words as on Linux.
std::error_code last_error();

class Handle {
 public:
  Handle() = default;
  /// Either of the values by which Windows reports a failure leaves it empty.
  explicit Handle(HANDLE handle) : handle_(handle == INVALID_HANDLE_VALUE ? nullptr : handle) {}
  Handle(Handle&& other) noexcept : handle_(other.release()) {}
  Handle& operator=(Handle&& other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~Handle() {
    if (handle_ != nullptr) CloseHandle(handle_);
  }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  HANDLE release() { return std::exchange(handle_, nullptr); }

 private:
  HANDLE handle_ = nullptr;
};

/// Opens a file or a folder that exists, and keeps nobody else from it. It opens no device.
Handle open_existing(const std::wstring& native, DWORD access = 0);

/// Has EndSignals hear a console that the program has just joined.
void listen_to_console();

}  // namespace zui::os
