#pragma once

#include <cstdint>

#include <zui/base/camera.hpp>
#include <zui/editor_session/editor_session.hpp>

// Each function arranges the roots of the session's selection as one undo step, or none if nothing
// moves. A refusal changes nothing, and is logged as well as returned. An object's box is the
// tightest around its visible vertices and its descendants'; with none, it is its origin.

namespace zui {

/// Of the world.
enum class WorldAxis : std::uint8_t { X, Y, Z };
enum class BoxSide : std::uint8_t { Min, Center, Max };

/// Puts them into a new empty, under the middle of their box, and selects that. It goes where the
/// first of them is, in the nearest ancestor that they share.
Result<> group_selection(EditorSession& session);

/// Lines up that side of each box with the same side of the box around them all.
Result<> align_selection(EditorSession& session, WorldAxis axis, BoxSide side);
/// Makes the gaps between the boxes equal. The first and the last stay.
Result<> distribute_selection(EditorSession& session, WorldAxis axis);

/// Rests each box on the highest visible triangle under it, or else at the grid's height. Surfaces
/// up to the box's middle count, so a sunken object comes up. The lowest goes first, so they stack.
Result<> drop_selection(EditorSession& session);

/// Moves them by `offset` in the world.
Result<> nudge_selection(EditorSession& session, const glm::dvec3& offset);
/// Turns them 90° about `axis` through `pivot`, anticlockwise as seen from where the axis points.
/// Refuses a turn that would take shear.
Result<> quarter_turn_selection(EditorSession& session, const glm::dvec3& axis,
                                const glm::dvec3& pivot);

/// The grid's axes that are nearest to a camera's right and away from it, and the grid's normal.
struct NudgeAxes {
  glm::dvec3 right{1, 0, 0};
  glm::dvec3 away{0, 0, -1};
  glm::dvec3 up{0, 1, 0};
};

NudgeAxes nudge_axes(const Camera& camera, const SceneGridSettings& grid);

}  // namespace zui
