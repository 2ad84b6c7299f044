#include <algorithm>
#include <mutex>
#include <shared_mutex>
#include <vector>

#include "os/windows.hpp"
#include "system_files.hpp"

namespace zui::os {
namespace {

constexpr std::size_t block = std::size_t{16} << 20U;

tl::unexpected<Error> system_failure() {
  if (GetLastError() == ERROR_SHARING_VIOLATION || GetLastError() == ERROR_LOCK_VIOLATION) {
    return fail("another program has the file open");
  }
  return failure(last_error());
}

// NOLINTNEXTLINE(performance-no-int-to-ptr): the shared header cannot name a HANDLE
HANDLE to_handle(std::intptr_t number) { return reinterpret_cast<HANDLE>(number); }

std::uint64_t whole(DWORD high, DWORD low) { return std::uint64_t{high} << 32U | low; }

/// Windows counts tenths of a microsecond from 1601.
FileStamp to_stamp(const BY_HANDLE_FILE_INFORMATION& facts) {
  constexpr std::int64_t ticks_a_second = 10'000'000;
  constexpr std::int64_t seconds_to_1970 = 11'644'473'600;
  const auto ticks = static_cast<std::int64_t>(
      whole(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime));
  return {whole(facts.nFileIndexHigh, facts.nFileIndexLow),
          whole(facts.nFileSizeHigh, facts.nFileSizeLow), ticks / ticks_a_second - seconds_to_1970,
          ticks % ticks_a_second * 100};
}

Result<> require_regular(PathKind kind) {
  if (kind == PathKind::Folder) return fail("this is a folder, not a file");
  if (kind == PathKind::Special) return fail("this is not a regular file");
  return {};
}

/// The file's access list, as a security descriptor. Empty if it has none that can be read.
std::vector<std::byte> access_of(const std::wstring& native) {
  DWORD size = 0;
  GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> list(size);
  if (size == 0 ||
      GetFileSecurityW(native.c_str(), DACL_SECURITY_INFORMATION, list.data(), size, &size) == 0) {
    list.clear();
  }
  return list;
}

/// Shared while one of this process's temporary files is closed, and still has its name.
std::shared_mutex& temporary_names() {
  static std::shared_mutex mutex;
  return mutex;
}

/// Creates a file of a fresh name beside `target`, with its access list and `attributes`, and sets
/// `path` to it. Nobody can remove it until it is closed.
Result<Handle> open_temporary(const std::string& target, DWORD attributes, std::string& path) {
  std::vector<std::byte> access = access_of(native_path(target));
  SECURITY_ATTRIBUTES security{sizeof(security), access.empty() ? nullptr : access.data(), FALSE};
  for (unsigned attempt = 0;; ++attempt) {
    path = folder_of(target) + temporary_name(GetCurrentProcessId(), attempt);
    const std::wstring native = native_path(path);
    Handle file(CreateFileW(native.c_str(), GENERIC_WRITE, FILE_SHARE_READ, &security, CREATE_NEW,
                            attributes, nullptr));
    if (file) return file;
    const DWORD error = GetLastError();
    if (error != ERROR_FILE_EXISTS && !name_is_taken(path)) {
      SetLastError(error);
      return system_failure();
    }
  }
}

/// Every program must come to the same name, so this cannot be std::hash.
std::wstring lock_name(const std::string& folder) {
  std::uint64_t hash = 14'695'981'039'346'656'037U;
  for (const char c : folder) hash = (hash ^ static_cast<unsigned char>(c)) * 1'099'511'628'211U;
  return L"Global\\zui-folder-" + std::to_wstring(hash);
}

}  // namespace

bool is_other_process(std::int64_t process) {
  if (process == GetCurrentProcessId()) return false;
  const Handle found(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(process)));
  return found ? WaitForSingleObject(found.get(), 0) == WAIT_TIMEOUT
               : GetLastError() == ERROR_ACCESS_DENIED;
}

// A file that its writer has open cannot be removed.
void remove_unless_open(const std::string& path) {
  const std::scoped_lock naming(temporary_names());
  remove_file(path);
}

Result<> create_folder(const std::string& folder) {
  const std::wstring native = native_path(folder);
  if (CreateDirectoryW(native.c_str(), nullptr) == 0) return system_failure();
  return {};
}

Result<Temporary> create_temporary(const std::string& target) {
  const auto kind = kind_of(target);
  if (!kind) return failure(kind.error());
  if (const Result<> regular = require_regular(*kind); !regular) return fail(regular.error());
  // With a colon, it would be a hidden stream of some other file.
  if (const std::string name = file_name_of(target); usable_name(name) != name) {
    return fail("Windows does not allow this name for a file");
  }
  DWORD attributes = FILE_ATTRIBUTE_NORMAL;
  if (*kind == PathKind::File) {
    const std::wstring native = native_path(target);
    attributes = GetFileAttributesW(native.c_str());
    // Perforce, for one, protects a file that is not checked out.
    if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
      return failure(make_error_code(std::errc::permission_denied));
    if (!open_existing(native, FILE_WRITE_DATA) && GetLastError() == ERROR_ACCESS_DENIED)
      return system_failure();
    attributes &= FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_ENCRYPTED |
                  FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
  }

  std::string path;
  return open_temporary(target, attributes, path).map([&](Handle&& file) {
    return Temporary{std::move(path), reinterpret_cast<std::intptr_t>(file.release())};
  });
}

