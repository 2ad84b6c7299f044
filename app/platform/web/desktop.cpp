#include "platform/desktop.hpp"

#include <emscripten/emscripten.h>

/// Calls zui_color_scheme() at once, and whenever the preference changes.
extern "C" void zui_page_watch_color_scheme();

namespace zui::detail {
namespace {

class PageColorScheme final : public ColorScheme {
 public:
  explicit PageColorScheme(std::function<void()> wake) : wake_(std::move(wake)) {
    current() = this;
    zui_page_watch_color_scheme();
  }
  PageColorScheme(const PageColorScheme&) = delete;
  PageColorScheme& operator=(const PageColorScheme&) = delete;
  ~PageColorScheme() override { current() = nullptr; }

  static PageColorScheme*& current() {
    // NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): the page's way in
    static PageColorScheme* scheme = nullptr;
    return scheme;
  }

  std::optional<bool> dark() override { return dark_; }
  void set(bool is_dark) {
    dark_ = is_dark;
    wake_();
  }

 private:
  std::function<void()> wake_;
  std::optional<bool> dark_;
};

}  // namespace

// The browser's dialog gives no paths, and ZUI's own shows the page's files.
std::unique_ptr<NativeFileDialog> open_native_file_dialog(const FileRequest& /*request*/,
                                                          std::uintptr_t /*parent*/,
                                                          const std::function<void()>& /*wake*/) {
  return nullptr;
}

std::unique_ptr<ColorScheme> watch_color_scheme(const std::function<void()>& wake) {
  return std::make_unique<PageColorScheme>(wake);
}

extern "C" EMSCRIPTEN_KEEPALIVE void zui_color_scheme(bool dark) {
  if (PageColorScheme* scheme = PageColorScheme::current()) scheme->set(dark);
}

}  // namespace zui::detail
