#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <system_error>

#include <zui/base/result.hpp>

namespace logview {

/// Enough about a file to notice that it has changed.
struct Stamp {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;
  std::uint64_t size = 0;
  std::int64_t changed_ns = 0;

  bool same_file(const Stamp& other) const {
    return device == other.device && inode == other.inode;
  }
  friend bool operator==(const Stamp&, const Stamp&) = default;
};

/// Nothing if there is no such file.
std::optional<Stamp> stamp_of(const std::string& path);

/// An open file, which any thread may read. It is not mapped, since touching a page that another
/// program has cut off would end this one.
class File {
 public:
  static zui::Result<std::shared_ptr<const File>> open(const std::string& path);
  explicit File(int descriptor) : descriptor_(descriptor) {}
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File();

  Stamp stamp() const;
  /// Fewer bytes if the file ends first, or cannot be read.
  std::string read(std::uint64_t offset, std::size_t length) const;
  /// The last error that a read has met, if any.
  std::error_code error() const { return {error_, std::generic_category()}; }

 private:
  int descriptor_;
  mutable std::atomic<int> error_ = 0;
};

}  // namespace logview
