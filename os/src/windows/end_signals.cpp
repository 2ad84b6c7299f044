#include "os/end_signals.hpp"

#include <atomic>
#include <csignal>
#include <cstdint>
#include <future>

#include "os/windows.hpp"

namespace zui::os {
namespace {

struct SignalState {
  /// In milliseconds since the system started, or 0 while none has come.
  std::atomic<std::uint64_t> first_at{0};
  std::atomic<bool> acknowledged{false};
  std::atomic<bool> active{false};
  /// Set by the first signal, and when the EndSignals goes. Never closed: a handler may outlast
  /// main.
  HANDLE arrived = CreateEventW(nullptr, FALSE, FALSE, nullptr);
  HANDLE over = CreateEventW(nullptr, TRUE, FALSE, nullptr);
};

SignalState& state() {
  static SignalState shared;
  return shared;
}

void end_process() { TerminateProcess(GetCurrentProcess(), CONTROL_C_EXIT); }

void note_signal() {
  std::uint64_t never = 0;
  if (state().first_at.compare_exchange_strong(never, GetTickCount64() + 1))
    SetEvent(state().arrived);
}

// Windows calls this on a new thread. After anything but a key, it ends the process on its return.
BOOL WINAPI on_console_event(DWORD event) {
  constexpr std::uint64_t patience = 5000;
  if (event == CTRL_C_EVENT) {
    const auto own = std::signal(SIGINT, SIG_IGN);
    std::signal(SIGINT, own);
    if (own != SIG_DFL) return FALSE;
  }
  note_signal();
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) {
    WaitForSingleObject(state().over, INFINITE);
  } else if (!state().acknowledged && GetTickCount64() >= state().first_at + patience) {
    end_process();
  }
  return TRUE;
}

// A program that can have windows hears of a logoff only through one. taskkill sends WM_CLOSE.
LRESULT CALLBACK on_message(HWND window, UINT message, WPARAM first, LPARAM second) {
  if (message != WM_CLOSE && (message != WM_ENDSESSION || first == FALSE)) {
    return DefWindowProcW(window, message, first, second);
  }
  note_signal();
  if (message == WM_ENDSESSION) WaitForSingleObject(state().over, INFINITE);
  return 0;
}

void watch_session(std::promise<void> ready) {
  WNDCLASSW kind{};
  kind.lpfnWndProc = on_message;
  kind.hInstance = GetModuleHandleW(nullptr);
  kind.lpszClassName = L"ZuiEndSignals";
  RegisterClassW(&kind);
  HWND window = CreateWindowExW(0, kind.lpszClassName, L"", 0, 0, 0, 0, 0, nullptr, nullptr,
                                kind.hInstance, nullptr);
  ready.set_value();
  if (window == nullptr) return;
  while (MsgWaitForMultipleObjects(1, &state().over, FALSE, INFINITE, QS_ALLINPUT) ==
         WAIT_OBJECT_0 + 1) {
    for (MSG message{}; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != 0;)
      DispatchMessageW(&message);
  }
  DestroyWindow(window);
}

}  // namespace

void listen_to_console() {
  SetConsoleCtrlHandler(on_console_event, FALSE);
  if (state().active) SetConsoleCtrlHandler(on_console_event, TRUE);
}

EndSignals::EndSignals(std::function<void()> wake) {
  state().acknowledged = false;
  state().active = true;
  ResetEvent(state().arrived);
  ResetEvent(state().over);
  std::promise<void> ready;
  const std::future<void> listening = ready.get_future();
  watcher_ = std::jthread([wake = std::move(wake), ready = std::move(ready)]() mutable {
    const std::jthread session(watch_session, std::move(ready));
    WaitForSingleObject(state().arrived, INFINITE);
    if (caught()) wake();
  });
  // Wine can hang if two threads are the first to need the desktop.
  listening.wait();
  listen_to_console();
}

EndSignals::~EndSignals() {
  state().active = false;
  if (caught()) end_process();
  listen_to_console();
  SetEvent(state().over);
  SetEvent(state().arrived);
}

bool EndSignals::caught() { return state().first_at != 0; }
void EndSignals::acknowledge() { state().acknowledged = true; }

}  // namespace zui::os
