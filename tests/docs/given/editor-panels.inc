#include <zui/editor_session/editor_session.hpp>
#include <zui/ui/dock.hpp>

using namespace zui;

struct Given {
  Ui& ui;
  EditorSession session;
  DockLayout layout;
};
