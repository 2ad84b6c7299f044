#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <zui/base/rect.hpp>

namespace zui {

/// Which parts of a path are filled.
enum class FillRule : std::uint8_t {
  EvenOdd,  ///< Any contour inside another is a hole.
  NonZero,  ///< An inner contour is a hole only if it runs in the opposite direction.
};

/// Draws a path's point `p` at `origin + p * scale`.
struct PathPlacement {
  Vec2 origin{};    ///< In logical window pixels.
  float scale = 1;  ///< Does not change a stroke's width.
};

/// Contours of lines and curves, for a Painter to fill or stroke. They may be concave, and may
/// cross themselves and each other. A contour with no move_to() starts where the last one did.
class Path {
 public:
  /// One recorded drawing command.
  struct Step {
    enum class Kind : std::uint8_t { Move, Line, Cubic, Close };

    Kind kind = Kind::Move;
    Vec2 to{};              ///< The end point.
    Vec2 first_control{};   ///< For Cubic.
    Vec2 second_control{};  ///< For Cubic.
  };

  Path& move_to(Vec2 point);                 ///< Starts a contour.
  Path& line_to(Vec2 point);                 ///< Adds a straight line.
  Path& curve_to(Vec2 control, Vec2 point);  ///< Adds a quadratic Bézier curve.
  /// Adds a cubic Bézier curve.
  Path& curve_to(Vec2 first_control, Vec2 second_control, Vec2 point);
  /// Adds an arc, up to a full turn, in radians clockwise from +X. A line joins an open contour.
  Path& arc(Vec2 center, float radius, float start, float sweep);
  Path& close();  ///< Joins the contour's end to its start. Filling always does that.
  void clear();   ///< Empties the path, and keeps its memory.

  std::span<const Step> steps() const;

 private:
  bool in_contour() const;
  /// Returns the point from which the next step goes.
  Vec2 ensure_contour();

  std::vector<Step> steps_;
  Vec2 contour_start_;
};

}  // namespace zui
