#include <zui/editor_session/editor_session.hpp>
#include <zui/gltf/gltf.hpp>
#include <cstdio>

struct Given {
  zui::EditorSession session;
  zui::Scene scene;
  zui::gltf::Document document;
  bool ask_the_user(const std::vector<std::string>& files);
};
