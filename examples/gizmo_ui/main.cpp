// A gizmo on a transform of your own, in a viewport that you paint yourself.

#include <zui/gizmo/manipulate.hpp>
#include <zui/zui.hpp>

namespace {

using namespace zui;

constexpr Camera camera{.eye = {2.88, 1.4, 3.84},
                        .right = {0.8, 0, -0.6},
                        .up = {-0.168, 0.96, -0.224},
                        .forward = {-0.576, -0.28, -0.768}};

void paint_cube(Painter& painter, const Trs& cube) {
  const auto corner = [&](unsigned i) {
    const glm::dvec3 local = glm::dvec3(i & 1U, i >> 1U & 1U, i >> 2U) - 0.5;
    return project(camera, painter.rect().as<double>(), to_matrix(cube) * glm::dvec4(local, 1));
  };
  painter.fill(painter.rect(), SceneColors{}.background_bottom);
  for (unsigned i = 0; i < 8; ++i) {
    for (const unsigned axis : {1U, 2U, 4U}) {
      const auto from = corner(i);
      const auto to = corner(i | axis);
      if ((i & axis) != 0 || !from || !to) continue;
      painter.line(from->as<float>(), to->as<float>(), {painter.theme().muted_text, 1.5F});
    }
  }
}

}  // namespace

int main(int argc, char** argv) {
  UndoStack<Trs> history;
  Trs& cube = history.value;
  return run(argc, argv, {.title = "Gizmo", .size = {800, 600}}, [&](Ui& ui) {
    undo_commands(ui, history);
    viewport(ui, "View", {}, [&](const Viewport& view) {
      paint(ui, [](Painter& painter, const Trs& shown) { paint_cube(painter, shown); }, cube);
      history.track(
          gizmo::manipulate(ui, view, camera, cube, {.settings = {.tool = gizmo::Tool::All}}));
    });
  });
}
