#pragma once

#include <zui/gizmo/scene_viewport.hpp>
#include <zui/ui/dock_layout.hpp>

#include "document.hpp"
#include "file_commands.hpp"

namespace editor {

/// The whole editor, apart from its window: the library's panels around one session.
class Shell {
 public:
  zui::EditorSession session;
  zui::gizmo::SceneViewport viewport;
  Document document{session, viewport.camera()};
  FileCommands files{session, document};
  zui::DockLayout layout = default_layout();

  static zui::DockLayout default_layout();

  void show(zui::Ui& ui);

 private:
  void view_commands(zui::Ui& ui);
  void top_bar(zui::Ui& ui);
  void panels(zui::Ui& ui);
  void status_bar(zui::Ui& ui);

  bool palette_open_ = false;
  bool shortcuts_open_ = false;
};

}  // namespace editor
