#pragma once

#include <cstdint>

#include <zui/base/camera.hpp>
#include <zui/editor_session/editor_session.hpp>

/// @file
/// Each function arranges the roots of the session's selection as one undo step, or none if nothing
/// moves. A refusal changes nothing, and is logged and returned. An object's bounding box is the
/// tightest around its visible vertices and its descendants'; with none, it is its origin.

namespace zui {

/// An axis of world space.
enum class WorldAxis : std::uint8_t { X, Y, Z };
enum class BoxSide : std::uint8_t { Min, Center, Max };

/// Parents the selection to a new empty, under the middle of its bounding box, and selects the
/// empty. It takes the first object's position among the children of their nearest common ancestor.
Result<> group_selection(EditorSession& session);

/// Aligns `side` of each object's bounding box with the same side of the whole selection's.
Result<> align_selection(EditorSession& session, WorldAxis axis, BoxSide side);
/// Makes the gaps between the objects' bounding boxes equal. The first and the last do not move.
Result<> distribute_selection(EditorSession& session, WorldAxis axis);

/// Drops each object onto the highest visible triangle under it, or else to the grid's height.
/// Surfaces up to its middle count, so a sunken object rises. The lowest goes first, so they stack.
Result<> drop_selection(EditorSession& session);

/// Moves the selection by `offset` in world space.
Result<> nudge_selection(EditorSession& session, const glm::dvec3& offset);
/// Rotates the selection by 90° about `axis` through `pivot`, anticlockwise when the axis points at
/// the viewer. It fails if that would need shear.
Result<> quarter_turn_selection(EditorSession& session, const glm::dvec3& axis,
                                const glm::dvec3& pivot);

/// The world directions in which keys nudge the selection; see nudge_axes().
struct NudgeAxes {
  glm::dvec3 right{1, 0, 0};  ///< The grid axis nearest to the camera's right.
  glm::dvec3 away{0, 0, -1};  ///< The grid axis nearest to the direction away from the camera.
  glm::dvec3 up{0, 1, 0};     ///< The grid's normal.
};

NudgeAxes nudge_axes(const Camera& camera, const SceneGridSettings& grid);

namespace detail {
/// The selected entities that have no selected ancestor, in the order of the outliner.
std::vector<EntityId> roots_in_tree_order(const EditorSession& session);
}  // namespace detail

}  // namespace zui
