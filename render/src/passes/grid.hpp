#pragma once

#include <zui/render_data/scene_view.hpp>

namespace zui::render {

/// The uniform block of grid.frag, which says what each member holds.
struct GridBlock {
  glm::vec4 hit_at_corner{0};
  glm::vec4 hit_per_x{0};
  glm::vec4 hit_per_y{0};
  glm::vec4 anchor{0};
  glm::vec4 cells_per_unit{1};
  glm::vec4 strengths{0};
  glm::vec4 top{0};
  glm::vec4 bottom{0};
  glm::vec4 line_color{0};
  glm::vec4 u_axis_color{0};
  glm::vec4 v_axis_color{0};
};

/// Works out the background and the grid in doubles, relative to the camera.
GridBlock describe_grid(const SceneView& view);

}  // namespace zui::render
