#pragma once

// What each system does for files.cpp.

#include "os/files.hpp"

namespace zui::os {

/// `length` hears of the file's size, and says how much of it to read.
Result<FileContents> read_part(Path path, FunctionRef<std::size_t(std::uint64_t)> length,
                               FunctionRef<void()> tick);

/// A file that is to take another's place.
struct Temporary {
  std::string path;
  /// The system's descriptor or handle, or -1 once it is closed.
  std::intptr_t file = -1;
};

/// Creates one beside `target`, which has no links, with the same access. It fails if `target` may
/// not be replaced.
Result<Temporary> create_temporary(const std::string& target);
/// Checks that all `size` bytes are on the disk, and gives it the name `target`, durably.
Result<> close_and_rename(Temporary& temporary, std::size_t size, const std::string& target);
void discard(const Temporary& temporary);
/// Removes another writer's temporary file, unless that still has it open.
void remove_unless_open(const std::string& path);
/// Whether a process of this number is running, and is not this one.
bool is_other_process(std::int64_t process);
/// Creates one folder, durably.
Result<> create_folder(const std::string& folder);

/// The name of a process's temporary file.
std::string temporary_name(std::int64_t writer, unsigned attempt);

}  // namespace zui::os
