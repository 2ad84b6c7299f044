#pragma once

#include <optional>

#include <zui/render_gl/renderer.hpp>

#include "platform/gl_context.hpp"

namespace zui::detail {

/// A renderer in a context that is its alone, and that must outlast it.
class GlDevice {
 public:
  explicit GlDevice(GlContext& own) : context(own) {}
  GlDevice(const GlDevice&) = delete;
  GlDevice& operator=(const GlDevice&) = delete;
  ~GlDevice() {
    if (!renderer) return;
    static_cast<void>(context.use([this] {
      renderer.reset();
      return Result<>();
    }));
  }

  /// Runs `body` with the context current, once there is a renderer.
  Result<> use(FunctionRef<Result<>()> body) {
    return context.use([&] { return renderer ? body() : create().and_then(body); });
  }

  /// Puts the UI on the screen, within use(). A driver may learn of a window's new size only in a
  /// swap, and an idle program sends no further frame, so after a resize this takes two.
  Result<> show(const DrawList& ui, bool maybe_resized) {
    const auto once = [&] { return renderer->draw_window(ui).map([this] { context.swap(); }); };
    return maybe_resized ? once().and_then(once) : once();
  }

  GlContext& context;
  std::optional<render_gl::Renderer> renderer;

 private:
  Result<> create() {
    const auto load = [this](const char* name) { return context.find(name); };
    return render_gl::Renderer::create(load, {.exclusive = true})
        .map([this](render_gl::Renderer&& made) { renderer = std::move(made); });
  }
};

}  // namespace zui::detail
