#include <array>
#include <cstdlib>
#include <filesystem>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/system.hpp"

namespace zui::test {

void set_variable(const std::string& name, const std::string& value) {
  value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
}

std::string make_temporary_folder() {
  std::string path = std::filesystem::temp_directory_path() / "zui-XXXXXX";
  if (mkdtemp(path.data()) == nullptr) throw std::runtime_error("cannot create " + path);
  return path;
}

std::string make_special_file(const std::string& folder) {
  if (mkfifo((folder + "/pipe").c_str(), 0600) != 0) throw std::runtime_error("cannot make a pipe");
  return "pipe";
}

int own_process_id() { return getpid(); }

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) throw std::runtime_error("cannot open a pipe");
  read_end_ = ends[0];
  write_end_ = ends[1];
  path_ = "/dev/fd/" + std::to_string(read_end_);
}

Pipe::~Pipe() {
  close();
  ::close(read_end_);
}

void Pipe::write(std::string_view text) const {
  if (::write(write_end_, text.data(), text.size()) != std::ssize(text)) {
    throw std::runtime_error("cannot write to a pipe");
  }
}

void Pipe::close() {
  if (write_end_ >= 0) ::close(std::exchange(write_end_, -1));
}

FileInUse::FileInUse(const std::string& path)
    : descriptor_(open(path.c_str(), O_WRONLY | O_CLOEXEC)) {
  if (flock(descriptor_, LOCK_EX) != 0) throw std::runtime_error("cannot lock " + path);
}

FileInUse::~FileInUse() { close(descriptor_); }

}  // namespace zui::test
