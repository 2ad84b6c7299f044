#pragma once

// Files that the user names for input or output, which may be pipes or devices.

#include <cstdio>
#include <memory>
#include <optional>
#include <string>

#include <zui/base/result.hpp>
#include <zui/base/seconds.hpp>

#include "os/paths.hpp"

namespace zui::os {

struct CloseFile {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// `mode` is fopen's. The error names the path and the cause.
Result<File> open_file(const Path& path, const char* mode);
/// Writes and flushes. `name` is for the error.
Result<> write_line(std::FILE* file, std::string_view line, std::string_view name);
/// Writes into the file itself, and so not atomically.
Result<> write_file(const Path& path, std::string_view bytes);

/// Gives a file's lines as they arrive, so that the other end of a pipe can wait for each answer.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{16} << 20;

  /// "-" is standard input.
  static Result<LineReader> open(const Path& path);

  const std::string& name() const { return name_; }
  bool at_end() const { return closed_ && start_ == buffer_.size(); }
  /// The next line, or none at the end or if it has not come within `patience`. A line ends in LF,
  /// CRLF or CR.
  Result<std::optional<std::string>> next(std::optional<Seconds> patience);

 private:
  LineReader(File file, std::string name) : file_(std::move(file)), name_(std::move(name)) {}
  /// False if nothing came in time.
  Result<bool> fill(std::optional<Seconds> patience);

  /// Null for standard input.
  File file_;
  std::string name_;
  std::string buffer_;
  std::size_t start_ = 0;
  /// There is no line end from `start_` up to here.
  std::size_t searched_ = 0;
  /// The last line ended in CR, so an LF that comes next belongs to it. A pipe's other end may be
  /// waiting for an answer, so the line is given without waiting to see.
  bool after_return_ = false;
  bool closed_ = false;
};

}  // namespace zui::os
