#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <zui/base/function_ref.hpp>
#include <zui/base/result.hpp>
#include <zui/render/stats.hpp>
#include <zui/render_data/frame.hpp>

namespace zui::render_gl {

/// One of the host's textures, with premultiplied alpha.
struct HostImage {
  /// The name of a GL_TEXTURE_2D. Its own filters and wrapping are ignored. Required.
  std::uint32_t texture = 0;
  /// Whether its first row is the picture's bottom, as in a texture that OpenGL has drawn into.
  bool bottom_up = false;
  /// Whether sampling gives linear values, as an sRGB or float format does.
  bool linear = false;
};

/// Options for Renderer::create().
struct RendererOptions {
  /// Promises that the context is new and that nothing else will use it. The renderer then neither
  /// saves nor restores state, which spares the queries that are slow in a browser.
  bool exclusive = false;
};

/// Draws the UI with OpenGL 3.3, OpenGL ES 3 or WebGL 2. Scene views and picks need Vulkan.
///
/// The context that was current in create() must be current in every call, and in the destructor.
/// Each call works whatever that context's state is, and leaves the state as it found it. End any
/// transform feedback or conditional rendering first.
///
///     auto renderer = zui::render_gl::Renderer::create(glfwGetProcAddress);
///     if (renderer) renderer->draw(output.frame);
class Renderer {
 public:
  /// Makes a renderer for the current context. `load` returns the address of the OpenGL function
  /// with a given name, as glfwGetProcAddress, SDL_GL_GetProcAddress and eglGetProcAddress do.
  template <class Load>
  static Result<Renderer> create(Load load, const RendererOptions& options = {}) {
    return create_with([&](const char* name) { return reinterpret_cast<Address>(load(name)); },
                       options);
  }
  Renderer(Renderer&&) noexcept;
  Renderer& operator=(Renderer&&) noexcept;
  ~Renderer();

  /// Applies the frame's texture updates, and draws its UI over what the current draw framebuffer
  /// holds. The UI covers `frame.ui.size` pixels from the framebuffer's origin, the right way up.
  Result<> draw(const Frame& frame);

  /// Only applies texture updates, for a frame that is drawn by the calls below, or not at all.
  void update(std::span<const TextureUpdate> updates);
  /// Only draws, as draw(frame) does.
  Result<> draw(const DrawList& ui);
  /// Fills the current draw framebuffer with the UI on its background. It keeps the picture, and
  /// draws only the parts that have changed since the last call.
  Result<> draw_window(const DrawList& ui);
  /// Returns the picture that draw_window() would give. It leaves the framebuffer alone.
  Result<Image> screenshot(const DrawList& ui);

  /// Makes `texture` stand for one of the host's textures, until a TextureUpdate frees or replaces
  /// it. The host still owns that texture.
  void set_host_image(TextureId texture, const HostImage& image);

  /// What could not be drawn since the last call, such as an oversized image or a scene view.
  std::vector<std::string> take_warnings();
  /// Empties glGetError's queue, and describes each entry. No other call reads that queue.
  std::vector<std::string> take_errors();
  /// The totals since the renderer was made. It does not time the GPU.
  render::RenderStats stats() const;
  /// "OpenGL", "OpenGL ES" or "WebGL".
  std::string api_name() const;
  /// The driver's name for the device.
  const std::string& device_name() const;
  /// Whether that name is one of a device that draws on the CPU.
  bool software() const;

 private:
  using Address = void (*)();
  struct State;

  static Result<Renderer> create_with(FunctionRef<Address(const char*)> load,
                                      const RendererOptions& options);
  explicit Renderer(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace zui::render_gl
