#include <zui/editor_session/editor_session.hpp>
#include <zui/editor_session/primitives.hpp>

struct Given {
  zui::EditorSession session;
  zui::EntityId door;

  const zui::Scene& scene;
  zui::SceneRevisions seen;
  void look_again(zui::EntityId), start_afresh();
};
