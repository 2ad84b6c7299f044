#include <algorithm>
#include <cmath>
#include <numbers>

#include "paint/contours.hpp"

namespace zui {
namespace {

constexpr float tolerance = 0.1F;
constexpr float max_pieces = 1024;
constexpr float pi = std::numbers::pi_v<float>;

float length(Vec2 v) { return std::hypot(v.x, v.y); }

}  // namespace

bool Path::in_contour() const { return !steps_.empty() && steps_.back().kind != Step::Kind::Close; }

Vec2 Path::ensure_contour() {
  if (!in_contour()) move_to(contour_start_);
  return steps_.back().to;
}

std::span<const Path::Step> Path::steps() const { return steps_; }

Path& Path::move_to(Vec2 point) {
  contour_start_ = point;
  steps_.push_back({Step::Kind::Move, point});
  return *this;
}

Path& Path::line_to(Vec2 point) {
  ensure_contour();
  steps_.push_back({Step::Kind::Line, point});
  return *this;
}

Path& Path::curve_to(Vec2 control, Vec2 point) {
  const Vec2 from = ensure_contour();
  constexpr float part = 2.0F / 3;
  return curve_to(from + (control - from) * part, point + (control - point) * part, point);
}

Path& Path::curve_to(Vec2 first_control, Vec2 second_control, Vec2 point) {
  ensure_contour();
  steps_.push_back({Step::Kind::Cubic, point, first_control, second_control});
  return *this;
}

// An eighth of a turn as a cubic is off by four millionths of the radius.
Path& Path::arc(Vec2 center, float radius, float start, float sweep) {
  sweep = std::isnan(sweep) ? 0 : std::clamp(sweep, -2 * pi, 2 * pi);
  const auto outward = [&](float angle) { return Vec2{std::cos(angle), std::sin(angle)} * radius; };
  const int pieces = static_cast<int>(std::ceil(std::abs(sweep) / (pi / 4)));
  Vec2 from = outward(start);
  in_contour() ? line_to(center + from) : move_to(center + from);
  for (int piece = 1; piece <= pieces; ++piece) {
    const float turn = sweep / static_cast<float>(pieces);
    const float handle = 4.0F / 3 * std::tan(turn / 4);
    const Vec2 to = outward(start + turn * static_cast<float>(piece));
    curve_to(center + from + Vec2{-from.y, from.x} * handle,
             center + to - Vec2{-to.y, to.x} * handle, center + to);
    from = to;
  }
  return *this;
}

Path& Path::close() {
  if (in_contour()) steps_.push_back({Step::Kind::Close, contour_start_});
  return *this;
}

void Path::clear() {
  steps_.clear();
  contour_start_ = {};
}

// The second differences of the control points bound how far a chord strays from the curve.
void detail::flatten_cubic(std::vector<Vec2>& points, Vec2 from, Vec2 first, Vec2 second, Vec2 to) {
  const float bend = std::max(length(from - first * 2 + second), length(first - second * 2 + to));
  const float count = std::min(max_pieces, std::ceil(std::sqrt(0.75F * bend / tolerance)));
  for (int piece = 1; piece < static_cast<int>(count); ++piece) {
    const float t = static_cast<float>(piece) / count;
    const float u = 1 - t;
    points.push_back(from * (u * u * u) + first * (3 * u * u * t) + second * (3 * u * t * t) +
                     to * (t * t * t));
  }
  points.push_back(to);
}

void detail::for_each_contour(const Path& path, const PathPlacement& placement, float scale,
                              std::vector<Vec2>& points, FunctionRef<void(bool closed)> visit) {
  const auto placed = [&](Vec2 point) {
    return (placement.origin + point * placement.scale) * scale;
  };
  const auto finish = [&](bool closed) {
    if (points.size() > 1) visit(closed);
    points.clear();
  };
  points.clear();
  for (const Path::Step& step : path.steps()) {
    switch (step.kind) {
      case Path::Step::Kind::Move: finish(false); [[fallthrough]];
      case Path::Step::Kind::Line: points.push_back(placed(step.to)); break;
      case Path::Step::Kind::Cubic:
        flatten_cubic(points, points.back(), placed(step.first_control),
                      placed(step.second_control), placed(step.to));
        break;
      case Path::Step::Kind::Close: finish(true); break;
    }
  }
  finish(false);
}

}  // namespace zui
