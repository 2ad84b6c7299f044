#pragma once

#include <array>

#include <zui/render_data/scene_view.hpp>

namespace zui::render {

/// As mesh.glsl reads it. The position is measured from the eye.
struct GpuLight {
  glm::vec4 position{0};
  glm::vec4 direction{0};
  glm::vec4 color{0};
  glm::vec4 cone{0, 1, 0, 0};
};

struct Lighting {
  std::array<GpuLight, 16> lights{};
  std::uint32_t count = 0;
  /// Whether any is a point or a spot.
  bool local = false;
};

/// The scene's strongest lights, exposed so that the scene is neither black nor burnt out, or if it
/// has none, a studio light that follows the camera.
Lighting light_scene(const SceneSnapshot& scene, const Camera& camera);

}  // namespace zui::render
