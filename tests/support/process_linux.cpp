#include <array>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <stdexcept>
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
  // Nor may it find the user's own session bus or input method.
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
  unsetenv("IBUS_ADDRESS");
  unsetenv("IBUS_ADDRESS_FILE");
  for (std::string& entry : environment) putenv(entry.data());
  std::vector<char*> arguments;
  for (std::string& word : command) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
  std::perror(arguments[0]);
  _exit(127);
}

}  // namespace

bool installed(std::string_view program) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    folder.append("/").append(program);
    if (access(folder.c_str(), X_OK) == 0) return true;
  }
  return false;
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
  if (running()) ::kill(id_, SIGTERM);
  if (eventually([this] { return !running(); })) return;
  kill();
  waitpid(id_, nullptr, 0);
}

void Process::send(std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(static_cast<int>(input_), text.data(), text.size());
    if (written < 0) return;
    text.remove_prefix(static_cast<std::size_t>(written));
  }
}

void Process::close_input() {
  if (input_ >= 0) close(static_cast<int>(std::exchange(input_, -1)));
}

void Process::kill() {
  if (running()) ::kill(id_, SIGKILL);
}

bool Process::running() {
  int status = 0;
  if (!status_ && waitpid(id_, &status, WNOHANG) == id_) {
    status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
  }
  return !status_;
}

}  // namespace zui::test
