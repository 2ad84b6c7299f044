#pragma once

#include <vector>

#include <zui/render_data/damage.hpp>

#include "programs.hpp"
#include "textures.hpp"

namespace zui::render_gl {

/// Draws draw lists into the current draw framebuffer, in a context that is ready for drawing.
class UiDrawer {
 public:
  explicit UiDrawer(Device& device);

  /// Compiles the program that most frames use, to find out whether the driver can.
  Result<> prepare();
  /// Fills `areas` with the UI's background.
  void clear(const DrawList& ui, const Damage& areas, bool linear_target) const;
  Result<> draw(const DrawList& ui, const Damage& areas, bool linear_target);

  Textures textures;

 private:
  /// What one draw call covers of `quads_`.
  struct Run {
    std::size_t first;
    gl::Int count;
    std::uint32_t kinds;
    TextureId image;
    PixelRect area;
  };

  void gather(const DrawList& ui, PixelRect area);
  gl::Int upload_shapes(std::span<const Shape> shapes);
  void point_at_quad(std::size_t first) const;
  void set_scissor(PixelRect area, PixelVec size) const;

  Device& device_;
  Programs programs_;
  Object vertex_array_;
  Object quad_buffer_;
  Object shape_texture_;
  Object nearest_sampler_;
  Object linear_sampler_;
  gl::Int shape_rows_ = 0;
  /// Kept for their capacity.
  std::vector<Quad> quads_;
  std::vector<Run> runs_;
};

}  // namespace zui::render_gl
