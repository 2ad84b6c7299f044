#include <atomic>
#include <utility>

#include <zui/render/render_thread.hpp>

#include "renderer.hpp"

namespace zui::detail {
namespace {

class VulkanRenderer final : public Renderer {
 public:
  explicit VulkanRenderer(render::RenderThreadOptions options) : options_(std::move(options)) {}

  Result<> open(const Window& window) override {
    return window.vulkan_surface().and_then([this](render::WindowSurface&& surface) {
      options_.device.window = std::move(surface);
      options_.device.window.exposed = [this] { return exposed_.exchange(false); };
      return options_.device.window.create ? start() : Result<>();
    });
  }
  void close() override { thread_.reset(); }
  Result<> finish() override { return thread_ ? thread_->wait_idle() : Result<>(); }
  bool idle() const override { return !thread_ || thread_->idle(); }
  bool shares_connection() const override {
    return !(thread_ && thread_->software() && options_.device.window.put_pixels);
  }

  void add_pass(render::PassStage stage, App::PassFactory make) override {
    waiting_passes_.emplace_back(stage, std::move(make));
    has_passes = true;
  }
  std::string name() const override { return thread_ ? "Vulkan on " + thread_->device_name() : ""; }
  render::RenderStats stats() const override {
    return thread_ ? thread_->stats() : render::RenderStats();
  }
  std::vector<std::string> take_warnings() override {
    return thread_ ? thread_->take_warnings() : std::vector<std::string>();
  }
  std::vector<std::string> take_validation_messages() override {
    const auto& log = options_.device.validation;
    return log ? log->take() : std::vector<std::string>();
  }

 private:
  Result<> start() {
    if (thread_) return {};
    return render::RenderThread::create(options_).map(
        [this](render::RenderThread&& thread) { thread_ = std::move(thread); });
  }

  Result<> submit(Frame requests, const Frame* picture) override {
    if (Result<> started = start(); !started) return started;
    for (const auto& [stage, make] : std::exchange(waiting_passes_, {})) {
      if (auto pass = make(thread_->device())) thread_->add_pass(stage, std::move(pass));
    }
    if (picture != nullptr) {
      requests.ui = thread_->recycled_draw_list();
      requests.ui = picture->ui;
      requests.views = picture->views;
    }
    thread_->publish(std::move(requests));
    return {};
  }

  void expose() override { exposed_ = true; }

  Result<FrameResults> take_results() override {
    if (!thread_) return {};
    if (const std::optional<Error> error = thread_->error()) return fail(*error);
    return thread_->take_results();
  }

  render::RenderThreadOptions options_;
  std::vector<std::pair<render::PassStage, App::PassFactory>> waiting_passes_;
  std::atomic<bool> exposed_ = false;
  std::optional<render::RenderThread> thread_;
};

}  // namespace

std::unique_ptr<Renderer> vulkan_renderer(const CommandLine& line, std::function<void()> wake) {
  render::RenderThreadOptions options{.device = {.gpu = line.gpu}, .wake = std::move(wake)};
  if (line.validate) options.device.validation = std::make_shared<render::ValidationLog>();
  return std::make_unique<VulkanRenderer>(std::move(options));
}

}  // namespace zui::detail
