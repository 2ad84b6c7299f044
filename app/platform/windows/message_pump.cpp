#include "platform/windows/message_pump.hpp"

#include <algorithm>
#include <cmath>
#include <new>

#include "os/windows.hpp"

// After windows.h, whose macros it would define otherwise.
#include <GLFW/glfw3.h>

namespace zui::detail {
namespace {

constexpr std::chrono::milliseconds time_slice{USER_TIMER_MINIMUM};
/// Reserved, as for a main thread. Input methods and shell hooks run on it too.
constexpr SIZE_T stack_bytes = SIZE_T{2} << 20U;

// MinGW's header reads a register through an address that GCC takes for null.
#ifdef __MINGW32__
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
#endif
void* current_fiber() { return GetCurrentFiber(); }
#ifdef __MINGW32__
#pragma GCC diagnostic pop
#endif

}  // namespace

struct MessagePump::Callbacks {
  /// The pump whose fiber is running. A timer's function is given nothing else.
  static MessagePump*& running() {
    static MessagePump* pump = nullptr;
    return pump;
  }

  static void WINAPI run(void* pump) {
    for (;;) {
      glfwPollEvents();
      SwitchToFiber(static_cast<MessagePump*>(pump)->caller_);
    }
  }

  static void CALLBACK suspend(HWND /*window*/, UINT /*message*/, UINT_PTR /*id*/, DWORD /*time*/) {
    // KillTimer leaves a message that is already queued.
    if (running() == nullptr) return;
    running()->suspended_ = std::chrono::steady_clock::now();
    SwitchToFiber(running()->caller_);
  }
};

MessagePump::~MessagePump() {
  if (fiber_ != nullptr) DeleteFiber(fiber_);
  if (made_thread_a_fiber_) ConvertFiberToThread();
}

void MessagePump::wait(std::optional<Seconds> timeout) {
  const bool polls = timeout && *timeout <= Seconds(0);
  // Windows's loop would keep the thread for another slice.
  if (polls && suspended_ && std::chrono::steady_clock::now() < *suspended_ + time_slice) return;
  if (!polls && !suspended_) {
    constexpr double an_hour = 3600;
    const DWORD time =
        timeout ? static_cast<DWORD>(std::ceil(std::min(timeout->count(), an_hour) * 1000))
                : INFINITE;
    MsgWaitForMultipleObjectsEx(0, nullptr, time, QS_ALLINPUT, MWMO_INPUTAVAILABLE);
  }
  dispatch();
}

void MessagePump::finish() {
  for (int slice = 0; suspended_ && slice < 100; ++slice) dispatch();
}

void MessagePump::dispatch() {
  if (fiber_ == nullptr)
    fiber_ = CreateFiberEx(0, stack_bytes, FIBER_FLAG_FLOAT_SWITCH, Callbacks::run, this);
  if (IsThreadAFiber() == FALSE)
    made_thread_a_fiber_ = ConvertThreadToFiberEx(nullptr, FIBER_FLAG_FLOAT_SWITCH) != nullptr;
  if (fiber_ == nullptr || IsThreadAFiber() == FALSE) throw std::bad_alloc();
  caller_ = current_fiber();
  suspended_.reset();
  Callbacks::running() = this;
  const UINT_PTR timer = SetTimer(nullptr, 0, USER_TIMER_MINIMUM, Callbacks::suspend);
  SwitchToFiber(fiber_);
  KillTimer(nullptr, timer);
  Callbacks::running() = nullptr;
}

}  // namespace zui::detail
