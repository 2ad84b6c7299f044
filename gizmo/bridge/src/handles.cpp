#include <array>
#include <cmath>

#include <zui/gizmo/viewport_gizmo.hpp>
#include <zui/ui/paint.hpp>

namespace zui::gizmo {
namespace {

// The renderer knows a mesh by its address, so every viewport shares these.
const std::shared_ptr<const OverlayMesh>& overlay_mesh_of(Shape shape) {
  static const auto meshes = [] {
    std::array<std::shared_ptr<const OverlayMesh>, shape_count> all;
    for (std::size_t i = 0; i < shape_count; ++i) {
      const Mesh& mesh = mesh_of(static_cast<Shape>(i));
      all[i] = std::make_shared<const OverlayMesh>(OverlayMesh{mesh.lines, mesh.triangles});
    }
    return all;
  }();
  return meshes[static_cast<std::size_t>(shape)];
}

/// Paints one instance. Points are relative to its translation, which keeps them exact far out.
class InstancePainter {
 public:
  InstancePainter(Painter& painter, const View& view, const Instance& instance)
      : painter_(painter), view_(view), instance_(instance), mesh_(mesh_of(instance.shape)) {
    view_.camera.eye -= instance.translation;
  }

  void paint_all() {
    if (instance_.outline_width > 0) {
      paint_lines({instance_.outline_color, instance_.line_width + 2 * instance_.outline_width});
    }
    paint_face();
    paint_lines({instance_.line_color, instance_.line_width});
  }

 private:
  glm::dvec3 placed(const glm::vec3& vertex) const { return instance_.basis * vertex; }

  // A shape with faces is one convex polygon, whose lines run round it.
  void paint_face() {
    if (instance_.face_color.a == 0 || mesh_.triangles.empty()) return;
    std::vector<Vec2> corners;
    for (std::size_t i = 0; i < mesh_.lines.size(); i += 2) {
      const std::optional<Vec2d> corner =
          project(view_.camera, view_.viewport, placed(mesh_.lines[i]));
      if (!corner) return;
      corners.push_back(corner->as<float>());
    }
    painter_.polygon(corners, instance_.face_color);
  }

  void paint_lines(const Stroke& stroke) {
    if (stroke.color.a == 0) return;
    // Round caps overlap where lines join, which would show as beads in a translucent curve.
    const double trim = stroke.color.a < 255 && mesh_.lines.size() > 2 ? stroke.width * 0.4 : 0;
    for (std::size_t i = 0; i < mesh_.lines.size(); i += 2) {
      const glm::dvec3 from = placed(mesh_.lines[i]);
      const glm::dvec3 to = placed(mesh_.lines[i + 1]);
      const std::optional<Vec2d> a = project(view_.camera, view_.viewport, in_front(from, to));
      const std::optional<Vec2d> b = project(view_.camera, view_.viewport, in_front(to, from));
      if (!a || !b) continue;
      const Vec2d along = *b - *a;
      const double length = std::hypot(along.x, along.y);
      const Vec2d cut = along * (length > 0 ? std::min(trim / length, 0.5) : 0);
      painter_.line((*a + cut).as<float>(), (*b - cut).as<float>(), stroke);
    }
  }

  /// `end`, slid toward `other` if that brings it in front of the camera.
  glm::dvec3 in_front(const glm::dvec3& end, const glm::dvec3& other) const {
    const Camera& camera = view_.camera;
    const double nearest = std::abs(camera.depth_of(glm::dvec3{0})) * 1e-2;
    const double depth = camera.depth_of(end);
    const double other_depth = camera.depth_of(other);
    if (camera.projection != Projection::Perspective || depth >= nearest ||
        other_depth <= nearest) {
      return end;
    }
    return end + (other - end) * ((nearest - depth) / (other_depth - depth));
  }

  Painter& painter_;
  View view_;
  const Instance& instance_;
  const Mesh& mesh_;
};

}  // namespace

void ViewportGizmo::add_handles(std::vector<OverlayInstance>& overlays) {
  gizmo_.draw(instances_);
  for (const Instance& instance : instances_) {
    overlays.push_back(
        {.mesh = overlay_mesh_of(instance.shape),
         .translation = instance.translation,
         .basis = instance.basis,
         .line_color = instance.line_color,
         .face_color = instance.face_color,
         .outline_color = instance.outline_color,
         .line_width = instance.line_width,
         .outline_width = instance.outline_width,
         .occluded = instance.dims_when_occluded ? Occluded::Dimmed : Occluded::Shown});
  }
}

void ViewportGizmo::paint_handles(Ui& ui) {
  gizmo_.draw(instances_);
  if (instances_.empty()) return;
  const auto draw = [](Painter& painter, const View& view, const std::vector<Instance>& instances) {
    painter.clip(view.viewport.as<float>(), [&] {
      for (const Instance& instance : instances)
        InstancePainter(painter, view, instance).paint_all();
    });
  };
  paint(ui, draw, view_, instances_);
}

}  // namespace zui::gizmo
