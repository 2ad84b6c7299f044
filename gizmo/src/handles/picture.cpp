#include "handles/picture.hpp"

#include <algorithm>
#include <utility>

#include "math/linear.hpp"
#include "math/rays.hpp"

namespace zui::gizmo::detail {
namespace {

constexpr glm::dvec3 origin{0};

/// How one instance is painted.
struct Ink {
  Color line{};
  Color face{};
  Color outline{};
  float width = 1.5F;
  bool dims = true;
};

/// How one handle looks in its present state.
struct Look {
  Color color{};
  Color outline{};
  float width = 2.5F;
  float opacity = 1;
  bool hot = false;

  Ink stroke(float line_width) const {
    return {color.faded(opacity), {}, outline.faded(opacity), line_width};
  }
  Ink solid(float fill = 1) const {
    return {color.faded(opacity), color.faded(opacity * fill), outline.faded(opacity), 1.25F};
  }
};

class Painter {
 public:
  Painter(const Layout& layout, const Marks& marks, const Palette& palette,
          std::vector<Instance>& out)
      : layout_(layout), marks_(marks), palette_(palette), out_(out) {}

  void paint() {
    if (marks_.dragging) guides(info_of(*marks_.hot));
    if (marks_.sector) sector(*marks_.sector);
    if (marks_.trail) trail(*marks_.trail);
    each(Form::Trackball, &Painter::trackball);
    each(Form::Ring, &Painter::far_half);
    each(Form::ViewRing, &Painter::view_ring);
    each(Form::Plane, &Painter::plane);
    each(Form::Ring, &Painter::near_half);
    each(Form::Axis, &Painter::axis);
    if (layout_.tool == Tool::Rotate) each(Form::Ring, &Painter::ring_letter);
    center();
    if (marks_.snap_point) snap_mark(*marks_.snap_point, 7, {});
    if (marks_.snap_source) snap_mark(*marks_.snap_source, 4, palette_.active);
  }

 private:
  /// Paints the visible handles of one form: the farthest first, and the hot one last.
  void each(Form form, void (Painter::*paint_one)(const HandleInfo&, const Look&)) {
    std::array<std::pair<double, Handle>, handle_count> order{};
    for (std::size_t i = 0; i < handle_count; ++i) {
      const HandleInfo& info = handle_table()[i];
      const double nearness = glm::dot(layout_.arm(info, info.axis), layout_.to_camera);
      order[i] = {marks_.hot == info.handle ? 2 * layout_.length : nearness, info.handle};
    }
    std::sort(order.begin(), order.end());
    for (const auto& [nearness, handle] : order) {
      const HandleInfo& info = info_of(handle);
      if (info.form != form || !layout_.offers(info)) continue;
      if (const Look look = look_of(info); look.opacity > 0) (this->*paint_one)(info, look);
    }
  }

  Look look_of(const HandleInfo& info) const {
    const Color outline = palette_.outline.faded(0.85F);
    if (marks_.hot == info.handle) return {palette_.active, outline, 3, 1, true};
    Look look{color_of(info, palette_), outline};
    look.opacity = static_cast<float>(std::clamp((layout_.tilt(info) - 8) / 8, 0.0, 1.0));
    if (!marks_.dragging) return look;

    // The axes or rings beside the dragged handle stay, quietly, to keep the user's bearings.
    const HandleInfo& dragged = info_of(*marks_.hot);
    if (info.motion != dragged.motion || (info.form != Form::Axis && info.form != Form::Ring)) {
      look.opacity = 0;
    } else if (!carried(info)) {
      look.color = mix(look.color, palette_.outline, 0.35F);
      look.width = 2;
      if (info.form == Form::Ring) look.opacity = 0.8F;
    }
    return look;
  }

  /// Whether the live drag acts along this axis handle.
  bool carried(const HandleInfo& info) const {
    return marks_.dragging && info.form == Form::Axis && info_of(*marks_.hot).spans(info.axis);
  }
  double stretch(const HandleInfo& info) const {
    return carried(info) || marks_.hot == info.handle ? std::min(marks_.ratio, 100.0) : 1;
  }

