#include <array>
#include <atomic>
#include <thread>

#include "os/windows.hpp"
#include "platform/desktop.hpp"

namespace zui::detail {
namespace {

constexpr std::wstring_view personalize_key =
    LR"(Software\Microsoft\Windows\CurrentVersion\Themes\Personalize)";

/// Without the value, Windows is light.
bool apps_are_dark() {
  DWORD light = 1;
  DWORD size = sizeof(light);
  RegGetValueW(HKEY_CURRENT_USER, std::wstring(personalize_key).c_str(), L"AppsUseLightTheme",
               RRF_RT_REG_DWORD, nullptr, &light, &size);
  return light == 0;
}

/// That key, or else the nearest above it that exists.
HKEY open_nearest_key() {
  std::wstring path(personalize_key);
  HKEY key = nullptr;
  while (RegOpenKeyExW(HKEY_CURRENT_USER, path.c_str(), 0, KEY_NOTIFY, &key) != ERROR_SUCCESS) {
    const std::size_t last = path.rfind(L'\\');
    if (last == std::wstring::npos) return nullptr;
    path.resize(last);
  }
  return key;
}

class RegistryColorScheme final : public ColorScheme {
 public:
  explicit RegistryColorScheme(const std::function<void()>& wake)
      : thread_([this, wake] { watch(wake); }) {}
  ~RegistryColorScheme() override {
    SetEvent(stop_.get());
    thread_.join();
  }

  std::optional<bool> dark() override { return dark_.load(); }

 private:
  void watch(const std::function<void()>& wake) {
    const os::Handle changed(CreateEventW(nullptr, FALSE, FALSE, nullptr));
    const std::array events{stop_.get(), changed.get()};
    HKEY key = open_nearest_key();
    if (key == nullptr) return;
    constexpr DWORD changes = REG_NOTIFY_CHANGE_NAME | REG_NOTIFY_CHANGE_LAST_SET;
    // Each request is good for one change. The value is read after it, so that none is missed.
    while (RegNotifyChangeKeyValue(key, TRUE, changes, changed.get(), TRUE) == ERROR_SUCCESS) {
      if (const bool now = apps_are_dark(); dark_.exchange(now) != now) wake();
      if (WaitForMultipleObjects(2, events.data(), FALSE, INFINITE) != WAIT_OBJECT_0 + 1) break;
    }
    RegCloseKey(key);
  }

  std::atomic<bool> dark_ = apps_are_dark();
  os::Handle stop_{CreateEventW(nullptr, TRUE, FALSE, nullptr)};
  std::thread thread_;
};

}  // namespace

std::unique_ptr<ColorScheme> watch_color_scheme(const std::function<void()>& wake) {
  return std::make_unique<RegistryColorScheme>(wake);
}

}  // namespace zui::detail
