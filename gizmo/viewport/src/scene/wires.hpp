#pragma once

#include <cmath>
#include <initializer_list>
#include <memory>
#include <numbers>

#include <zui/render_data/scene_view.hpp>

namespace zui::gizmo::detail {

/// Builds a mesh of lines.
class Wires {
 public:
  Wires& path(std::initializer_list<glm::vec3> points) {
    for (const auto* at = points.begin(); at + 1 < points.end(); ++at) {
      mesh_.lines.insert(mesh_.lines.end(), {at[0], at[1]});
    }
    return *this;
  }

  Wires& ring(const glm::vec3& center, const glm::vec3& u, const glm::vec3& v, int sides) {
    const auto corner = [&](int i) {
      const float angle =
          2 * std::numbers::pi_v<float> * static_cast<float>(i % sides) / static_cast<float>(sides);
      return center + u * std::cos(angle) + v * std::sin(angle);
    };
    for (int i = 0; i < sides; ++i) path({corner(i), corner(i + 1)});
    return *this;
  }

  /// A rectangle about the Z axis.
  Wires& frame(float x, float y, float z) {
    return path({{-x, -y, z}, {x, -y, z}, {x, y, z}, {-x, y, z}, {-x, -y, z}});
  }

  std::shared_ptr<const OverlayMesh> mesh() const { return std::make_shared<OverlayMesh>(mesh_); }

 private:
  OverlayMesh mesh_;
};

}  // namespace zui::gizmo::detail
