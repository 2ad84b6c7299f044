#pragma once

#include <zui/gizmo/scene_viewport.hpp>

namespace editor {

/// Declares the commands of the Arrange menu that work from any panel.
void arrange_commands(zui::Ui& ui, zui::EditorSession& session);
/// Declares, in the box around `view`, those whose keys other panels have their own use for.
void arrange_in_view(zui::Ui& ui, zui::EditorSession& session,
                     const zui::gizmo::SceneViewport& view);

void arrange_menu_items(zui::Ui& ui);

}  // namespace editor
