#pragma once

#include <map>

#include "device.hpp"

namespace zui::render_gl {

/// The UI's shaders, linked for one set of features, and where their uniforms are.
struct Program {
  gl::Name name = 0;
  gl::Int target_size = -1;
  gl::Int shape_count = -1;
  gl::Int image_bottom_up = -1;
  gl::Int image_is_coverage = -1;
};

class Programs {
 public:
  explicit Programs(Device& device) : device_(device) {}
  Programs(const Programs&) = delete;
  Programs& operator=(const Programs&) = delete;
  ~Programs();

  /// Makes the program with these UiFeatures current. It is compiled when first needed.
  Result<Program> use(std::uint32_t features);

 private:
  Result<Program> link(std::uint32_t features);

  Device& device_;
  /// Failures too, which would otherwise cost a compilation in every frame.
  std::map<std::uint32_t, Result<Program>> linked_;
};

}  // namespace zui::render_gl
