#pragma once

#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui {

/// Marks a piece: a group that a click on any of its descendants selects as a whole.
struct PieceComponent {};

/// Returns what a click on `hit` selects: the outermost piece around it that is not open, or else
/// `hit`. Pieces above the active entity are open. With `enter` (a double-click), it is too.
EntityId click_target(const EditorSession& session, EntityId hit, bool enter = false);

/// Returns click_target() for each hit, without repeats. The time does not grow with their depth.
std::vector<EntityId> click_targets(const EditorSession& session, std::vector<EntityId> hits);

}  // namespace zui
