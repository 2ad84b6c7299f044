#pragma once

// Whole files, read with care and replaced atomically. Errors give the cause, without the path.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

#include "os/paths.hpp"

namespace zui::os {

/// Changes whenever a file is written or replaced.
struct FileStamp {
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t modified_seconds = 0;
  std::int64_t modified_nanoseconds = 0;

  friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

struct FileContents {
  std::string bytes{};
  FileStamp stamp{};
};

/// Follows links. Nothing when there is no such file.
std::optional<FileStamp> stamp_of(Path path);

/// Reads a regular file, and never blocks on a pipe or opens a device. `admit` hears of the size
/// before anything is allocated and `tick` is called between blocks; either may throw.
Result<FileContents> read_file(Path path, FunctionRef<void(std::uint64_t)> admit,
                               FunctionRef<void()> tick);
/// At most the first `limit` bytes.
Result<std::string> read_file(Path path, std::size_t limit = SIZE_MAX);
bool file_holds(Path path, std::string_view bytes);

/// Fills a new file. After a failure it writes no more.
class FileWriter {
 public:
  /// `file` is the system's descriptor or handle.
  explicit FileWriter(std::intptr_t file) : file_(file) {}

  void append(std::string_view bytes) { write_at(size_, bytes); }
  void write_at(std::size_t offset, std::string_view bytes);
  std::size_t size() const { return size_; }
  const Result<>& status() const { return status_; }

 private:
  std::intptr_t file_;
  std::size_t size_ = 0;
  Result<> status_;
};

/// Replaces or creates a file, atomically and durably. It keeps the permissions and owner, and
/// writes through a symbolic link. After a failure the old file is as it was. After a success, the
/// temporary files that killed programs left in its folder are gone.
Result<FileStamp> replace_file(Path path, std::string_view bytes);
/// The same with what `fill` writes. It may throw.
Result<FileStamp> replace_file(Path path, FunctionRef<void(FileWriter&)> fill);

/// Files and folders that are removed again unless they are kept.
class NewFiles {
 public:
  NewFiles() = default;
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles();

  /// Writes a file whose name is free, and the folders that it needs.
  Result<> add(Path path, std::string_view bytes);
  void keep();

 private:
  std::vector<std::string> paths_;
};

/// Keeps other programs out of a folder. The system lets go when the program ends, however it ends.
class FolderLock {
 public:
  enum class IfTaken : std::uint8_t { Wait, Fail };

  FolderLock(Path folder, IfTaken if_taken);
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;
  ~FolderLock();

  bool held() const { return held_; }

 private:
  std::intptr_t handle_ = 0;
  bool held_ = false;
};

/// Hands the heap's free pages to the system. The allocator would keep those of a large parsed
/// file, where neither another thread nor a graphics driver can use them.
void release_free_memory();

}  // namespace zui::os