// Windows replaces no file that is open, and virus scanners and indexers open new ones briefly.
Result<> close_and_rename(Temporary& temporary, std::size_t size, const std::string& target) {
  if (FlushFileBuffers(to_handle(temporary.file)) == 0) return system_failure();
  const std::shared_lock naming(temporary_names());
  CloseHandle(to_handle(std::exchange(temporary.file, -1)));
  const std::optional<FileStamp> written = stamp_of(temporary.path);
  if (!written || written->size != size)
    return fail("the file system did not keep all of the file");
  const std::error_code denied = make_error_code(std::errc::permission_denied);
  const std::error_code shared(ERROR_SHARING_VIOLATION, std::system_category());
  std::error_code error = rename_file(temporary.path, target);
  for (DWORD pause = 1; (error == denied || error == shared) && pause < 1000; pause *= 2) {
    Sleep(pause);
    error = rename_file(temporary.path, target);
  }
  if (!error) return {};
  const std::wstring native = native_path(target);
  const Handle alone(CreateFileW(native.c_str(), DELETE, 0, nullptr, OPEN_EXISTING, 0, nullptr));
  return !alone && GetLastError() == ERROR_SHARING_VIOLATION ? system_failure() : failure(error);
}

void discard(const Temporary& temporary) {
  const std::shared_lock naming(temporary_names());
  if (temporary.file != -1) CloseHandle(to_handle(temporary.file));
  remove_file(temporary.path);
}

Result<FileContents> read_part(Path path, FunctionRef<std::size_t(std::uint64_t)> length,
                               FunctionRef<void()> tick) {
  const auto kind = kind_of(path);
  if (!kind) return failure(kind.error());
  if (const Result<> regular = require_regular(*kind); !regular) return fail(regular.error());
  const std::wstring native = native_path(path);
  const Handle file = open_existing(native, GENERIC_READ);
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return system_failure();

  FileContents contents{.stamp = to_stamp(facts)};
  contents.bytes.resize(length(contents.stamp.size));
  for (std::size_t done = 0; done < contents.bytes.size();) {
    tick();
    const auto wanted = static_cast<DWORD>(std::min(block, contents.bytes.size() - done));
    DWORD count = 0;
    if (ReadFile(file.get(), contents.bytes.data() + done, wanted, &count, nullptr) == 0)
      return system_failure();
    if (count == 0) return fail("the file shrank while it was being read");
    done += count;
  }
  return contents;
}

std::optional<FileStamp> stamp_of(Path path) {
  const Handle file = open_existing(native_path(path));
  BY_HANDLE_FILE_INFORMATION facts{};
  if (!file || GetFileInformationByHandle(file.get(), &facts) == 0) return std::nullopt;
  return to_stamp(facts);
}

void FileWriter::write_at(std::size_t offset, std::string_view bytes) {
  size_ = std::max(size_, offset + bytes.size());
  while (status_ && !bytes.empty()) {
    OVERLAPPED place{};
    place.Offset = static_cast<DWORD>(offset);
    place.OffsetHigh = static_cast<DWORD>(std::uint64_t{offset} >> 32U);
    const auto wanted = static_cast<DWORD>(std::min(block, bytes.size()));
    DWORD count = 0;
    if (WriteFile(to_handle(file_), bytes.data(), wanted, &count, &place) == 0)
      status_ = system_failure();
    bytes.remove_prefix(count);
    offset += count;
  }
}

// A folder that is held open can take no renamed file, and a file within it would keep it from
// being removed. So the lock is the name of a kernel object, which lasts while its handle does.
FolderLock::FolderLock(Path folder, IfTaken if_taken) {
  const Result<std::string> real = follow_links(folder);
  if (!real || kind_of(*real) != PathKind::Folder) return;
  const std::wstring name = lock_name(*real);
  for (;; Sleep(5)) {
    SetLastError(ERROR_SUCCESS);
    Handle lock(CreateMutexW(nullptr, FALSE, name.c_str()));
    if (lock && GetLastError() != ERROR_ALREADY_EXISTS) {
      handle_ = reinterpret_cast<std::intptr_t>(lock.release());
      held_ = true;
    }
    if (held_ || !lock || if_taken == IfTaken::Fail) return;
  }
}

FolderLock::~FolderLock() {
  if (held_) CloseHandle(to_handle(handle_));
}

// The heap gives large free blocks back by itself.
void release_free_memory() {}

}  // namespace zui::os
