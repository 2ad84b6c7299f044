#pragma once

#include <zui/editor_session/scene.hpp>

namespace zui {

/// A built-in component for an empty that the session has put above an entity, to hold the part of
/// its transform that translation, rotation and scale cannot. It goes when its last child does.
struct HelperComponent {};

/// Whether it has a HelperComponent, and has been given nothing that would be lost with it.
bool is_helper(const Scene& scene, EntityId entity);

/// What stands for `entity` among its siblings: its helper if it has one, and otherwise itself.
EntityId with_helper(const Scene& scene, EntityId entity);

}  // namespace zui
