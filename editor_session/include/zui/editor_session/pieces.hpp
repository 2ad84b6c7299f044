#pragma once

#include <vector>

#include <zui/editor_session/editor_session.hpp>

namespace zui {

/// A built-in component that makes an entity and its descendants one thing to a click.
struct PieceComponent {};

/// What a click on `hit` selects: the outermost piece around it that the user is not inside, or
/// else `hit`. The user is inside each piece above the active entity, and with `enter`, which is
/// for a double-click, inside the active entity too.
EntityId click_target(const EditorSession& session, EntityId hit, bool enter = false);

/// click_target() of each, without repeats, in time that does not grow with their depth.
std::vector<EntityId> click_targets(const EditorSession& session, std::vector<EntityId> hits);

}  // namespace zui
