#pragma once

#include <zui/gizmo/scene_viewport.hpp>
#include <zui/ui/dock_layout.hpp>
#include <zui/ui/widgets/display.hpp>

#include "document.hpp"
#include "file_commands.hpp"
#include "kit_commands.hpp"
#include "recovery.hpp"
#include "statistics.hpp"
#include "stored_settings.hpp"
#include "viewports.hpp"

namespace editor {

/// The whole editor, apart from its window: the library's panels around one session.
class Shell {
 public:
  zui::EditorSession session;
  Viewports viewports;
  /// The one that is always open.
  zui::gizmo::SceneViewport& viewport = viewports.views[0];
  Document document{session, viewport.camera()};
  FileCommands files{session, document};
  KitCommands kit{session};
  StoredSettings stored{session, document, viewports, kit.browser};
  Recovery recovery{session, document, stored};
  Statistics statistics;
  zui::DockLayout layout = default_layout();
  /// Hears each warning and error that the user is shown.
  std::function<void(std::string_view)> on_problem;

  static zui::DockLayout default_layout();

  void show(zui::Ui& ui);
  /// Whether work on another thread is still to show.
  bool busy() const { return document.opening() || document.saving() || kit.busy(); }
  /// Call it after the last frame. It waits for any save. With `keep_edits`, what is unsaved is
  /// left for the next start, unless the user has quit and so given it up.
  void end(bool keep_edits);

 private:
  void view_commands(zui::Ui& ui);
  void top_bar(zui::Ui& ui);
  void panels(zui::Ui& ui);
  void status_bar(zui::Ui& ui);
  void announce_problems();

  zui::Toasts toasts_;
  zui::Revision announced_ = 0;
  bool palette_open_ = false;
  bool shortcuts_open_ = false;
};

}  // namespace editor
