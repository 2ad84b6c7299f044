#include <array>
#include <cerrno>
#include <system_error>

#include <poll.h>
#include <unistd.h>

#include "system_streams.hpp"

namespace zui::os {

std::vector<std::string> arguments(int argc, const char* const* argv) {
  return {argv, argv + argc};
}

std::string program_name(Path program) { return file_name_of(program); }

void join_console() {}
void show_if_unseen(std::string_view /*title*/, std::string_view /*error*/) {}

tl::expected<File, std::error_code> open_stream(Path path, Access access) {
  File file(std::fopen(std::string(path).c_str(), access == Access::Read ? "rbe" : "wbe"));
  if (!file) return tl::unexpected(std::error_code(errno, std::generic_category()));
  return file;
}

bool write_text(std::FILE* file, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), file) == text.size() && std::fflush(file) == 0;
}

Result<bool> LineReader::fill(std::optional<Seconds> patience) {
  pollfd input{.fd = file_ ? fileno(file_.get()) : STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, patience ? static_cast<int>(patience->count() * 1000) : -1) <= 0)
    return false;
  std::array<char, 16384> chunk{};
  const ssize_t count = read(input.fd, chunk.data(), chunk.size());
  if (count < 0) {
    if (errno == EINTR || errno == EAGAIN) return true;
    return cannot("read", name_, {errno, std::generic_category()});
  }
  buffer_.append(chunk.data(), static_cast<std::size_t>(count));
  closed_ = count == 0;
  return true;
}

}  // namespace zui::os
