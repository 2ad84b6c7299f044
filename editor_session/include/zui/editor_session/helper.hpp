#pragma once

#include <zui/editor_session/scene.hpp>

namespace zui {

/// Marks a shear helper: an empty parent that the session inserts above an entity, so that their
/// two transforms together express shear. It is deleted along with its last child.
struct HelperComponent {};

/// Whether `entity` has a HelperComponent, and nothing else that deleting it would lose.
bool is_helper(const Scene& scene, EntityId entity);

/// Returns the shear helper of `entity` if it has one, and otherwise `entity` itself.
EntityId helper_or_self(const Scene& scene, EntityId entity);

}  // namespace zui
