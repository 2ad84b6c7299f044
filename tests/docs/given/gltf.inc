#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>
#include <cstdio>

struct Given {
  zui::EditorSession session;
};
