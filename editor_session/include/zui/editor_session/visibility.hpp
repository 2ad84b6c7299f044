#pragma once

namespace zui {

/// A built-in component that hides an entity and its descendants, as glTF's KHR_node_visibility
/// does. Unlike Scene::hidden(), it is part of the document: saved, and undone.
struct InvisibleComponent {};

}  // namespace zui