  void axis(const HandleInfo& info, const Look& look) {
    const Reach reach = layout_.reach(info);
    const double end = reach.to * stretch(info);
    const glm::dvec3 arm = layout_.arm(info, info.axis);
    glm::dvec3 start = arm * std::min(reach.from, end / 2);
    glm::dvec3 tip = arm * end;
    if (!clip_to_depth(camera(), layout_.depth() * 0.05, start, tip)) return;
    const Vec2d run = layout_.on_screen(tip) - layout_.on_screen(start);
    const double pixels = length(run);
    if (!(pixels > 1e-6)) return;
    const Vec2d heading = run * (1 / pixels);

    double letter_gap = 10;
    if (info.motion == Motion::Scale) {
      line(start, tip, look.stroke(look.width));
      cube(tip, cube_half_size, look);
      letter_gap = 16;
      // The arrows further out already name these axes.
      const bool named = layout_.placement.axes == layout_.placement.scale_axes;
      if (layout_.tool == Tool::All && named && !marks_.dragging) return;
    } else {
      const double head = std::clamp(pixels * 0.7, 10.0, 16.0);
      if (pixels > head) line(start, glm::mix(tip, start, head / pixels), look.stroke(look.width));
      arrowhead(tip, heading, head, look);
    }
    letter(info.axis, beside(tip, heading * letter_gap), look.stroke(1.6F));
  }

  /// Flat and facing the camera, so that it keeps its shape however the axis is foreshortened.
  void arrowhead(const glm::dvec3& tip, Vec2d heading, double size, const Look& look) {
    const Vec2d wing = perpendicular(heading) * 5;
    add(Shape::Triangle, tip, beside(tip, heading * -size + wing) - tip,
        beside(tip, heading * -size - wing) - tip, look.solid());
  }

  /// The three faces that show, each in a shade of its own, over one outline.
  void cube(const glm::dvec3& at, double half_pixels, const Look& look) {
    const glm::dmat3& axes = layout_.placement.scale_axes;
    const double half = half_pixels * layout_.pixel_at(at);
    const bool perspective = camera().projection == Projection::Perspective;
    const glm::dvec3 to_eye = perspective ? glm::normalize(camera().eye - at) : layout_.to_camera;
    const glm::dvec3 light = glm::normalize(to_eye + camera().up * 0.9 - camera().right * 0.4);
    for (const bool outline : {true, false}) {
      for (int i = 0; i < 3; ++i) {
        const double facing = glm::dot(axes[i], to_eye);
        if (std::abs(facing) < 0.05) continue;
        const glm::dvec3 normal = facing > 0 ? axes[i] : -axes[i];
        const auto shade = static_cast<float>(0.5 * (0.65 - glm::dot(normal, light)));
        const Color color = mix(look.color, palette_.outline, shade).faded(look.opacity);
        const Ink ink = outline ? Ink{.outline = look.outline.faded(look.opacity), .width = 1}
                                : Ink{.line = color, .face = color, .width = 1};
        add(Shape::Square, at + normal * half, axes[(i + 1) % 3] * half, axes[(i + 2) % 3] * half,
            ink);
      }
    }
  }

  void plane(const HandleInfo& info, const Look& look) {
    const glm::dvec3 u = layout_.arm(info, info.axis);
    const glm::dvec3 v = layout_.arm(info, info.second_axis());
    const double half = (plane_to - plane_from) / 2;
    add(Shape::Square, (u + v) * (plane_from + half) * stretch(info), u * half, v * half,
        look.solid(look.hot ? 0.7F : 0.4F));
  }

  void near_half(const HandleInfo& info, const Look& look) {
    const Ring ring = layout_.ring(info);
    if (faces_camera(info) || (look.hot && marks_.dragging)) {
      add(Shape::Circle, origin, ring.u, ring.v, look.stroke(look.width));
    } else {
      add(Shape::HalfCircle, origin, ring.u, ring.v, look.stroke(look.width));
    }
  }

