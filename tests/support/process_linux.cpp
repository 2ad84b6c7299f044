#include <algorithm>
#include <array>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <thread>
#include <utility>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/process.hpp"

namespace zui::test {
namespace {

[[noreturn]] void become(Words command, Words environment, int input, const ScratchFolder& folder) {
  prctl(PR_SET_PDEATHSIG, SIGTERM);
  std::signal(SIGPIPE, SIG_DFL);
  dup2(input, STDIN_FILENO);
  dup2(open(folder.path("out").c_str(), O_WRONLY | O_CLOEXEC), STDOUT_FILENO);
  dup2(open(folder.path("err").c_str(), O_WRONLY | O_CLOEXEC), STDERR_FILENO);
  unsetenv("DISPLAY");
  // Left unset, it would mean the default socket.
  setenv("WAYLAND_DISPLAY", folder.path("no-display").c_str(), 1);
  unsetenv("XDG_SESSION_TYPE");
  for (std::string& entry : environment) putenv(entry.data());
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  std::perror(arguments[0]);
  _exit(127);
}

}  // namespace

bool eventually(FunctionRef<bool()> condition) {
  const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
  while (!condition()) {
    if (std::chrono::steady_clock::now() > deadline) return false;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return true;
}

std::string read_text(const std::string& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path);
  std::ostringstream text;
  text << file.rdbuf();
  return text.str();
}

bool installed(std::string_view program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    folder.append("/").append(program);
    if (access(folder.c_str(), X_OK) == 0) return true;
  }
  return false;
}

ScratchFolder::ScratchFolder() : root_(std::filesystem::temp_directory_path() / "zui-XXXXXX") {
  if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot create " + root_);
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

std::string ScratchFolder::write(std::string_view name, std::string_view content) const {
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << content << std::flush)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

Words ScratchFolder::files() const {
  Words names;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(root_)) {
    if (entry.is_regular_file()) names.push_back(entry.path().string().substr(root_.size() + 1));
  }
  std::ranges::sort(names);
  return names;
}

Process::Process(const Words& command, const Words& environment) : name_(command.at(0)) {
  // A program may rightly exit before it has read all of its input.
  std::signal(SIGPIPE, SIG_IGN);
  folder_.write("out", "");
  folder_.write("err", "");
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw std::runtime_error("cannot open a pipe");
  id_ = fork();
  if (id_ == 0) become(command, environment, ends[0], folder_);
  close(ends[0]);
  input_ = ends[1];
  if (id_ < 0) throw std::runtime_error("cannot start " + name_);
}

Process::~Process() {
  close_input();
  if (running()) kill(id_, SIGTERM);
  if (eventually([this] { return !running(); })) return;
  kill(id_, SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Process::send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(input_, text.data(), text.size());
    if (written < 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Process::close_input() {
  if (input_ >= 0) close(std::exchange(input_, -1));
}

std::string Process::next_line() {
  std::string text;
  std::size_t end = 0;
  const bool over = eventually([&] {
    const bool ended = !running();
    text = output();
    end = text.find('\n', output_read_);
    return end != std::string::npos || ended;
  });
  if (end == std::string::npos) {
    throw std::runtime_error(name_ + (over ? " ended" : " printed no line") + ":\n" + errors());
  }
  const std::size_t start = std::exchange(output_read_, end + 1);
  return text.substr(start, end - start);
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

int Process::wait() {
  if (eventually([this] { return !running(); })) return *status_;
  throw std::runtime_error(name_ + " does not end:\n" + errors());
}

Outcome run_program(const Words& command, std::string_view input, const Words& environment) {
  Process process(command, environment);
  process.send(input);
  process.close_input();
  return {process.wait(), process.output(), process.errors()};
}

}  // namespace zui::test
