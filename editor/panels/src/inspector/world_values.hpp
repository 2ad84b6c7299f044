#pragma once

#include <zui/editor_session/scene.hpp>

namespace zui::detail {

/// The position, rotation and scale of `local` in the world; with shear, the nearest.
Trs world_values(const glm::dmat4& parent, const Trs& local);

/// `local`, changed so that its world_values() are `wanted`. What does not differ keeps every bit.
/// Fails where no local transform gives that.
Result<Trs> with_world_values(const glm::dmat4& parent, Trs local, const Trs& wanted);

}  // namespace zui::detail
