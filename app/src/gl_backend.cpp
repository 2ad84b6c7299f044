#include <algorithm>
#include <cctype>
#include <utility>

#include "backend.hpp"
#include "gl_device.hpp"
#include "texture_copies.hpp"

namespace zui::detail {
namespace {

/// As Vulkan's devices are named.
bool answers_to(const render_gl::Renderer& device, std::string_view wanted) {
  const auto same = [](unsigned char a, unsigned char b) {
    return std::tolower(a) == std::tolower(b);
  };
  if (std::ranges::equal(wanted, std::string_view("cpu"), same) ||
      std::ranges::equal(wanted, std::string_view("lavapipe"), same)) {
    return device.software();
  }
  return wanted.empty() || !std::ranges::search(device.device_name(), wanted, same).empty();
}

/// With no scene on show, there is nothing under any pixel.
PickResult nothing_picked(const PickRequest& request) {
  const auto size = request.region.size().as<std::size_t>();
  return {request.id, std::vector<PickToken>(request.region.empty() ? 0 : size.x * size.y)};
}

class GlBackend final : public Backend {
 public:
  GlBackend(GlContext& context, bool on_screen, BackendOptions options)
      : device_(context), on_screen_(on_screen), options_(std::move(options)) {}

  Result<> open() {
    return device_.use([this]() -> Result<> {
      const render_gl::Renderer& renderer = *device_.renderer;
      name_ = renderer.api_name() + " on " + renderer.device_name();
      software_ = renderer.software();
      if (answers_to(renderer, options_.gpu)) return {};
      return fail("no OpenGL device named \"" + options_.gpu + "\" can be used; found " +
                  renderer.device_name());
    });
  }

  Result<> submit(Frame requests, const Frame* picture) override {
    for (const PickRequest& pick : requests.picks) results_.picks.push_back(nothing_picked(pick));
    if (!requests.picks.empty()) options_.wake();
    if (device_.context.take_restored()) {
      device_.renderer.reset();
      requests.absorb({.texture_updates = copies_.take()});
    }
    Result<> drawn = device_.use([&] { return draw(requests, picture); });
    for (TextureUpdate& update : requests.texture_updates) copies_.apply(std::move(update));
    return drawn;
  }

  Result<FrameResults> take_results() override { return std::exchange(results_, {}); }
  void expose() override { exposed_ = true; }
  bool draws_scenes() const override { return false; }
  std::vector<TextureUpdate> take_textures() override { return copies_.take(); }
  std::vector<TextureUpdate> textures() const override { return copies_.all(); }

  std::string name() const override { return name_; }
  bool software() const override { return software_; }
  render::RenderStats stats() const override {
    return device_.renderer ? device_.renderer->stats() : render::RenderStats();
  }
  std::vector<std::string> take_warnings() override {
    return device_.renderer ? device_.renderer->take_warnings() : std::vector<std::string>();
  }

 private:
  Result<> draw(const Frame& requests, const Frame* picture) {
    render_gl::Renderer& renderer = *device_.renderer;
    renderer.update(requests.texture_updates);
    if (picture != nullptr && on_screen_) {
      Result<> shown = device_.show(picture->ui, std::exchange(exposed_, false));
      if (!shown) return shown;
    }
    if (picture != nullptr && (!on_screen_ || !requests.screenshots.empty())) {
      Result<Image> image = renderer.screenshot(picture->ui);
      if (!requests.screenshots.empty()) {
        if (!image) return fail(image.error());
        results_.screenshots.push_back({requests.screenshots.back(), std::move(*image)});
      }
    }
    return check_errors(requests);
  }

  // Asking may wait for the GPU, so it is left for the frames that take much memory.
  Result<> check_errors(const Frame& requests) {
    const bool allocates =
        std::ranges::count(requests.texture_updates, TextureUpdate::Kind::Replace,
                           &TextureUpdate::kind) > 0;
    if (!options_.on_validation && !allocates && requests.screenshots.empty()) return {};
    for (std::string& error : device_.renderer->take_errors()) {
      if (error == "GL_OUT_OF_MEMORY") return fail(name_ + " is out of memory");
      if (options_.on_validation) options_.on_validation(std::move(error));
    }
    return {};
  }

  GlDevice device_;
  bool on_screen_;
  BackendOptions options_;
  std::string name_;
  bool software_ = false;
  bool exposed_ = true;
  TextureCopies copies_;
  FrameResults results_;
};

}  // namespace

Result<std::unique_ptr<Backend>> open_gl_backend(Window& window, const BackendOptions& options) {
  const Result<GlContext*> context = window.gl_context();
  if (!context) return fail(context.error());
  auto backend = std::make_unique<GlBackend>(**context, window.state().on_screen, options);
  if (const Result<> opened = backend->open(); !opened) return fail(opened.error());
  return backend;
}

}  // namespace zui::detail