  void far_half(const HandleInfo& info, const Look& look) {
    const Ring ring = layout_.ring(info);
    Look quiet = look;
    quiet.opacity *= look.hot ? 0.8F : 0.4F;
    quiet.outline = look.outline.faded(0.5F);
    add(Shape::HalfCircle, origin, -ring.u, ring.v, quiet.stroke(1.5F));
  }

  bool faces_camera(const HandleInfo& info) const {
    return std::abs(glm::dot(layout_.ring_axis(info), layout_.to_camera)) > 0.97;
  }

  /// A badge on the near half, a little off its middle, where edge-on rings cross.
  void ring_letter(const HandleInfo& info, const Look& look) {
    if (marks_.dragging && !look.hot) return;
    const Ring ring = layout_.ring(info);
    const SinCos at = sin_cos(faces_camera(info) ? 45 : 20);
    const glm::dvec3 point = ring.u * at.cos + ring.v * at.sin;
    facing(Shape::Circle, point, 7, look.solid());
    letter(info.axis, point, {.line = palette_.outline, .width = 1.5F}, 3.25);
  }

  void view_ring(const HandleInfo& info, const Look& look) {
    Look thin = look;
    if (!look.hot) thin.color = mix(look.color, palette_.outline, 0.2F);
    const Ring ring = layout_.ring(info);
    add(Shape::Circle, origin, ring.u, ring.v, thin.stroke(look.hot ? look.width : 1.5F));
  }

  void trackball(const HandleInfo& /*info*/, const Look& look) {
    facing(Shape::Circle, origin, layout_.length_in_pixels,
           {.line = look.color.faded(look.hot ? 0.7F : 0.12F),
            .face = look.color.faded(look.hot ? 0.14F : 0.03F),
            .width = 1,
            .dims = false});
  }

  /// The pivot is usually inside an object, so what marks it is never dimmed.
  void center() {
    const bool hot = marks_.hot && info_of(*marks_.hot).form == Form::Center;
    const Look look{hot ? palette_.active : palette_.neutral, palette_.outline.faded(0.85F)};
    const std::size_t first = out_.size();
    if (layout_.tool == Tool::Translate) {
      Ink ink = look.solid(hot ? 0.4F : 0);
      ink.width = 1.75F;
      facing(Shape::Circle, origin, 6.5, ink);
    } else if (layout_.offers(info_of(Handle::ScaleUniform))) {
      cube(origin, 5.5, look);
    } else if (layout_.tool != Tool::Scale) {
      facing(Shape::Circle, origin, 2, look.solid());
    }
    for (std::size_t i = first; i < out_.size(); ++i) out_[i].dims_when_occluded = false;
  }

  /// A hairline across the viewport along each axis that a drag is held to.
  void guides(const HandleInfo& info) {
    if (info.form != Form::Axis && info.form != Form::Plane) return;
    const Rectd& viewport = layout_.view.viewport;
    const double reach = 4 * (viewport.width + viewport.height) / layout_.length_in_pixels;
    for (int i = 0; i < 3; ++i) {
      glm::dvec3 to = layout_.arm(info, i) * reach;
      glm::dvec3 from = -to;
      if (!info.spans(i) || !clip_to_depth(camera(), layout_.depth() * 0.1, from, to)) continue;
      line(from, to, {.line = axis_color(i, palette_).faded(0.55F), .width = 1});
    }
  }

  void sector(const Sector& sector) {
    const double radius = glm::length(layout_.ring(info_of(*marks_.hot)).u);
    const glm::dvec3 u = sector.start * radius;
    const glm::dvec3 v = glm::cross(sector.axis, u);
    const auto spoke = [&](double degrees) {
      const SinCos at = sin_cos(degrees);
      return u * at.cos + v * at.sin;
    };
    const Ink wash{.face = palette_.active.faded(0.22F), .dims = false};
    // Whole turns deepen the colour, up to a point.
    const auto turns = static_cast<int>(std::min(std::abs(sector.degrees) / 360, 3.0));
    for (int i = 0; i < turns; ++i) add(Shape::Circle, origin, u, v, wash);
    const double rest = std::fmod(sector.degrees, 360);
    const auto slices = static_cast<int>(std::ceil(std::abs(rest) / 7.5));
    for (int i = 0; i < slices; ++i) {
      add(Shape::Triangle, origin, spoke(rest * i / slices), spoke(rest * (i + 1) / slices), wash);
    }
    line(origin, u, mark_ink(palette_.neutral));
    line(origin, spoke(rest), mark_ink(palette_.active));
  }

