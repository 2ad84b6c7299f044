#include <zui/editor_panels/assets.hpp>
#include <zui/editor_panels/panels.hpp>
#include <zui/gizmo/landing.hpp>
#include <zui/gizmo/manipulate.hpp>
#include <zui/gizmo/scene_viewport.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/gltf/gltf.hpp>
#include <zui/render_gl/renderer.hpp>
#include <zui/testing/harness.hpp>
#include <zui/testing/json_writer.hpp>
#include <zui/ui/widgets/format.hpp>
#include <zui/ui/widgets/scene_message.hpp>
#include <zui/zui.hpp>

#pragma GCC diagnostic ignored "-Wshadow"  // A sample's own `ui` hides the one below.
using namespace zui;

struct Given {
  Ui& ui;
  int argc;
  char** argv;
  bool open, visible;
  float speed, width, x, zoom;
  std::size_t choice, revision;
  std::string name, notes;
  std::vector<std::string> names;
  std::vector<float> samples, xyz;
  Color tint;
  Vec2 point;
  AssetBrowser& browser;
  AxisView axis;
  CanvasView view;
  DockLayout dock;
  EditorSession session;
  ExpandedNodes expanded;
  FrameOutput output;
  void (*(*glfwGetProcAddress)(const char*))();
  gizmo::Landing landing;
  gizmo::SceneViewport& scene_viewport;
  RowSelection selection;
  SceneView scene_view;
  TableLayout table_layout;
  Texture texture;
  Toasts messages;
  Trs transform;
  TreeModel& model;
  void save();
};
