#include <atomic>
#include <utility>

#include <zui/render/render_thread.hpp>

#include "backend.hpp"
#include "gl_pixel_window.hpp"

namespace zui::detail {
namespace {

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
    render::DeviceOptions device{.gpu = options_.gpu};
    if (options_.on_validation) device.validation = log_;
    if (Result<> found = describe(window, device); !found) return found;
    device.window.exposed = [this] { return exposed_.exchange(false); };
    own_connection_ = device.window.put_pixels && !through_gl_;
    return render::RenderThread::create({.device = std::move(device), .wake = options_.wake})
        .map([this](render::RenderThread&& thread) { thread_ = std::move(thread); });
  }

  Result<> submit(Frame requests, const Frame* picture) override {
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
    if (const std::optional<Error> error = thread_->error()) return fail(*error);
    return thread_->take_results();
  }

  void expose() override { exposed_ = true; }
  Result<> finish() override { return thread_->wait_idle(); }
  bool idle() const override { return thread_->idle(); }
  bool shares_connection() const override { return !(own_connection_ && software()); }

  void add_pass(render::PassStage stage, const App::PassFactory& make) override {
    if (auto pass = make(thread_->device())) thread_->add_pass(stage, std::move(pass));
  }

  std::string name() const override { return "Vulkan on " + thread_->device_name(); }
  bool software() const override { return thread_->software(); }
  render::RenderStats stats() const override { return thread_->stats(); }
  std::vector<std::string> take_warnings() override {
    pass_on_validation();
    return thread_->take_warnings();
  }

 private:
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
