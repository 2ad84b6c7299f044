#pragma once

// The command line, and the files that the user names there, which may be pipes or devices.

#include <cstdio>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/base/seconds.hpp>

#include "os/paths.hpp"

namespace zui::os {

/// `main`'s arguments. On Windows they come in UTF-8, whatever the program's code page.
std::vector<std::string> arguments(int argc, const char* const* argv);
/// The first argument without its folder, and without Windows's ".exe".
std::string program_name(Path program);

struct CloseFile {
  void operator()(std::FILE* file) const;
};
using File = std::unique_ptr<std::FILE, CloseFile>;

enum class Access : std::uint8_t { Read, Write };

/// The error names the path and the cause.
Result<File> open_file(Path path, Access access);
/// Writes exactly these bytes and flushes, or sets errno. On Windows a console shows them as UTF-8,
/// and a program that has none borrows its parent's.
bool write_text(std::FILE* file, std::string_view text);
/// Shows a fatal error in a message box, on Windows, if the program has no standard error.
void show_if_unseen(std::string_view title, std::string_view error);
/// Writes and flushes. `name` is for the error.
Result<> write_line(std::FILE* file, std::string_view line, std::string_view name);
/// Writes into the file itself, and so not atomically.
Result<> write_file(Path path, std::string_view bytes);

/// Gives a file's lines as they arrive, so that the other end of a pipe can wait for each answer.
class LineReader {
 public:
  static constexpr std::size_t max_line_bytes = std::size_t{16} << 20;

  /// "-" is standard input.
  static Result<LineReader> open(Path path);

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
  /// A read that is under way, where the system cannot wait for input without reading it.
  struct PendingRead;
  std::shared_ptr<PendingRead> pending_;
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
