#include <cmath>
#include <condition_variable>
#include <mutex>

#include "platform/platform.hpp"

namespace zui::detail {
namespace {

class HeadlessWindow final : public Window {
 public:
  explicit HeadlessWindow(const WindowOptions& options) {
    current_state = {.size = options.size, .scale = options.scale.value_or(1)};
    const Vec2d pixels = current_state.size * static_cast<double>(current_state.scale);
    current_state.pixels = {static_cast<int>(std::lround(pixels.x)),
                            static_cast<int>(std::lround(pixels.y))};
  }

  Result<GlContext*> gl_context() override {
    if (gl_) return gl_.get();
    return offscreen_gl_context().map([this](std::unique_ptr<GlContext>&& made) {
      gl_ = std::move(made);
      return gl_.get();
    });
  }

 private:
  std::unique_ptr<GlContext> gl_;
};

class HeadlessPlatform final : public Platform {
 public:
  void wait(std::optional<Seconds> timeout) override {
    std::unique_lock lock(mutex_);
    const auto woken = [this] { return woken_; };
    timeout ? static_cast<void>(signal_.wait_for(lock, *timeout, woken))
            : signal_.wait(lock, woken);
    woken_ = false;
  }

  void wake() override {
    const std::lock_guard lock(mutex_);
    woken_ = true;
    signal_.notify_one();
  }

 private:
  Result<std::unique_ptr<Window>> create_window(const WindowOptions& options) override {
    return std::make_unique<HeadlessWindow>(options);
  }

  std::mutex mutex_;
  std::condition_variable signal_;
  bool woken_ = false;
};

}  // namespace

std::unique_ptr<Platform> headless_platform() { return std::make_unique<HeadlessPlatform>(); }

}  // namespace zui::detail
