#pragma once

#include <array>
#include <utility>
#include <vector>

#include "device.hpp"

namespace zui::render_gl {

/// All of a context's state that the renderer changes or depends on.
class ContextState {
 public:
  /// As the context has it now.
  static ContextState read(const Device& device);
  /// What the renderer starts from: premultiplied blending, a scissor, tightly packed pixels, and
  /// nothing else that could alter a fragment. Bindings, the viewport and the scissor's box stay.
  ContextState for_drawing() const;
  /// Gives the context this state. It skips the settings that are the same in `before`.
  void apply(const Device& device, const ContextState& before) const;
  /// Puts back what for_drawing() leaves to the renderer.
  void restore_bindings(const Device& device) const;

 private:
  using Mask = std::array<gl::Bool, 4>;

  void read_settings(const Device& device);
  void read_bindings(const Device& device);

  std::vector<std::pair<gl::Enum, bool>> switches_;
  std::vector<std::pair<gl::Enum, gl::Int>> pixel_store_;
  /// For each draw buffer.
  std::vector<Mask> masks_;
  std::array<gl::Enum, 6> blending_{};
  /// Front and back.
  std::array<gl::Enum, 2> polygon_modes_{gl::fill, gl::fill};
  gl::Enum clip_origin_ = gl::lower_left;
  gl::Enum clip_depth_mode_ = 0;
  gl::Name pack_buffer_ = 0;
  gl::Name unpack_buffer_ = 0;

  std::array<float, 4> viewport_{};
  std::array<gl::Int, 4> scissor_{};
  std::array<gl::Name, unit_count> textures_{};
  std::array<gl::Name, unit_count> samplers_{};
  gl::Enum active_texture_ = 0;
  gl::Name program_ = 0;
  gl::Name vertex_array_ = 0;
  gl::Name array_buffer_ = 0;
  gl::Name read_framebuffer_ = 0;
  gl::Name draw_framebuffer_ = 0;
};

/// Readies a host's context for the renderer, and gives it back as it was.
class BorrowedContext {
 public:
  explicit BorrowedContext(const Device& device)
      : device_(device), hosts_(ContextState::read(device)), ours_(hosts_.for_drawing()) {
    ours_.apply(device_, hosts_);
  }
  BorrowedContext(const BorrowedContext&) = delete;
  BorrowedContext& operator=(const BorrowedContext&) = delete;
  ~BorrowedContext() {
    hosts_.apply(device_, ours_);
    hosts_.restore_bindings(device_);
  }

 private:
  const Device& device_;
  ContextState hosts_;
  ContextState ours_;
};

/// The current draw framebuffer.
struct Target {
  static Target read(const Device& device);

  gl::Name framebuffer = 0;
  /// Whether the shader must write linear values: to floats, or to be encoded as sRGB.
  bool linear = false;
  /// Whether glBlitFramebuffer can copy an RGBA8 image into it, and into nothing else.
  bool takes_copies = false;
};

}  // namespace zui::render_gl
