#pragma once

#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui {

/// The pickable entities that show inside `box`, occluded or not, in tree order. A mesh counts if
/// any of its triangles, lines or points does, and a light, camera or childless empty if its origin
/// does. `box` is in the same pixels as `viewport`, and may have a negative width or height.
std::vector<EntityId> entities_in_box(const Scene& scene, const Camera& camera,
                                      const Rectd& viewport, const Rectd& box);

}  // namespace zui
