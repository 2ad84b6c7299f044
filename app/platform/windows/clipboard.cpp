#include <cwchar>
#include <future>
#include <thread>

#include "os/windows.hpp"
#include "platform/glfw/glfw_clipboard.hpp"

namespace zui::detail {
namespace {

Result<std::string> read_clipboard() {
  // Programs that watch the clipboard hold it for a moment after each change.
  for (int attempt = 0; OpenClipboard(nullptr) == 0; ++attempt) {
    if (attempt == 20) return fail("another program keeps the clipboard open");
    Sleep(10);
  }
  std::string text;
  HANDLE memory = GetClipboardData(CF_UNICODETEXT);
  if (const auto* wide = memory != nullptr ? static_cast<wchar_t*>(GlobalLock(memory)) : nullptr) {
    text = os::to_utf8({wide, wcsnlen(wide, GlobalSize(memory) / sizeof(wchar_t))});
    GlobalUnlock(memory);
  }
  const bool withheld = memory == nullptr && IsClipboardFormatAvailable(CF_UNICODETEXT) != 0;
  CloseClipboard();
  if (withheld) return fail("the program that holds the text did not hand it over");
  return text;
}

class WindowsClipboard final : public GlfwClipboard {
  // An owner may make its text only when asked, and Windows waits half a minute for one that hangs.
  Result<std::string> read() override {
    const auto ready = [this](std::chrono::seconds within) {
      return reading_.wait_for(within) == std::future_status::ready;
    };
    if (reading_.valid() && !ready({})) return fail(no_answer);
    std::packaged_task<Result<std::string>()> task(read_clipboard);
    reading_ = task.get_future();
    std::thread(std::move(task)).detach();
    if (!ready(patience)) return fail(no_answer);
    return reading_.get();
  }

  std::future<Result<std::string>> reading_;
};

}  // namespace

std::shared_ptr<Clipboard> system_clipboard() { return std::make_shared<WindowsClipboard>(); }

}  // namespace zui::detail
