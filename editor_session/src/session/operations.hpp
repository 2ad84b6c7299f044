#pragma once

#include <zui/editor_session/scene.hpp>

namespace zui::detail {

/// Refuses a built-in component that could not be drawn or saved.
Result<> check_component(const Scene& scene, const std::any& value);

}  // namespace zui::detail
