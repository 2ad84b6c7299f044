#include "platform/linux/read_watchdog.hpp"

#include <cstdio>
#include <fstream>
#include <future>
#include <string>

#include <fcntl.h>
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

/// Ends the thread's call, if that is a read of a pipe.
bool end_read(long thread, const std::string& call) {
  long number = -1;
  unsigned file = 0;
  if (std::sscanf(call.c_str(), "%ld %x", &number, &file) != 2 || number != SYS_read) return false;
  // The thread may close its descriptor at any time. If it still waits, the copy is of that pipe.
  const int copy = fcntl(static_cast<int>(file), F_DUPFD_CLOEXEC, 0);
  if (copy < 0) return false;
  struct stat facts{};
  const bool waits =
      blocked_call(thread) == call && fstat(copy, &facts) == 0 && S_ISFIFO(facts.st_mode);
  const std::string path = "/proc/self/fd/" + std::to_string(copy);
  const int writer = waits ? open(path.c_str(), O_WRONLY | O_NONBLOCK | O_CLOEXEC) : -1;
  const bool ended = writer >= 0 && fcntl(copy, F_SETFL, O_NONBLOCK) == 0;
  // It fails only for a full pipe, which has woken its reader.
  [[maybe_unused]] const bool woken = ended && write(writer, "?", 1) == 1;
  if (writer >= 0) close(writer);
  close(copy);
  return ended;
}

/// Returns whether it has ended a read.
bool watch(long thread, std::chrono::milliseconds patience, const std::future<void>& done) {
  constexpr int looks = 20;
  std::string last;
  for (int same = 0; done.wait_for(patience / looks) == std::future_status::timeout;) {
    const std::string call = blocked_call(thread);
    same = call == last ? same + 1 : 1;
    last = call;
    if (same >= looks && end_read(thread, call)) return true;
  }
  return false;
}

}  // namespace

bool with_read_timeout(std::chrono::milliseconds patience, FunctionRef<void()> body) {
  std::future<bool> gave_up;
  {
    // The end of the promise ends the watch, even if `body` throws.
    std::promise<void> done;
    gave_up =
        std::async(std::launch::async, watch, syscall(SYS_gettid), patience, done.get_future());
    body();
  }
  return !gave_up.get();
}

}  // namespace zui::detail
