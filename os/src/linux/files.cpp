#include "os/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <charconv>
#include <ctime>
#include <fstream>
#include <mutex>
#include <set>
#include <utility>

#include <fcntl.h>
#include <malloc.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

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
  return {status.st_ino, static_cast<std::uint64_t>(status.st_size), status.st_mtim.tv_sec,
          status.st_mtim.tv_nsec};
}

Result<> require_regular(const FileStatus& status) {
  if (S_ISDIR(status.st_mode)) return fail("this is a folder, not a file");
  if (!S_ISREG(status.st_mode)) return fail("this is not a regular file");
  return {};
}

/// Copies as much as the file system and the user's rights allow.
void copy_access(const Path& old_path, const FileStatus& old, const Descriptor& file) {
  if (::fchown(file.get(), old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int refused = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
  }
  ::fchmod(file.get(), old.st_mode & 07777U);
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  const ssize_t size = ::getxattr(old_path.c_str(), access_list, list.data(), list.size());
  if (size > 0) ::fsetxattr(file.get(), access_list, list.data(), static_cast<size_t>(size), 0);
}

constexpr std::string_view temporary_prefix = ".zui-";

std::string temporary_name(pid_t writer, unsigned attempt) {
  return std::string(temporary_prefix) + std::to_string(writer) + '-' + std::to_string(attempt) +
         ".tmp";
}

/// Held while one of this process's temporary files has a name but no lock.
std::mutex& temporary_names() {
  static std::mutex mutex;
  return mutex;
}

/// Creates a file of a fresh name in `folder`, locked until it is closed, and sets `path` to it.
int create_temporary(const Path& folder, mode_t mode, Path& path) {
  const std::scoped_lock naming(temporary_names());
  for (unsigned attempt = 0;; ++attempt) {
    path = folder / temporary_name(::getpid(), attempt);
    const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (number >= 0) ::flock(number, LOCK_EX | LOCK_NB);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

/// The process that create_temporary() gave this name for, if it did.
std::optional<pid_t> writer_of(std::string_view name) {
  if (!name.starts_with(temporary_prefix)) return std::nullopt;
  const char* const end = name.data() + name.size();
  pid_t writer = 0;
  unsigned attempt = 0;
  const char* dash = std::from_chars(name.data() + temporary_prefix.size(), end, writer).ptr;
  if (dash != end) std::from_chars(dash + 1, end, attempt);
  return name == temporary_name(writer, attempt) ? std::optional(writer) : std::nullopt;
}

/// One that has ended counts as gone before its parent has waited for it.
bool is_running(pid_t process) {
  std::string status;
  std::getline(std::ifstream("/proc/" + std::to_string(process) + "/stat"), status);
  return !status.empty() && status.find(") Z ") == std::string::npos;
}

/// Removes the temporary files of writers that were killed. A writer's lock shows from any machine
/// or container, but not between its close and its rename; a process's number shows then too, but
/// is given out again.
void remove_abandoned(const Path& folder) {
  constexpr std::time_t longest_pause = 3600;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const std::optional<pid_t> writer = writer_of(entry->path().filename().string());
    FileStatus status{};
    const char* const path = entry->path().c_str();
    if (!writer || ::lstat(path, &status) != 0 || !S_ISREG(status.st_mode)) continue;
    const bool recent = std::time(nullptr) - status.st_mtim.tv_sec < longest_pause;
    if (*writer != ::getpid() && recent && is_running(*writer)) continue;
    const std::scoped_lock naming(temporary_names());
    Descriptor file(::open(path, O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    const bool locked = ::flock(file.get(), LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    if (file.get() >= 0 && !locked && file.close()) ::unlink(path);
  }
}

/// Makes a change of names durable. Some file systems cannot, and the data is safe regardless.
void sync_folder_of(const Path& path) {
  const Descriptor folder(::open(path.parent_path().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() >= 0) ::fsync(folder.get());
}

/// VirtualBox's shared folders refuse to rename a file that is open.
Result<> close_and_rename(Descriptor& file, std::size_t size, const Path& from, const Path& to) {
  if (::fsync(file.get()) != 0) return system_failure();
  const std::scoped_lock naming(temporary_names());
  FileStatus written{};
  if (!file.close() || ::stat(from.c_str(), &written) != 0) return system_failure();
  if (to_stamp(written).size != size) return fail("the file system did not keep all of the file");
  if (::rename(from.c_str(), to.c_str()) != 0) return system_failure();
  return {};
}

/// `target` has no links.
Result<> write_over(const Path& target, FunctionRef<void(FileWriter&)> fill) {
  FileStatus old{};
  const bool replacing = ::stat(target.c_str(), &old) == 0;
  if (replacing) {
    if (Result<> regular = require_regular(old); !regular) return regular;
    // Renaming over a read-only file would work, against the wish of whoever protected it.
    if (::access(target.c_str(), W_OK) != 0) return system_failure();
  }

  Path temporary;
  Descriptor file(create_temporary(folder_of(target), replacing ? 0600 : 0666, temporary));
  if (file.get() < 0) return system_failure();
  const auto abandon = [&] {
    file.close();
    ::unlink(temporary.c_str());
  };
  if (replacing) copy_access(target, old, file);
  FileWriter writer(file.get());
  try {
    fill(writer);
  } catch (...) {
    abandon();
    throw;
  }
  Result<> done = writer.status().and_then(
      [&] { return close_and_rename(file, writer.size(), temporary, target); });
  if (done) {
    sync_folder_of(target);
  } else {
    abandon();
  }
  return done;
}

/// `length` hears of the file's size, and says how much of it to read.
Result<FileContents> read_part(const Path& path, FunctionRef<std::size_t(std::uint64_t)> length,
                               FunctionRef<void()> tick) {
  FileStatus status{};
  if (::stat(path.c_str(), &status) != 0) return system_failure();
  if (const Result<> regular = require_regular(status); !regular) return fail(regular.error());
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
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

}  // namespace

std::optional<FileStamp> stamp_of(const Path& path) {
  FileStatus status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return to_stamp(status);
}

Result<FileContents> read_file(const Path& path, FunctionRef<void(std::uint64_t)> admit,
                               FunctionRef<void()> tick) {
  const auto whole = [&](std::uint64_t size) {
    admit(size);
    return size;
  };
  return read_part(path, whole, tick);
}

Result<std::string> read_file(const Path& path, std::size_t limit) {
  const auto start = [limit](std::uint64_t size) { return std::min<std::size_t>(size, limit); };
  return read_part(path, start, [] {}).map([](FileContents&& file) {
    return std::move(file.bytes);
  });
}

bool file_holds(const Path& path, std::string_view bytes) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  return stamp && stamp->size == bytes.size() && read_file(path) == bytes;
}

void FileWriter::write_at(std::size_t offset, std::string_view bytes) {
  size_ = std::max(size_, offset + bytes.size());
  while (status_ && !bytes.empty()) {
    const ssize_t count =
        ::pwrite(descriptor_, bytes.data(), bytes.size(), static_cast<off_t>(offset));
    if (count < 0 && errno != EINTR) status_ = system_failure();
    if (count <= 0) continue;
    bytes.remove_prefix(static_cast<std::size_t>(count));
    offset += static_cast<std::size_t>(count);
  }
}

Result<FileStamp> replace_file(const Path& path, std::string_view bytes) {
  return replace_file(path, [bytes](FileWriter& file) { file.append(bytes); });
}

Result<FileStamp> replace_file(const Path& path, FunctionRef<void(FileWriter&)> fill) {
  const Result<std::string> target = follow_links(path);
  if (!target) return fail(target.error());
  if (const Result<> written = write_over(*target, fill); !written) return fail(written.error());
  // Some file systems set a file's time as it is closed, or its number as it is renamed.
  const FileStamp stamp = stamp_of(*target).value_or(FileStamp{});
  remove_abandoned(folder_of(*target));
  return stamp;
}

NewFiles::~NewFiles() {
  std::error_code ignored;
  for (auto path = paths_.rbegin(); path != paths_.rend(); ++path)
    std::filesystem::remove(*path, ignored);
}

Result<> NewFiles::add(const Path& path, std::string_view bytes) {
  Path folder;
  for (const Path& part : path.parent_path()) {
    folder /= part;
    if (name_is_taken(folder)) continue;
    if (::mkdir(folder.c_str(), 0777) != 0) return system_failure();
    sync_folder_of(folder);
    paths_.push_back(folder);
  }
  return write_over(path, [bytes](FileWriter& file) { file.append(bytes); }).map([&] {
    paths_.push_back(path);
  });
}

void NewFiles::keep() {
  std::set<Path> folders;
  for (const Path& path : paths_) folders.insert(folder_of(path));
  for (const Path& folder : folders) remove_abandoned(folder);
  paths_.clear();
}

FolderLock::FolderLock(const Path& folder, IfTaken if_taken)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)),
      held_(::flock(descriptor_, if_taken == IfTaken::Wait ? LOCK_EX : LOCK_EX | LOCK_NB) == 0) {}

FolderLock::~FolderLock() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace zui::os
