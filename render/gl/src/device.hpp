#pragma once

#include <array>
#include <string>
#include <vector>

#include <zui/base/rect.hpp>
#include <zui/base/result.hpp>
#include <zui/render/stats.hpp>

#include "gl.hpp"

namespace zui::render_gl {

/// The texture units that the renderer uses.
enum class Unit : gl::Index { Image, GlyphAtlas, ColorAtlas, Shapes };
inline constexpr gl::Index unit_count = 4;

/// An OpenGL object's name, which it deletes.
class Object {
 public:
  using Generate = gl::Function<void(gl::Int, gl::Name*)>;
  using Delete = gl::Function<void(gl::Int, const gl::Name*)>;

  Object(Generate generate, Delete erase) : delete_(erase) { generate(1, &name_); }
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  ~Object() { delete_(1, &name_); }

  gl::Name name() const { return name_; }

 private:
  Delete delete_;
  gl::Name name_ = 0;
};

/// A context's functions and limits, and what all parts of the renderer report to.
///
/// Where OpenGL has a setting for each draw buffer or viewport, the `set_` functions change only
/// the first: the plain calls would overwrite the host's others.
struct Device {
  /// For the current context.
  static Result<Device> open(FunctionRef<gl::Address(const char*)> load);

  gl::Int integer(gl::Enum what) const;
  bool is_enabled(gl::Enum capability) const;
  void set_enabled(gl::Enum capability, bool enabled) const;
  void set_viewport(const std::array<float, 4>& box) const;
  void set_scissor(const std::array<gl::Int, 4>& box) const;
  /// Source and destination for the colour, the same for the alpha, and the two equations.
  void set_blending(const std::array<gl::Enum, 6>& blending) const;
  /// It leaves `unit` active.
  void bind_texture(Unit unit, gl::Name texture) const;

  bool fits(PixelVec size) const { return size.x <= max_side && size.y <= max_side; }
  std::string size_limit() const;
  void warn(std::string message);

  gl::Functions call;
  std::string name{};
  bool software = false;
  /// Of a texture and of a viewport.
  gl::Int max_side = 0;
  gl::Index draw_buffers = 1;
  gl::Index clip_distances = 0;
  render::RenderStats stats{};
  std::vector<std::string> warnings{};
};

inline std::size_t area_of(PixelVec size) {
  if (size.x <= 0 || size.y <= 0) return 0;
  return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

inline std::string to_text(PixelVec size) {
  return std::to_string(size.x) + " x " + std::to_string(size.y);
}

}  // namespace zui::render_gl
