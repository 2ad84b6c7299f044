#pragma once

#include <optional>
#include <span>

#include <zui/editor_session/scene.hpp>

namespace zui {

/// The entities that have changed since `scene.revisions()` was `then`, so that a cache need not
/// walk the scene. Some may be listed twice, be gone, or be as they were.
///
/// It lists each that was added, removed, placed, hidden, locked or given another name, transform
/// or component, and each that gained its first child or lost its last. Descendants that were only
/// carried along are left out. It gives nothing after thousands of changes, or once a session has
/// replaced its scene: start afresh then. The span lasts until the next change.
std::optional<std::span<const EntityId>> changed_since(const Scene& scene,
                                                       const SceneRevisions& then);

}  // namespace zui
