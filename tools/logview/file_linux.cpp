#include <cerrno>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "file.hpp"

namespace logview {
namespace {

Stamp stamp_from(const struct stat& status) {
  return {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
          status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec};
}

}  // namespace

std::optional<Stamp> stamp_of(const std::string& path) {
  struct stat status{};
  return stat(path.c_str(), &status) == 0 ? std::optional(stamp_from(status)) : std::nullopt;
}

zui::Result<std::shared_ptr<const File>> File::open(const std::string& path) {
  const auto refuse = [&](const std::string& cause) {
    return zui::fail("cannot open " + path + ": " + cause);
  };
  // Asked first, since merely opening a pipe or a device has effects.
  struct stat status{};
  if (stat(path.c_str(), &status) != 0) return refuse(std::generic_category().message(errno));
  if (S_ISDIR(status.st_mode)) return refuse("it is a folder");
  if (!S_ISREG(status.st_mode)) return refuse("it is a pipe or a device; send it to a file first");
  const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (descriptor < 0) return refuse(std::generic_category().message(errno));
  return std::make_shared<const File>(descriptor);
}

File::~File() { close(descriptor_); }

Stamp File::stamp() const {
  struct stat status{};
  return fstat(descriptor_, &status) == 0 ? stamp_from(status) : Stamp{};
}

std::string File::read(std::uint64_t offset, std::size_t length) const {
  std::string bytes(length, '\0');
  std::size_t got = 0;
  while (got < length) {
    const ssize_t more =
        pread(descriptor_, &bytes[got], length - got, static_cast<off_t>(offset + got));
    if (more < 0 && errno == EINTR) continue;
    if (more < 0) error_ = errno;
    if (more <= 0) break;
    got += static_cast<std::size_t>(more);
  }
  bytes.resize(got);
  return bytes;
}

}  // namespace logview
