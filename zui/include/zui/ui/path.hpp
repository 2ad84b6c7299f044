#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/base/rect.hpp>

namespace zui {

/// Which parts of a path are inside it.
enum class FillRule : std::uint8_t {
  EvenOdd,  ///< Any contour within another is a hole.
  NonZero,  ///< Only one that runs the other way round.
};

/// Puts a path's point `p` at `origin + p * scale`. It leaves a stroke's width alone.
struct PathPlacement {
  Vec2 origin{};
  float scale = 1;
};

/// Contours of lines and curves, for a Painter to fill or stroke. They may be concave, and may
/// cross themselves and each other. A contour that lacks a move_to() starts where the last one did.
class Path {
 public:
  struct Step {
    enum class Kind : std::uint8_t { Move, Line, Cubic, Close };

    Kind kind = Kind::Move;
    Vec2 to{};
    Vec2 first_control{};
    Vec2 second_control{};
  };

  /// Starts a contour.
  Path& move_to(Vec2 point);
  Path& line_to(Vec2 point);
  /// A quadratic and a cubic Bézier curve.
  Path& curve_to(Vec2 control, Vec2 point);
  Path& curve_to(Vec2 first_control, Vec2 second_control, Vec2 point);
  /// Up to a whole turn, in radians clockwise from +X. A line joins it to an unfinished contour.
  Path& arc(Vec2 center, float radius, float start, float sweep);
  /// Joins the contour's end to its start. Filling does that anyway.
  Path& close();
  /// Empties the path, and keeps its memory.
  void clear();

  std::span<const Step> steps() const { return steps_; }

 private:
  bool in_contour() const;
  /// Returns the point from which the next step goes.
  Vec2 ensure_contour();

  std::vector<Step> steps_;
  Vec2 contour_start_;
};

}  // namespace zui
