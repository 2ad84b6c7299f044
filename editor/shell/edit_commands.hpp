#pragma once

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/ui/ui.hpp>

namespace editor {

/// Declares the commands of the Edit and Add menus. New objects go on the surface in `view`.
void edit_commands(zui::Ui& ui, zui::EditorSession& session, const zui::gizmo::SceneViewport& view);

void edit_menu_items(zui::Ui& ui);
void add_menu_items(zui::Ui& ui);

}  // namespace editor
