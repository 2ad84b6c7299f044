#pragma once

#include <string_view>
#include <vector>

#include "drag/drag.hpp"

namespace zui::gizmo::detail {

Measurement measure(const Drag& drag);

/// Says what cannot be done exactly, and what `policy` made of that.
std::string_view shear_message(Motion motion, Shear policy);

/// Why the drag does not show what it was last asked for, or empty.
std::string refusal_of(const Drag& drag);

std::vector<KeyHint> drag_hints(const Drag& drag);

}  // namespace zui::gizmo::detail
