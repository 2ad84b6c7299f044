#pragma once

// All that the codec asks of the operating system. Errors give the cause, without the path.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>

namespace zui::gltf::detail {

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
std::optional<FileStamp> stamp_of(const std::string& path);
/// Whether anything has this name, a dangling link included.
bool name_is_taken(const std::string& path);
/// An absolute path whose folder has no links or dots. The file itself need not exist.
Result<std::string> absolute_path(const std::string& path);
/// An absolute path with no links at all. The file itself need not exist.
Result<std::string> follow_links(const std::string& path);

/// Reads a regular file, and never blocks on a pipe or opens a device. `admit` hears of the size
/// before anything is allocated and `tick` is called between blocks; either may throw.
Result<FileContents> read_file(const std::string& path, FunctionRef<void(std::uint64_t)> admit,
                               FunctionRef<void()> tick);
bool file_holds(const std::string& path, std::string_view bytes);

/// Fills a new file. After a failure it writes no more.
class FileWriter {
 public:
  explicit FileWriter(int descriptor) : descriptor_(descriptor) {}

  void append(std::string_view bytes) { write_at(size_, bytes); }
  void write_at(std::size_t offset, std::string_view bytes);
  std::size_t size() const { return size_; }
  const Result<>& status() const { return status_; }

 private:
  int descriptor_;
  std::size_t size_ = 0;
  Result<> status_;
};

/// Replaces or creates a file, atomically and durably. It keeps the permissions and owner, and
/// writes through a symbolic link. After a failure the old file is as it was. After a success, the
/// temporary files that killed programs left in its folder are gone.
Result<FileStamp> replace_file(const std::string& path, std::string_view bytes);
/// The same with what `fill` writes. It may throw.
Result<FileStamp> replace_file(const std::string& path, FunctionRef<void(FileWriter&)> fill);

/// Files and folders that are removed again unless they are kept.
class NewFiles {
 public:
  NewFiles() = default;
  NewFiles(const NewFiles&) = delete;
  NewFiles& operator=(const NewFiles&) = delete;
  ~NewFiles();

  /// Writes a file whose name is free, and the folders that it needs.
  Result<> add(const std::string& path, std::string_view bytes);
  void keep();

 private:
  std::vector<std::string> paths_;
};

/// Hands the heap's free pages to the system. The allocator would keep those of a large parsed
/// file, where neither another thread nor a graphics driver can use them.
void release_free_memory();

}  // namespace zui::gltf::detail
