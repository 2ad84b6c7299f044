#pragma once

#include <optional>
#include <span>

#include <zui/editor_session/scene.hpp>

namespace zui {

/// Returns the entities that changed since `scene.revisions()` was `then`, so that a cache need not
/// walk the scene. The list may have repeats, deleted entities, and ones that changed back.
///
/// It has each entity that was added, removed, reparented, reordered, hidden, locked or given
/// another name, transform or component, or that gained its first child or lost its last. It omits
/// descendants that only moved with an ancestor. After thousands of changes, or a load, it returns
/// nothing: rebuild the cache then. The span is valid until the next change.
std::optional<std::span<const EntityId>> changed_since(const Scene& scene,
                                                       const SceneRevisions& then);

}  // namespace zui
