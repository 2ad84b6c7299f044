#pragma once

#include <optional>

#include "handles/layout.hpp"

namespace zui::gizmo::detail {

/// The handle that a press at `pointer` would grab.
std::optional<Handle> handle_at(const Layout& layout, Vec2d pointer);

/// The best place to grab `handle`, if there is one in the viewport.
std::optional<Vec2d> find_grab_point(const Layout& layout, Handle handle);

}  // namespace zui::gizmo::detail
