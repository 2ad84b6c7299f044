#include <algorithm>
#include <array>

#include <zui/gizmo/drawing.hpp>

#include "math/linear.hpp"
#include "math/rays.hpp"

namespace zui::gizmo {
namespace {

using detail::dot;
using detail::length;
using detail::perpendicular;

/// A solid core with a fringe on each side that fades to nothing.
struct Pen {
  Color color{};
  double core = 0;
  double fringe = 0;
};

Vec2d direction(Vec2d from, Vec2d to) { return (to - from) * (1 / length(to - from)); }

class Triangulator {
 public:
  Triangulator(const View& view, double scale, std::vector<ScreenVertex>& out)
      : view_(view), feather_(scale > 0 ? 1 / scale : 1), out_(out) {}

  void add(const Instance& instance) {
    camera_ = view_.camera;
    camera_.eye -= instance.translation;
    basis_ = instance.basis;
    const Mesh& mesh = mesh_of(instance.shape);
    if (instance.outline_width > 0) {
      add_lines(mesh, instance.outline_color, instance.line_width + 2 * instance.outline_width);
    }
    add_faces(mesh, instance.face_color);
    add_lines(mesh, instance.line_color, instance.line_width);
  }

 private:
  std::optional<Vec2d> place(const glm::dvec3& point) const {
    return project(camera_, view_.viewport, point);
  }

  void add_faces(const Mesh& mesh, Color color) {
    if (color.a == 0) return;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += 3) {
      const auto a = place(basis_ * mesh.triangles[i]);
      const auto b = place(basis_ * mesh.triangles[i + 1]);
      const auto c = place(basis_ * mesh.triangles[i + 2]);
      if (a && b && c) triangle(vertex(*a, color), vertex(*b, color), vertex(*c, color));
    }
  }

  /// Lines that run on from each other become one strip, so that translucent ones do not overlap.
  void add_lines(const Mesh& mesh, Color color, double width) {
    if (color.a == 0 || !(width > 0)) return;
    const double core = std::max(0.0, width - feather_) / 2;
    const Pen pen{color.faded(static_cast<float>(width / feather_)), core, core + feather_};
    const double nearest = std::abs(camera_.depth_of(glm::dvec3{0})) * 1e-3;
    for (std::size_t i = 0; i < mesh.lines.size(); i += 2) {
      glm::dvec3 from = basis_ * mesh.lines[i];
      glm::dvec3 to = basis_ * mesh.lines[i + 1];
      if (!detail::clip_to_depth(camera_, nearest, from, to)) continue;
      const auto a = place(from);
      const auto b = place(to);
      if (!a || !b || !(length(*b - *a) > 1e-3)) continue;
      if (!runs_on(*a, *b)) {
        stroke(pen);
        path_.push_back(*a);
      }
      path_.push_back(*b);
    }
    stroke(pen);
  }

  bool runs_on(Vec2d from, Vec2d to) const {
    if (path_.empty() || length(from - path_.back()) > 1e-2) return false;
    return dot(direction(path_[path_.size() - 2], path_.back()), direction(from, to)) > 0.7;
  }

  /// Draws the gathered path and forgets it.
  void stroke(const Pen& pen) {
    if (path_.empty()) return;
    const std::size_t last = path_.size() - 1;
    const auto heading = [&](std::size_t i) { return direction(path_[i], path_[i + 1]); };
    const bool closed = runs_on(path_[0], path_[1]);
    const auto side_at = [&](std::size_t i) {
      const Vec2d in = i > 0 ? heading(i - 1) : heading(closed ? last - 1 : 0);
      const Vec2d out = i < last ? heading(i) : heading(closed ? 0 : last - 1);
      return perpendicular(in + out) * (1 / (1 + dot(in, out)));
    };
    Vec2d side = side_at(0);
    for (std::size_t i = 0; i < last; ++i) {
      const Vec2d next = side_at(i + 1);
      const Vec2d a = path_[i];
      const Vec2d b = path_[i + 1];
      quad(a - side * pen.core, b - next * pen.core, pen.color, a + side * pen.core,
           b + next * pen.core, pen.color);
      fringe(a, side, b, next, pen);
      fringe(a, side * -1, b, next * -1, pen);
      side = next;
    }
    if (!closed) {
      cap(path_[0], heading(0) * -1, pen);
      cap(path_[last], heading(last - 1), pen);
    }
    path_.clear();
  }

  void cap(Vec2d end, Vec2d outward, const Pen& pen) {
    Vec2d from = perpendicular(outward);
    for (int degrees = 45; degrees <= 180; degrees += 45) {
      const detail::SinCos at = detail::sin_cos(degrees);
      const Vec2d to = perpendicular(outward) * at.cos + outward * at.sin;
      triangle(vertex(end, pen.color), vertex(end + from * pen.core, pen.color),
               vertex(end + to * pen.core, pen.color));
      fringe(end, from, end, to, pen);
      from = to;
    }
  }

  void fringe(Vec2d a, Vec2d a_side, Vec2d b, Vec2d b_side, const Pen& pen) {
    quad(a + a_side * pen.core, b + b_side * pen.core, pen.color, a + a_side * pen.fringe,
         b + b_side * pen.fringe, pen.color.faded(0));
  }

  /// Between the edge `a`-`b` and the edge `c`-`d`, each in a colour of its own.
  void quad(Vec2d a, Vec2d b, Color first, Vec2d c, Vec2d d, Color second) {
    triangle(vertex(a, first), vertex(b, first), vertex(d, second));
    triangle(vertex(a, first), vertex(d, second), vertex(c, second));
  }

  static ScreenVertex vertex(Vec2d position, Color color) { return {position.as<float>(), color}; }
  void triangle(ScreenVertex a, ScreenVertex b, ScreenVertex c) {
    out_.insert(out_.end(), {a, b, c});
  }

  View view_;
  double feather_;
  std::vector<ScreenVertex>& out_;
  /// With its eye relative to the current instance.
  Camera camera_{};
  glm::dmat3 basis_{1};
  std::vector<Vec2d> path_{};
};

}  // namespace

void detail::triangulate(std::span<const Instance> instances, const View& view,
                         std::vector<ScreenVertex>& triangles, double scale) {
  triangles.clear();
  Triangulator triangulator(view, scale, triangles);
  for (const Instance& instance : instances) triangulator.add(instance);
}

}  // namespace zui::gizmo
