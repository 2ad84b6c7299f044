#pragma once

#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui {

/// Returns the pickable entities that appear inside `box`, even if occluded, in tree order. A mesh
/// counts by any of its triangles, lines or points, and a light, camera or childless empty by its
/// origin. `box` is in the same pixels as `viewport`, and may have a negative width or height.
std::vector<EntityId> entities_in_box(const Scene& scene, const Camera& camera,
                                      const Rectd& viewport, const Rectd& box);

}  // namespace zui
