#include <algorithm>
#include <atomic>
#include <chrono>
#include <thread>
#include <utility>

#include <zui/render/render_thread.hpp>

#include "backend.hpp"
#include "gl_pixel_window.hpp"
#include "texture_copies.hpp"

namespace zui::detail {
namespace {

/// It keeps all that a new device would need, and opens one if its own is lost.
class VulkanBackend final : public Backend {
 public:
  explicit VulkanBackend(BackendOptions options) : options_(std::move(options)) {}
  VulkanBackend(const VulkanBackend&) = delete;
  VulkanBackend& operator=(const VulkanBackend&) = delete;
  // The layer also checks the device's destruction.
  ~VulkanBackend() override {
    thread_.reset();
    pass_on_validation();
  }

  Result<> open(Window& window) {
    device_.gpu = options_.gpu;
    if (options_.on_validation) device_.validation = log_;
    if (Result<> found = describe(window, device_); !found) return found;
    device_.window.exposed = [this] { return exposed_.exchange(false); };
    own_connection_ = device_.window.put_pixels && !through_gl_;
    return start_thread();
  }

  Result<> submit(Frame requests, const Frame* picture) override {
    if (error_) return fail(*error_);
    for (TextureUpdate update : requests.texture_updates) copies_.apply(std::move(update));
    picks_.insert(picks_.end(), requests.picks.begin(), requests.picks.end());
    screenshots_.insert(screenshots_.end(), requests.screenshots.begin(),
                        requests.screenshots.end());
    if (picture != nullptr) {
      requests.ui = thread_->recycled_draw_list();
      requests.ui = picture->ui;
      requests.views = picture->views;
      if (through_gl_) through_gl_->set_size(picture->ui.size);
    }
    thread_->publish(std::move(requests));
    return {};
  }

  Result<FrameResults> take_results() override {
    return recover().map([this] {
      collect();
      return std::exchange(results_, {});
    });
  }

  void expose() override { exposed_ = true; }

  Result<> finish() override {
    while (!error_ && !thread_->wait_idle()) static_cast<void>(recover());
    return error_ ? fail(*error_) : Result<>();
  }

  bool idle() const override { return !thread_ || thread_->idle(); }
  bool shares_connection() const override { return !(own_connection_ && software()); }

  void add_pass(render::PassStage stage, const App::PassFactory& make) override {
    passes_.emplace_back(stage, make);
    if (thread_) start_pass(stage, make);
  }

  std::vector<TextureUpdate> textures() const override { return copies_.all(); }
  std::string name() const override { return name_; }
  bool software() const override { return software_; }
  render::RenderStats stats() const override {
    return thread_ ? continued(earlier_stats_, thread_->stats()) : earlier_stats_;
  }
  std::vector<std::string> take_warnings() override {
    pass_on_validation();
    std::vector<std::string> warnings;
    if (thread_) warnings = thread_->take_warnings();
    if (std::exchange(recovered_, false)) {
      warnings.push_back("the graphics device was lost; drawing goes on with " + name_);
    }
    return warnings;
  }

 private:
  Result<> start_thread() {
    return render::RenderThread::create({.device = device_, .wake = options_.wake})
        .map([this](render::RenderThread&& thread) {
          thread_ = std::move(thread);
          name_ = "Vulkan on " + thread_->device_name();
          software_ = thread_->software();
        });
  }

  void start_pass(render::PassStage stage, const App::PassFactory& make) {
    if (auto pass = make(thread_->device())) thread_->add_pass(stage, std::move(pass));
  }

  void collect() {
    FrameResults arrived = thread_->take_results();
    for (PickResult& pick : arrived.picks) {
      const auto asked = std::ranges::find(picks_, pick.id, &PickRequest::id);
      if (asked != picks_.end()) picks_.erase(asked);
      results_.picks.push_back(std::move(pick));
    }
    for (Screenshot& shot : arrived.screenshots) {
      std::erase(screenshots_, shot.id);
      results_.screenshots.push_back(std::move(shot));
    }
  }

  /// Replaces a lost device. Any other error is final, as is a loss that new devices do not end.
  Result<> recover() {
    if (!error_) error_ = thread_->error();
    if (!error_) return {};
    std::optional<Frame> frame = thread_ ? thread_->picture_after_device_loss() : std::nullopt;
    const bool had_gpu = !software_;
    // A GPU that is still waking gets three seconds.
    constexpr int attempts = 6;
    for (int attempt = 0; frame && attempt < attempts; ++attempt) {
      if (thread_) {
        collect();
        earlier_stats_ = stats();
        // A window can have only one swapchain.
        thread_.reset();
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(100) * ((1 << attempt) / 2));
      if (const Result<> drawn = start_again(*frame); !drawn) {
        error_ = drawn.error();
        continue;
      }
      // Software would do for good, so the GPU is waited for first.
      if (software_ && had_gpu && attempt + 1 < attempts) continue;
      error_.reset();
      recovered_ = true;
      return {};
    }
    thread_.reset();
    return fail(*error_);
  }

  Result<> start_again(Frame frame) {
    if (Result<> started = start_thread(); !started) return started;
    for (const auto& [stage, make] : passes_) start_pass(stage, make);
    frame.texture_updates = copies_.all();
    frame.picks = picks_;
    frame.screenshots = screenshots_;
    thread_->publish(std::move(frame));
    return thread_->wait_idle();
  }

  Result<> describe(Window& window, render::DeviceOptions& device) {
    if (!window.state().opengl) return window.vulkan_surface(device.window);
    device.gpu = "cpu";
    device.window.put_pixels = [this](auto parts) { return through_gl_->put(parts); };
    return window.gl_context().map([this](GlContext* context) { through_gl_.emplace(*context); });
  }

  void pass_on_validation() {
    for (std::string& message : log_->take()) options_.on_validation(std::move(message));
  }

  BackendOptions options_;
  std::shared_ptr<render::ValidationLog> log_ = std::make_shared<render::ValidationLog>();
  std::optional<GlPixelWindow> through_gl_;
  bool own_connection_ = false;
  std::atomic<bool> exposed_ = false;
  render::DeviceOptions device_;
  std::vector<std::pair<render::PassStage, App::PassFactory>> passes_;
  TextureCopies copies_;
  /// The requests that have no answer yet.
  std::vector<PickRequest> picks_;
  std::vector<RequestId> screenshots_;
  FrameResults results_;
  render::RenderStats earlier_stats_;
  std::string name_;
  bool software_ = false;
  bool recovered_ = false;
  /// There is no thread after an error that is final.
  std::optional<Error> error_;
  std::optional<render::RenderThread> thread_;
};

}  // namespace

Result<std::unique_ptr<Backend>> open_vulkan_backend(Window& window,
                                                     const BackendOptions& options) {
  auto backend = std::make_unique<VulkanBackend>(options);
  if (const Result<> opened = backend->open(window); !opened) return fail(opened.error());
  return backend;
}

}  // namespace zui::detail