  /// Dashes of a steady length on the screen, counted from the start so that they do not crawl.
  void trail(Trail trail) {
    const glm::dvec3 start = trail.from;
    if (!clip_to_depth(camera(), layout_.depth() * 0.05, trail.from, trail.to)) return;
    const Vec2d from = layout_.on_screen(trail.from);
    const Vec2d run = layout_.on_screen(trail.to) - from;
    const double pixels = length(run);
    if (!(pixels > center_reach)) return;

    const Vec2d heading = run * (1 / pixels);
    const Rectd& viewport = layout_.view.viewport;
    const double visible = length(viewport.size());
    // A very long trail has longer dashes, so that its triangles fit a list with 16-bit indices.
    constexpr int most_dashes = 120;
    const double period = std::max(9.0, std::min(pixels, visible) / most_dashes);
    const double middle = dot(viewport.center() - from, heading);
    const double first = std::floor(std::max(0.0, middle - visible / 2) / period) * period;
    for (int i = 0; i <= most_dashes; ++i) {
      const double at = first + i * period;
      if (at + center_reach >= pixels) break;
      const Vec2d dash = from + heading * at;
      line(layout_.from_screen(dash), layout_.from_screen(dash + heading * (period * 0.45)),
           mark_ink(palette_.neutral));
    }
    if (trail.from != start) return;
    facing(Shape::Circle, layout_.from_screen(from), 2.75,
           mark_ink(palette_.neutral, palette_.neutral));
  }

  void snap_mark(const glm::dvec3& point, double half_pixels, Color face) {
    if (camera().projection == Projection::Perspective && camera().depth_of(point) <= 0) return;
    facing(Shape::Square, point, half_pixels, mark_ink(palette_.active, face));
  }

  Ink mark_ink(Color line, Color face = {}) const {
    return {line, face, palette_.outline.faded(0.45F), 1.25F, false};
  }

  void letter(int axis, const glm::dvec3& at, const Ink& ink, double half_height = 3.75) {
    const Shape first = layout_.placement.grid ? Shape::LetterU : Shape::LetterX;
    facing(static_cast<Shape>(static_cast<int>(first) + axis), at, half_height, ink);
  }

  const Camera& camera() const { return layout_.view.camera; }
  glm::dvec3 beside(const glm::dvec3& point, Vec2d pixels) const {
    return layout_.from_screen(layout_.on_screen(point) + pixels, point);
  }

  void facing(Shape shape, const glm::dvec3& at, double pixels, const Ink& ink) {
    const double size = pixels * layout_.pixel_at(at);
    add(shape, at, camera().right * size, camera().up * size, ink);
  }
  void line(const glm::dvec3& from, const glm::dvec3& to, const Ink& ink) {
    add(Shape::Line, from, to - from, origin, ink);
  }
  void add(Shape shape, const glm::dvec3& at, const glm::dvec3& x, const glm::dvec3& y,
           const Ink& ink) {
    out_.push_back({.shape = shape,
                    .translation = layout_.placement.pivot + at,
                    .basis = glm::dmat3(x, y, origin),
                    .line_color = ink.line,
                    .face_color = ink.face,
                    .outline_color = ink.outline,
                    .line_width = ink.width,
                    .outline_width = ink.outline.a > 0 ? 1.0F : 0.0F,
                    .dims_when_occluded = ink.dims});
  }

  const Layout& layout_;
  const Marks& marks_;
  const Palette& palette_;
  std::vector<Instance>& out_;
};

}  // namespace

void draw_picture(const Layout& layout, const Marks& marks, const Palette& palette,
                  std::vector<Instance>& out) {
  Painter(layout, marks, palette, out).paint();
}

}  // namespace zui::gizmo::detail
