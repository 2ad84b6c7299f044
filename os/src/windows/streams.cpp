#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <memory>
#include <mutex>

#include <fcntl.h>
#include <io.h>

#include <zui/base/text.hpp>

#include "os/windows.hpp"
#include "system_streams.hpp"

// After windows.h, which it needs.
#include <shellapi.h>

namespace zui::os {
namespace {

using Chunk = tl::expected<std::string, std::error_code>;

/// Null if the program was started without that stream, as one with windows is unless it is
/// redirected.
HANDLE handle_of(std::FILE* file) {
  const std::intptr_t number = _fileno(file) < 0 ? -1 : _get_osfhandle(_fileno(file));
  auto* handle = reinterpret_cast<HANDLE>(number);  // NOLINT(performance-no-int-to-ptr)
  return number > 0 && GetFileType(handle) != FILE_TYPE_UNKNOWN ? handle : nullptr;
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetFileType(handle) == FILE_TYPE_CHAR && GetConsoleMode(handle, &mode) != 0;
}

Handle open_console(const wchar_t* name) {
  return Handle(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE,
                            nullptr, OPEN_EXISTING, 0, nullptr));
}

void write_console(HANDLE console, std::string_view text) {
  const std::wstring wide = to_wide(text);
  DWORD count = 0;
  WriteConsoleW(console, wide.data(), static_cast<DWORD>(wide.size()), &count, nullptr);
}

std::mutex& console_mutex() {
  static std::mutex mutex;
  return mutex;
}

/// It leaves again at once. The shell has not waited for the program, so a Ctrl+C there, or the
/// console's closing, is not meant for it.
void write_to_parent(std::string_view text) {
  const std::scoped_lock lock(console_mutex());
  const bool borrowed = AttachConsole(ATTACH_PARENT_PROCESS) != 0;
  if (const Handle console = open_console(L"CONOUT$")) write_console(console.get(), text);
  if (borrowed) FreeConsole();
}

/// Waits for some bytes. There are none at the end.
Chunk read_chunk(HANDLE input) {
  DWORD count = 0;
  if (is_console(input)) {
    std::array<wchar_t, 4096> line{};
    if (ReadConsoleW(input, line.data(), static_cast<DWORD>(line.size()), &count, nullptr) == 0) {
      return tl::unexpected(last_error());
    }
    constexpr wchar_t ctrl_z = 26;
    return line[0] == ctrl_z ? "" : to_utf8({line.data(), count});
  }
  std::string bytes(16384, '\0');
  // A pipe passes on a write of nothing, and ends with an error.
  do {
    if (ReadFile(input, bytes.data(), static_cast<DWORD>(bytes.size()), &count, nullptr) != 0)
      continue;
    if (GetLastError() == ERROR_BROKEN_PIPE || GetLastError() == ERROR_HANDLE_EOF) return "";
    if (GetLastError() != ERROR_MORE_DATA) return tl::unexpected(last_error());
  } while (count == 0 && GetNamedPipeInfo(input, nullptr, nullptr, nullptr, nullptr) != 0);
  bytes.resize(count);
  return bytes;
}

}  // namespace

// The narrow arguments have lost what the code page lacks. Those that a program has made up itself
// are in UTF-8, like all its text.
std::vector<std::string> arguments(int argc, const char* const* argv) {
  std::vector<std::string> words(argv, argv + argc);
  if (__argv == nullptr || words != std::vector<std::string>(__argv, __argv + __argc)) return words;
  int count = 0;
  const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(
      CommandLineToArgvW(GetCommandLineW(), &count), LocalFree);
  if (wide && count == argc) std::transform(wide.get(), wide.get() + count, words.begin(), to_utf8);
  return words;
}

std::string program_name(Path program) {
  const std::string name = file_name_of(program);
  return name.substr(0, name.size() - (lower_case(name).ends_with(".exe") ? 4 : 0));
}

void join_console() {
  const std::scoped_lock lock(console_mutex());
  if (AttachConsole(ATTACH_PARENT_PROCESS) != 0) listen_to_console();
}

void show_if_unseen(std::string_view title, std::string_view error) {
  if (handle_of(stderr) != nullptr) return;
  MessageBoxW(nullptr, to_wide(error).c_str(), to_wide(title).c_str(), MB_ICONERROR | MB_TASKMODAL);
}

