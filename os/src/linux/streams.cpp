#include "os/streams.hpp"

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include <poll.h>
#include <unistd.h>

namespace zui::os {
namespace {

tl::unexpected<Error> fail_with_errno(std::string_view action, std::string_view name) {
  const std::string cause = std::generic_category().message(errno);
  return fail("cannot " + std::string(action) + ' ' + std::string(name) + ": " + cause);
}

}  // namespace

// NOLINTNEXTLINE(cppcoreguidelines-owning-memory): File is the owner
void CloseFile::operator()(std::FILE* file) const { std::fclose(file); }

Result<File> open_file(const Path& path, const char* mode) {
  if (path.native().find('\0') != std::string::npos)
    return fail("a path cannot hold a NUL character");
  File file(std::fopen(path.c_str(), mode));
  if (!file) return fail_with_errno(mode[0] == 'r' ? "read" : "write", path.native());
  return file;
}

Result<> write_line(std::FILE* file, std::string_view line, std::string_view name) {
  const bool written = std::fwrite(line.data(), 1, line.size(), file) == line.size() &&
                       std::fputc('\n', file) != EOF && std::fflush(file) == 0;
  return written ? Result<>() : fail_with_errno("write", name);
}

Result<> write_file(const Path& path, std::string_view bytes) {
  return open_file(path, "wbe").and_then([&](const File& file) {
    const bool written = std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
                         std::fflush(file.get()) == 0;
    return written ? Result<>() : fail_with_errno("write", path.native());
  });
}

Result<LineReader> LineReader::open(const Path& path) {
  if (path == "-") return LineReader(nullptr, "<stdin>");
  return open_file(path, "rbe").map([&](File&& file) { return LineReader(std::move(file), path); });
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
    const Result<bool> filled = fill(patience);
    if (!filled) return fail(filled.error());
    if (!*filled) return std::nullopt;
  }
}

Result<bool> LineReader::fill(std::optional<Seconds> patience) {
  buffer_.erase(0, start_);
  searched_ -= std::exchange(start_, 0);

  pollfd input{.fd = file_ ? fileno(file_.get()) : STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, patience ? static_cast<int>(patience->count() * 1000) : -1) <= 0)
    return false;
  std::array<char, 16384> chunk{};
  const ssize_t count = read(input.fd, chunk.data(), chunk.size());
  if (count < 0) {
    if (errno == EINTR || errno == EAGAIN) return true;
    return fail_with_errno("read", name_);
  }
  buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  closed_ = count == 0;
  return true;
}

}  // namespace zui::os
