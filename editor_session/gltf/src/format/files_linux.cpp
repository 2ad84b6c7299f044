#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <system_error>

#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "files.hpp"
#include "uri.hpp"

namespace zui::gltf::detail {
namespace {

using FileStatus = struct stat;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

tl::unexpected<Error> system_failure() {
  std::string message = std::generic_category().message(errno);
  if (message[0] >= 'A' && message[0] <= 'Z') message[0] += 'a' - 'A';
  return fail(std::move(message));
}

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
void copy_access(const std::string& old_path, const FileStatus& old, const Descriptor& file) {
  if (::fchown(file.get(), old.st_uid, old.st_gid) != 0) {
    [[maybe_unused]] const int refused = ::fchown(file.get(), static_cast<uid_t>(-1), old.st_gid);
  }
  ::fchmod(file.get(), old.st_mode & 07777U);
  constexpr const char* access_list = "system.posix_acl_access";
  std::array<char, 4096> list{};
  const ssize_t size = ::getxattr(old_path.c_str(), access_list, list.data(), list.size());
  if (size > 0) ::fsetxattr(file.get(), access_list, list.data(), static_cast<size_t>(size), 0);
}

/// Creates a file of a fresh name in `folder`, and sets `path` to it.
int create_temporary(std::string_view folder, mode_t mode, std::string& path) {
  for (unsigned attempt = 0;; ++attempt) {
    path = fmt::format("{}.zui-{}-{}.tmp", folder, ::getpid(), attempt);
    const int number = ::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (number >= 0 || errno != EEXIST) return number;
  }
}

/// Makes a change of names durable. Some file systems cannot, and the data is safe regardless.
void sync_folder_of(const std::string& path) {
  const Descriptor folder(
      ::open(std::string(folder_of(path)).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  if (folder.get() >= 0) ::fsync(folder.get());
}

}  // namespace

std::optional<FileStamp> stamp_of(const std::string& path) {
  FileStatus status{};
  if (::stat(path.c_str(), &status) != 0) return std::nullopt;
  return to_stamp(status);
}

bool name_is_taken(const std::string& path) {
  FileStatus status{};
  return ::lstat(path.c_str(), &status) == 0;
}

Result<std::string> absolute_path(const std::string& path) {
  std::array<char, PATH_MAX> resolved{};
  const std::string folder = std::string(folder_of(path)) + ".";
  if (!::realpath(folder.c_str(), resolved.data())) return system_failure();
  std::string result = resolved.data();
  if (!result.ends_with('/')) result += '/';
  return result.append(file_name_of(path));
}

Result<std::string> follow_links(const std::string& path) {
  constexpr int most_links = 40;
  Result<std::string> current = absolute_path(path);
  for (int links = 0; links < most_links; ++links) {
    if (!current) return current;
    std::array<char, PATH_MAX> target{};
    if (::readlink(current->c_str(), target.data(), target.size() - 1) < 0) return current;
    current = absolute_path(join_path(folder_of(*current), target.data()));
  }
  return fail("too many levels of symbolic links");
}

Result<FileContents> read_file(const std::string& path, FunctionRef<void(std::uint64_t)> admit,
                               FunctionRef<void()> tick) {
  FileStatus status{};
  if (::stat(path.c_str(), &status) != 0) return system_failure();
  if (const Result<> regular = require_regular(status); !regular) return fail(regular.error());
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (file.get() < 0 || ::fstat(file.get(), &status) != 0) return system_failure();

  FileContents contents{.stamp = to_stamp(status)};
  admit(contents.stamp.size);
  contents.bytes.resize(contents.stamp.size);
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

bool file_holds(const std::string& path, std::string_view bytes) {
  const std::optional<FileStamp> stamp = stamp_of(path);
  if (!stamp || stamp->size != bytes.size()) return false;
  const Result<FileContents> contents = read_file(path, [](std::uint64_t) {}, [] {});
  return contents && contents->bytes == bytes;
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

Result<FileStamp> replace_file(const std::string& path, std::string_view bytes) {
  return replace_file(path, [bytes](FileWriter& file) { file.append(bytes); });
}

Result<FileStamp> replace_file(const std::string& path, FunctionRef<void(FileWriter&)> fill) {
  const Result<std::string> target = follow_links(path);
  if (!target) return fail(target.error());
  FileStatus old{};
  const bool replacing = ::stat(target->c_str(), &old) == 0;
  if (replacing) {
    if (const Result<> regular = require_regular(old); !regular) return fail(regular.error());
    // Renaming over a read-only file would work, against the wish of whoever protected it.
    if (::access(target->c_str(), W_OK) != 0) return system_failure();
  }

  std::string temporary;
  const Descriptor file(create_temporary(folder_of(*target), replacing ? 0600 : 0666, temporary));
  if (file.get() < 0) return system_failure();
  if (replacing) copy_access(*target, old, file);
  FileWriter writer(file.get());
  try {
    fill(writer);
  } catch (...) {
    ::unlink(temporary.c_str());
    throw;
  }
  FileStatus written{};
  if (!writer.status() || ::fsync(file.get()) != 0 || ::fstat(file.get(), &written) != 0 ||
      ::rename(temporary.c_str(), target->c_str()) != 0) {
    auto failure = writer.status() ? system_failure() : fail(writer.status().error());
    ::unlink(temporary.c_str());
    return failure;
  }
  sync_folder_of(*target);
  return to_stamp(written);
}

NewFiles::~NewFiles() {
  for (auto path = paths_.rbegin(); path != paths_.rend(); ++path) std::remove(path->c_str());
}

Result<> NewFiles::add(const std::string& path, std::string_view bytes) {
  for (auto end = path.find('/', 1); end != std::string::npos; end = path.find('/', end + 1)) {
    std::string folder = path.substr(0, end);
    if (name_is_taken(folder)) continue;
    if (::mkdir(folder.c_str(), 0777) != 0) return system_failure();
    sync_folder_of(folder);
    paths_.push_back(std::move(folder));
  }
  if (const Result<FileStamp> written = replace_file(path, bytes); !written) {
    return fail(written.error());
  }
  paths_.push_back(path);
  return {};
}

void release_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace zui::gltf::detail
