#pragma once

// What each system does for files.cpp.

#include "os/files.hpp"

namespace zui::os {

/// `length` hears of the file's size, and says how much of it to read.
Result<FileContents> read_part(Path path, FunctionRef<std::size_t(std::uint64_t)> length,
                               FunctionRef<void()> tick);
/// Fills a temporary file and renames it to `target`, which has no links.
Result<> write_over(const std::string& target, FunctionRef<void(FileWriter&)> fill);
/// Removes the temporary files of writers that were killed.
void remove_abandoned(const std::string& folder);
/// Creates one folder, durably.
Result<> create_folder(const std::string& folder);

/// The name of a process's temporary file.
std::string temporary_name(std::int64_t writer, unsigned attempt);
/// The process that temporary_name() gave this name for, if it did.
std::optional<std::int64_t> writer_of(std::string_view name);

}  // namespace zui::os
