#include <algorithm>
#include <array>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>
#ifdef __linux__
#include <malloc.h>
#include <sys/xattr.h>
#endif

#include "system_files.hpp"

namespace zui::os {
namespace {

using FileStatus = struct stat;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int get() const { return number_; }
  /// Some file systems report a failed write only here.
  bool close() { return number_ < 0 || ::close(std::exchange(number_, -1)) == 0; }

 private:
  int number_;
};

tl::unexpected<Error> system_failure() { return failure({errno, std::generic_category()}); }

FileStamp to_stamp(const FileStatus& status) {
#ifdef __APPLE__
  const timespec& written = status.st_mtimespec;
#else
  const timespec& written = status.st_mtim;
#endif
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size), written.tv_sec,
          written.tv_nsec};
}

Result<> require_regular(const FileStatus& status) {
  if (S_ISDIR(status.st_mode)) return fail("this is a folder, not a file");
  if (!S_ISREG(status.st_mode)) return fail("this is not a regular file");
  return {};
}

/// Copies as much as the file system and the user's rights allow.
void copy_access([[maybe_unused]] const std::string& old_path, const FileStatus& old, int file) {
  if (::fchown(file, old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int refused = ::fchown(file, static_cast<uid_t>(-1), old.st_gid);
  }
  ::fchmod(file, old.st_mode & 07777U);
#ifdef __linux__
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  const ssize_t size = ::getxattr(old_path.c_str(), access_list, list.data(), list.size());
  if (size > 0) ::fsetxattr(file, access_list, list.data(), static_cast<size_t>(size), 0);
#endif
}

/// Held while one of this process's temporary files has a name but no lock.
std::mutex& temporary_names() {
  static std::mutex mutex;
  return mutex;
}

/// Creates a file of a fresh name in `folder`, locked until it is closed, and sets `path` to it.
int open_temporary(Path folder, mode_t mode, std::string& path) {
  const std::scoped_lock naming(temporary_names());
  for (unsigned attempt = 0;; ++attempt) {
    path = join_path(folder, temporary_name(::getpid(), attempt));
    const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (number >= 0) ::flock(number, LOCK_EX | LOCK_NB);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

/// Makes a change of names durable. Some file systems cannot, and the data is safe regardless.
void sync_folder_of(Path path) {
  const Descriptor folder(::open(folder_of(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() >= 0) ::fsync(folder.get());
}

}  // namespace

// One that has ended counts as gone before its parent has waited for it.
bool is_other_process(std::int64_t process) {
  std::string status;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), status);
  return process != ::getpid() && !status.empty() && status.find(") Z ") == std::string::npos;
}

void remove_unless_open(const std::string& path) {
  FileStatus status{};
  if (::lstat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return;
  const std::scoped_lock naming(temporary_names());
  Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  const bool locked = ::flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
  if (file.get() >= 0 && !locked && file.close()) ::unlink(path.c_str());
}

Result<> create_folder(const std::string& folder) {
  if (::mkdir(folder.c_str(), 0777) != 0) return system_failure();
  sync_folder_of(folder);
  return {};
}

Result<Temporary> create_temporary(const std::string& target) {
  FileStatus old{};
  const bool replacing = ::stat(target.c_str(), &old) == 0;
  if (replacing) {
    if (const Result<> regular = require_regular(old); !regular) return fail(regular.error());
    // Renaming over a read-only file would work, against the wish of whoever protected it.
    if (::access(target.c_str(), W_OK) != 0) return system_failure();
  }
  std::string path;
  const int file = open_temporary(folder_of(target), replacing ? 0600 : 0666, path);
  if (file < 0) return system_failure();
  if (replacing) copy_access(target, old, file);
  return Temporary{std::move(path), file};
}

// VirtualBox's shared folders refuse to rename a file that is open.
Result<> close_and_rename(Temporary& temporary, std::size_t size, const std::string& target) {
  Descriptor file(static_cast<int>(std::exchange(temporary.file, -1)));
  if (::fsync(file.get()) != 0) return system_failure();
  std::unique_lock naming(temporary_names());
  FileStatus written{};
  if (!file.close() || ::stat(temporary.path.c_str(), &written) != 0) return system_failure();
  if (to_stamp(written).size != size) return fail("the file system did not keep all of the file");
  if (::rename(temporary.path.c_str(), target.c_str()) != 0) return system_failure();
  naming.unlock();
  sync_folder_of(target);
  return {};
}

void discard(const Temporary& temporary) {
  const std::scoped_lock naming(temporary_names());
  if (temporary.file >= 0) ::close(static_cast<int>(temporary.file));
  ::unlink(temporary.path.c_str());
}

Result<FileContents> read_part(Path path, FunctionRef<std::size_t(std::uint64_t)> length,
                               FunctionRef<void()> tick) {
  const std::string name(path);
  FileStatus status{};
  if (::stat(name.c_str(), &status) != 0) return system_failure();
  if (const Result<> regular = require_regular(status); !regular) return fail(regular.error());
  const Descriptor file(::open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return system_failure();

  FileContents contents{.stamp = to_stamp(status)};
  contents.bytes.resize(length(contents.stamp.size));
  constexpr std::size_t block = std::size_t{16} << 20U;
  for (std::size_t done = 0; done < contents.bytes.size();) {
    tick();
    const ssize_t count = ::read(file.get(), contents.bytes.data() + done,
                                 std::min(block, contents.bytes.size() - done));
    if (count < 0 && errno != EINTR) return system_failure();
    if (count == 0) return fail("the file shrank while it was being read");
    if (count > 0) done += static_cast<std::size_t>(count);
  }
  return contents;
}

std::optional<FileStamp> stamp_of(Path path) {
  FileStatus status{};
  if (::stat(std::string(path).c_str(), &status) != 0) return std::nullopt;
  return to_stamp(status);
}

void FileWriter::write_at(std::size_t offset, std::string_view bytes) {
  size_ = std::max(size_, offset + bytes.size());
  while (status_ && !bytes.empty()) {
    const ssize_t count =
        ::pwrite(static_cast<int>(file_), bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno != EINTR) status_ = system_failure();
    if (count <= 0) continue;
    bytes.remove_prefix(static_cast<std::size_t>(count));
    offset += static_cast<std::size_t>(count);
  }
}

FolderLock::FolderLock(Path folder, IfTaken if_taken)
    : handle_(::open(std::string(folder).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      held_(::flock(static_cast<int>(handle_),
                    if_taken == IfTaken::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) {}

FolderLock::~FolderLock() {
  if (handle_ >= 0) ::close(static_cast<int>(handle_));
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace zui::os
