#include <zui/app/app.hpp>
#include <zui/editor_session/primitives.hpp>
#include <zui/gizmo/scene_viewport.hpp>

struct Given {
  int argc;
  char** argv;
  zui::Ui& ui;
  zui::Camera camera;
  zui::Trs transform;
  zui::gizmo::Settings settings;
  std::vector<zui::Trs> undo;
  zui::EditorSession session;
  zui::gizmo::SceneViewport view;
};
