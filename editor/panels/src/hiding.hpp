#pragma once

// An entity is hidden either by the editor alone, or by its document.

#include <span>

#include <zui/editor_session/editor_session.hpp>

namespace zui::detail {

bool hidden_in_file(const Scene& scene, EntityId entity);
/// In either way, by a setting of its own.
bool hides_itself(const Scene& scene, EntityId entity);

/// Hiding is the editor's alone. Showing ends both kinds, which for the document's is an undo step.
void set_shown(EditorSession& session, std::span<const EntityId> entities, bool shown);
void set_hidden_in_file(EditorSession& session, std::span<const EntityId> entities, bool hidden);

}  // namespace zui::detail
