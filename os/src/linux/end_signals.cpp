#include "os/end_signals.hpp"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>

#include <semaphore.h>

namespace zui::os {
namespace {

struct SignalState {
  std::atomic<int> first{0};
  std::atomic<std::time_t> first_at{0};
  std::atomic<bool> acknowledged{false};
  sem_t arrived{};
};

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): all that a handler can reach
constinit SignalState signal_state;

void end_by(int signal) {
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

// One request often comes as two signals: from a closing terminal, timeout or systemd.
void note_signal(int signal) {
  constexpr std::time_t patience = 5;
  const int interrupted_errno = errno;
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  if (std::time_t never = 0; signal_state.first_at.compare_exchange_strong(never, now.tv_sec + 1)) {
    signal_state.first = signal;
    sem_post(&signal_state.arrived);
  } else if (signal == SIGINT && !signal_state.acknowledged &&
             now.tv_sec - signal_state.first_at >= patience) {
    end_by(signal);
  }
  errno = interrupted_errno;
}

}  // namespace

EndSignals::EndSignals(std::function<void()> wake) {
  signal_state.acknowledged = false;
  sem_init(&signal_state.arrived, 0, 0);
  watcher_ = std::jthread([wake = std::move(wake)] {
    while (sem_wait(&signal_state.arrived) != 0 && errno == EINTR) continue;
    if (caught()) wake();
  });
  for (const int signal : {SIGTERM, SIGHUP, SIGINT, SIGPIPE}) {
    struct sigaction action{};
    if (sigaction(signal, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) continue;
    // With no SA_RESTART, it also ends a write to a pipe that nobody reads.
    action = {};
    action.sa_handler = note_signal;
    sigaction(signal, &action, nullptr);
    taken_.push_back(signal);
  }
}

EndSignals::~EndSignals() {
  for (const int signal : taken_) {
    // The program may have set a handler of its own since.
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler == note_signal) std::signal(signal, SIG_DFL);
  }
  if (caught()) end_by(signal_state.first);
  sem_post(&signal_state.arrived);
}

void survive_broken_pipes() {
  struct sigaction action{};
  sigaction(SIGPIPE, nullptr, &action);
  // Not SIG_IGN, which the programs that this one starts would inherit.
  if (action.sa_handler == SIG_DFL || action.sa_handler == note_signal)
    std::signal(SIGPIPE, [](int) {});
}

bool EndSignals::caught() { return signal_state.first != 0; }
void EndSignals::acknowledge() { signal_state.acknowledged = true; }

}  // namespace zui::os
