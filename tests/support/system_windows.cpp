#include <filesystem>
#include <random>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "support/system.hpp"

// The tests' manifest makes UTF-8 their code page, so the narrow functions serve.
namespace zui::test {
namespace {

std::string fresh_name() { return "zui-" + std::to_string(std::random_device()()); }

}  // namespace

void set_variable(const std::string& name, const std::string& value) {
  _putenv_s(name.c_str(), value.c_str());
}

std::string make_temporary_folder() {
  const std::filesystem::path path = std::filesystem::temp_directory_path() / fresh_name();
  return std::filesystem::create_directory(path) ? path.generic_string() : make_temporary_folder();
}

// Every folder has this device.
std::string make_special_file(const std::string& /*folder*/) { return "NUL"; }

int own_process_id() { return static_cast<int>(GetCurrentProcessId()); }

Pipe::Pipe() : path_(R"(\\.\pipe\)" + fresh_name()) {
  HANDLE pipe = CreateNamedPipeA(path_.c_str(), PIPE_ACCESS_OUTBOUND, PIPE_TYPE_BYTE, 1, 65536, 0,
                                 0, nullptr);
  if (pipe == INVALID_HANDLE_VALUE) throw std::runtime_error("cannot open a pipe");
  write_end_ = _open_osfhandle(reinterpret_cast<std::intptr_t>(pipe), _O_BINARY);
}

Pipe::~Pipe() { close(); }

void Pipe::write(std::string_view text) const {
  if (_write(write_end_, text.data(), static_cast<unsigned>(text.size())) != std::ssize(text)) {
    throw std::runtime_error("cannot write to a pipe");
  }
}

void Pipe::close() {
  if (write_end_ >= 0) _close(std::exchange(write_end_, -1));
}

FileInUse::FileInUse(const std::string& path)
    : descriptor_(_open(path.c_str(), _O_WRONLY | _O_NOINHERIT)) {
  if (descriptor_ < 0) throw std::runtime_error("cannot open " + path);
}

FileInUse::~FileInUse() { _close(descriptor_); }

}  // namespace zui::test
