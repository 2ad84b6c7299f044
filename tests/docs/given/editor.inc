#include <zui/editor_panels/panels.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/dock.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  EditorSession session;
  DockLayout layout;
};
