#include "platform/linux/read_watchdog.hpp"

#include <array>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <future>
#include <string>
#include <thread>

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace zui::detail {
namespace {

/// The system call that a thread is blocked in: its number, and its arguments in hexadecimal. A
/// reader that makes progress passes another buffer each time.
std::string blocked_call(long thread) {
  std::string call;
  std::getline(std::ifstream("/proc/self/task/" + std::to_string(thread) + "/syscall"), call);
  return call;
}

/// Ends the thread's call, if that is a read of a pipe. Returns a descriptor of that pipe, or -1.
int end_read(long thread, const std::string& call) {
  long number = -1;
  unsigned file = 0;
  if (std::sscanf(call.c_str(), "%ld %x", &number, &file) != 2 || number != SYS_read) return -1;
  // The thread may close its descriptor at any time. If it still waits, the copy is of that pipe.
  const int copy = fcntl(static_cast<int>(file), F_DUPFD_CLOEXEC, 0);
  if (copy < 0) return -1;
  struct stat facts{};
  const bool waits =
      blocked_call(thread) == call && fstat(copy, &facts) == 0 && S_ISFIFO(facts.st_mode);
  const std::string path = "/proc/self/fd/" + std::to_string(copy);
  const int writer = waits ? open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC) : -1;
  const bool ended = writer >= 0 && fcntl(copy, F_SETFL, O_NONBLOCK) == 0;
  // It fails only for a full pipe, which has woken its reader.
  [[maybe_unused]] const bool woken = ended && write(writer, "?", 1) == 1;
  if (writer >= 0) close(writer);
  if (ended) return copy;
  close(copy);
  return -1;
}

/// Reads a pipe to its end, and closes it. A writer that goes on would otherwise get SIGPIPE.
void drain(int pipe) {
  std::array<char, 4096> bytes{};
  for (pollfd wanted{pipe, POLLIN, 0};; poll(&wanted, 1, -1)) {
    const ssize_t count = read(pipe, bytes.data(), bytes.size());
    if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) break;
  }
  close(pipe);
}

/// Returns the pipe of a read that it has ended, or -1.
int watch(long thread, std::chrono::milliseconds patience, const std::future<void>& done) {
  constexpr int looks = 20;
  std::string last;
  for (int same = 0; done.wait_for(patience / looks) == std::future_status::timeout;) {
    const std::string call = blocked_call(thread);
    same = call == last ? same + 1 : 1;
    last = call;
    if (const int pipe = same >= looks ? end_read(thread, call) : -1; pipe >= 0) return pipe;
  }
  return -1;
}

}  // namespace

bool with_read_timeout(std::chrono::milliseconds patience, FunctionRef<void()> body) {
  std::future<int> abandoned;
  {
    // The end of the promise ends the watch, even if `body` throws.
    std::promise<void> done;
    abandoned =
        std::async(std::launch::async, watch, syscall(SYS_gettid), patience, done.get_future());
    body();
  }
  const int pipe = abandoned.get();
  if (pipe >= 0) std::thread(drain, pipe).detach();
  return pipe < 0;
}

}  // namespace zui::detail
