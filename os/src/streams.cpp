#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

#include "system_streams.hpp"

namespace zui::os {

tl::unexpected<Error> cannot(std::string_view action, std::string_view name,
                             std::error_code error) {
  return fail("cannot " + std::string(action) + ' ' + std::string(name) + ": " + error.message());
}

// NOLINTNEXTLINE(cppcoreguidelines-owning-memory): File is the owner
void CloseFile::operator()(std::FILE* file) const { std::fclose(file); }

Result<File> open_file(Path path, Access access) {
  if (path.find('\0') != Path::npos) return fail("a path cannot hold a NUL character");
  tl::expected<File, std::error_code> file = open_stream(path, access);
  if (!file) return cannot(access == Access::Read ? "read" : "write", path, file.error());
  return std::move(*file);
}

Result<> write_line(std::FILE* file, std::string_view line, std::string_view name) {
  if (write_text(file, std::string(line) + '\n')) return {};
  return cannot("write", name, {errno, std::generic_category()});
}

Result<> write_file(Path path, std::string_view bytes) {
  return open_file(path, Access::Write).and_then([&](const File& file) -> Result<> {
    if (write_text(file.get(), bytes)) return {};
    return cannot("write", path, {errno, std::generic_category()});
  });
}

Result<LineReader> LineReader::open(Path path) {
  join_console();
  if (path == "-") return LineReader(nullptr, "<stdin>");
  return open_file(path, Access::Read).map([&](File&& file) {
    return LineReader(std::move(file), std::string(path));
  });
}

Result<std::optional<std::string>> LineReader::next(std::optional<Seconds> patience) {
  for (;;) {
    if (start_ < buffer_.size() && std::exchange(after_return_, false) && buffer_[start_] == '\n') {
      searched_ = ++start_;
    }
    const std::size_t newline = buffer_.find_first_of("\r\n", searched_);
    searched_ = std::min(newline, buffer_.size());
    if (searched_ - start_ > max_line_bytes) {
      return fail("the line is longer than " + std::to_string(max_line_bytes >> 20) + " MiB");
    }
    if (at_end()) return std::nullopt;
    if (newline != std::string::npos || closed_) {
      std::string line = buffer_.substr(start_, searched_ - start_);
      after_return_ = newline != std::string::npos && buffer_[newline] == '\r';
      start_ = searched_ = std::min(searched_ + 1, buffer_.size());
      return line;
    }
    buffer_.erase(0, start_);
    searched_ -= std::exchange(start_, 0);
    const Result<bool> filled = fill(patience);
    if (!filled) return fail(filled.error());
    if (!*filled) return std::nullopt;
  }
}

}  // namespace zui::os
