#include <chrono>
#include <optional>
#include <utility>

#include <zui/render_gl/renderer.hpp>

#include "host_state.hpp"
#include "kept_image.hpp"

namespace zui::render_gl {

struct Renderer::State {
  Device device;
  /// Set if the context is the renderer's alone.
  std::optional<Target> own_target;
  std::optional<UiDrawer> drawer;
  std::optional<KeptImage> kept;

  explicit State(Device&& opened) : device(std::move(opened)) {}

  template <class Body>
  auto in_context(Body body) {
    std::optional<BorrowedContext> borrowed;
    if (!own_target) borrowed.emplace(device);
    return body();
  }

  /// Runs `body` with the host's framebuffer, unless the UI has no pixels or too many.
  Result<> frame(const DrawList& ui, FunctionRef<Result<>(const Target&)> body) {
    if (area_of(ui.size) == 0) return {};
    if (!device.fits(ui.size)) {
      device.warn("a UI of " + to_text(ui.size) + " pixels was not drawn: " + device.size_limit());
      return {};
    }
    const auto start = std::chrono::steady_clock::now();
    Result<> drawn =
        in_context([&] { return body(own_target ? *own_target : Target::read(device)); });
    ++device.stats.frames;
    device.stats.record_time += std::chrono::steady_clock::now() - start;
    return drawn;
  }

  Result<> draw_directly(const DrawList& ui, const Target& target, bool clear) {
    kept.reset();
    const Damage all{{0, 0, ui.size.x, ui.size.y}};
    device.call.bind_framebuffer(gl::draw_framebuffer, target.framebuffer);
    device.stats.pixels_drawn += area_of(ui.size);
    if (clear) drawer->clear(ui, all, target.linear);
    return drawer->draw(ui, all, target.linear);
  }

  Result<> update_kept(const DrawList& ui) {
    if (!kept) kept.emplace(device);
    return kept->update(*drawer, ui);
  }
};

Result<Renderer> Renderer::create_with(FunctionRef<Address(const char*)> load,
                                       const RendererOptions& options) {
  Result<Device> device = Device::open(load);
  if (!device) return fail(device.error());
  auto state = std::make_unique<State>(std::move(*device));
  if (options.exclusive) {
    const ContextState found = ContextState::read(state->device);
    found.for_drawing().apply(state->device, found);
    state->own_target = Target::read(state->device);
  }
  return state->in_context([&] { return state->drawer.emplace(state->device).prepare(); }).map([&] {
    return Renderer(std::move(state));
  });
}

Renderer::Renderer(std::unique_ptr<State> state) : state_(std::move(state)) {}
Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

Result<> Renderer::draw(const Frame& frame) {
  Device& device = state_->device;
  if (!frame.views.empty()) device.warn("a scene view was not drawn: it needs Vulkan");
  if (!frame.picks.empty()) device.warn("a pick was not answered: it needs Vulkan");
  if (!frame.screenshots.empty()) {
    device.warn("Frame::screenshots is not answered: call Renderer::screenshot");
  }
  update(frame.texture_updates);
  return draw(frame.ui);
}

void Renderer::update(std::span<const TextureUpdate> updates) {
  if (updates.empty()) return;
  state_->in_context([&] {
    for (const TextureUpdate& update : updates) {
      state_->drawer->textures.apply(update);
      if (state_->kept) state_->kept->pictures.invalidate(update);
    }
  });
}

Result<> Renderer::draw(const DrawList& ui) {
  return state_->frame(
      ui, [&](const Target& target) { return state_->draw_directly(ui, target, false); });
}

Result<> Renderer::draw_window(const DrawList& ui) {
  return state_->frame(ui, [&](const Target& target) {
    if (!target.takes_copies) return state_->draw_directly(ui, target, true);
    return state_->update_kept(ui).map([&] { state_->kept->copy_to(target.framebuffer); });
  });
}

Result<Image> Renderer::screenshot(const DrawList& ui) {
  if (area_of(ui.size) == 0) return fail("the window has no pixels");
  if (!state_->device.fits(ui.size)) {
    return fail("the picture is too large: " + state_->device.size_limit());
  }
  Image image;
  const auto take = [&](const Target& /*target*/) {
    return state_->update_kept(ui).map([&] { image = state_->kept->read(); });
  };
  return state_->frame(ui, take).map([&] { return std::move(image); });
}

void Renderer::set_host_image(TextureId texture, const HostImage& image) {
  state_->drawer->textures.set_host_image(texture, image);
}

std::vector<std::string> Renderer::take_warnings() {
  return std::exchange(state_->device.warnings, {});
}

std::vector<std::string> Renderer::take_errors() {
  constexpr gl::Enum first_code = 0x0500;
  constexpr std::array names{"GL_INVALID_ENUM",
                             "GL_INVALID_VALUE",
                             "GL_INVALID_OPERATION",
                             "GL_STACK_OVERFLOW",
                             "GL_STACK_UNDERFLOW",
                             "GL_OUT_OF_MEMORY",
                             "GL_INVALID_FRAMEBUFFER_OPERATION",
                             "GL_CONTEXT_LOST"};
  std::vector<std::string> errors;
  // A lost context may report an error for ever.
  while (errors.size() < names.size()) {
    const gl::Enum code = state_->device.call.get_error();
    if (code == 0) break;
    errors.push_back(code - first_code < names.size() ? names[code - first_code]
                                                      : "OpenGL error " + std::to_string(code));
  }
  return errors;
}

render::RenderStats Renderer::stats() const {
  render::RenderStats stats = state_->device.stats;
  stats.memory_reserved = stats.memory_used =
      state_->drawer->textures.bytes() + (state_->kept ? state_->kept->bytes() : 0);
  return stats;
}

std::string Renderer::api_name() const {
  const gl::Features& has = state_->device.call.has;
  if (has.webgl) return "WebGL";
  return has.desktop ? "OpenGL" : "OpenGL ES";
}

const std::string& Renderer::device_name() const { return state_->device.name; }
bool Renderer::software() const { return state_->device.software; }

}  // namespace zui::render_gl
