#pragma once

#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/ui.hpp>

namespace zui::gizmo {

/// In Play mode, advances the scene's animations, timed from when Play began. Call it once in each
/// pass, before anything shows the scene. Scripts and tests do not wait for it.
void play_animations(Ui& ui, EditorSession& session);

}  // namespace zui::gizmo