tl::expected<File, std::error_code> open_stream(Path path, Access access) {
  if (kind_of(path) == PathKind::Folder)
    return tl::unexpected(make_error_code(std::errc::is_a_directory));
  const bool reads = access == Access::Read;
  const std::wstring native = native_path(path);
  // CREATE_ALWAYS would refuse a hidden file.
  Handle handle(CreateFileW(native.c_str(), reads ? GENERIC_READ : GENERIC_WRITE,
                            FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            reads || is_device(native) ? OPEN_EXISTING : OPEN_ALWAYS, 0, nullptr));
  if (!handle) return tl::unexpected(last_error());
  if (!reads && GetFileType(handle.get()) == FILE_TYPE_DISK && SetEndOfFile(handle.get()) == 0) {
    return tl::unexpected(last_error());
  }
  const int descriptor =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.get()), _O_BINARY | _O_NOINHERIT);
  if (descriptor < 0) return tl::unexpected(make_error_code(std::errc::too_many_files_open));
  handle.release();
  File file(_fdopen(descriptor, reads ? "rb" : "wb"));
  if (file) return file;
  _close(descriptor);
  return tl::unexpected(make_error_code(std::errc::too_many_files_open));
}

bool write_text(std::FILE* file, std::string_view text) {
  HANDLE handle = handle_of(file);
  if (handle == nullptr && (file == stdout || file == stderr)) {
    write_to_parent(text);
    return true;
  }
  if (std::fflush(file) != 0) return false;
  if (is_console(handle)) {
    write_console(handle, text);
    return true;
  }
  // The program's own output keeps its CRLF.
  const int mode = _setmode(_fileno(file), _O_BINARY);
  const bool written =
      std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
  // The C runtime calls a broken pipe an invalid argument.
  const int error = errno == EINVAL && GetFileType(handle) == FILE_TYPE_PIPE ? EPIPE : errno;
  _setmode(_fileno(file), mode);
  errno = error;
  return written;
}

struct LineReader::PendingRead {
  Handle input;
  Handle done{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  Chunk chunk{};

  /// Takes over a shared_ptr to the read, from the heap.
  static DWORD WINAPI run(void* owner) {
    const std::unique_ptr<std::shared_ptr<PendingRead>> held(
        static_cast<std::shared_ptr<PendingRead>*>(owner));
    PendingRead& read = **held;
    read.chunk = read_chunk(read.input.get());
    SetEvent(read.done.get());
    return 0;
  }
};

// No call waits for a pipe or a console for a limited time, so a thread waits. It has a handle of
// its own, as it may outlive the reader.
Result<bool> LineReader::fill(std::optional<Seconds> patience) {
  if (!pending_) {
    HANDLE given = handle_of(file_ ? file_.get() : stdin);
    HANDLE copy = nullptr;
    HANDLE self = GetCurrentProcess();
    if (given != nullptr)
      DuplicateHandle(self, given, self, &copy, 0, FALSE, DUPLICATE_SAME_ACCESS);
    Handle input = given != nullptr ? Handle(copy) : open_console(L"CONIN$");
    if (!input) return cannot("read", name_, last_error());
    const bool on_disk = GetFileType(input.get()) == FILE_TYPE_DISK;
    pending_ = std::make_shared<PendingRead>(PendingRead{std::move(input)});
    void* owner = std::make_unique<std::shared_ptr<PendingRead>>(pending_).release();
    // Of short std::threads that are detached, MinGW's library now and then fails to run one.
    if (on_disk || !Handle(CreateThread(nullptr, 0, PendingRead::run, owner, 0, nullptr)))
      PendingRead::run(owner);
  }
  const DWORD wait = patience ? static_cast<DWORD>(patience->count() * 1000) : INFINITE;
  if (WaitForSingleObject(pending_->done.get(), wait) == WAIT_TIMEOUT) return false;
  const Chunk chunk = std::exchange(pending_, nullptr)->chunk;
  if (!chunk) return cannot("read", name_, chunk.error());
  buffer_ += *chunk;
  closed_ = chunk->empty();
  return true;
}

}  // namespace zui::os
