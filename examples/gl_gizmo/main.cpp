// ZUI in a program that owns a GLFW window and an OpenGL context: a panel and a gizmo over the
// program's own cube. The cube is drawn with OpenGL 1.1, only so that no loader library is needed.

#include <algorithm>
#include <array>
#include <cstdio>

#include <GLFW/glfw3.h>
#include <glm/gtc/matrix_transform.hpp>

#include <zui/app/glfw_input.hpp>
#include <zui/gizmo/manipulate.hpp>
#include <zui/render_gl/renderer.hpp>
#include <zui/ui/widgets.hpp>

namespace {

using namespace zui;

struct World {
  Trs cube;
  std::size_t tool = 0;
  glm::dmat4 view = glm::lookAt(glm::dvec3(3, 2, 4.5), glm::dvec3(0), glm::dvec3(0, 1, 0));
  glm::dmat4 projection{1};
};

void draw_world(const World& world, PixelVec size) {
  glViewport(0, 0, size.x, size.y);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  const glm::dmat4 to_clip = world.projection * world.view * to_matrix(world.cube);
  glLoadMatrixd(&to_clip[0][0]);
  glBegin(GL_QUADS);
  for (int face = 0; face < 6; ++face) {
    constexpr std::array<std::array<GLubyte, 3>, 3> shades{
        {{88, 96, 112}, {150, 158, 174}, {116, 124, 140}}};
    const int axis = face / 2;
    glColor3ubv(shades.at(static_cast<std::size_t>(axis)).data());
    for (const int corner : {0, 1, 3, 2}) {
      glm::dvec3 point;
      point[axis] = face % 2 - 0.5;
      point[(axis + 1) % 3] = (corner & 1) - 0.5;
      point[(axis + 2) % 3] = (corner >> 1) - 0.5;
      glVertex3dv(&point.x);
    }
  }
  glEnd();
}

void show_tools(Ui& ui, World& world) {
  viewport(ui, "World", [&](const Viewport& view) {
    const Result<Camera> camera = gizmo::camera_from_matrices(world.view, world.projection);
    constexpr std::array tools{gizmo::Tool::Translate, gizmo::Tool::Rotate, gizmo::Tool::Scale};
    if (camera) {
      gizmo::manipulate(ui, view, *camera, world.cube,
                        {.settings = {.tool = tools.at(world.tool)}});
    }
    const Look look{.background = ui.theme().panel, .radius = 6};
    column(ui, {.width = 320, .gap = 8, .padding = 12, .look = look}, [&] {
      set_floating(ui, {.offset = {12, 12}});
      segmented(ui, "Tool", world.tool, {"Move", "Rotate", "Scale"}, {.width = grow()});
      vector_field(ui, "Position", {&world.cube.translation.x, 3}, {.decimals = 2});
    });
  });
}

Result<> run(GLFWwindow* window) {
  // Set once: ZUI leaves the context's state as it finds it.
  glEnable(GL_DEPTH_TEST);
  glClearColor(0.19F, 0.21F, 0.25F, 1);

  Result<render_gl::Renderer> renderer = render_gl::Renderer::create(glfwGetProcAddress);
  if (!renderer) return fail(renderer.error());
  GlfwInput glfw(window, [](GLFWwindow* self) -> GlfwInput& {
    return *static_cast<GlfwInput*>(glfwGetWindowUserPointer(self));
  });
  glfwSetWindowUserPointer(window, &glfw);
  Context context({.clipboard = GlfwInput::clipboard()});
  World world;

  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    const FrameInput input = glfw.frame_input();
    const Vec2d size = input.size.as<double>();
    world.projection = glm::perspective(0.8, size.x / size.y, 0.1, 100.0);
    for (Event& event : glfw.take_events(input.scale)) context.push_event(std::move(event));
    const FrameOutput& output = context.run_frame(input, [&](Ui& ui) { show_tools(ui, world); });
    glfw.set_cursor(output.cursor);
    glfw.set_endless_drag(output.endless_drag);

    draw_world(world, input.size);
    if (Result<> drawn = renderer->draw(output.frame); !drawn) return drawn;
    glfwSwapBuffers(window);

    if (output.next_frame) {
      glfwWaitEventsTimeout(std::max(output.next_frame->count() - glfwGetTime(), 0.001));
    } else {
      glfwWaitEvents();
    }
  }
  return {};
}

}  // namespace

int main() {
  GLFWwindow* window = glfwInit() == GLFW_TRUE
                           ? glfwCreateWindow(960, 600, "OpenGL host", nullptr, nullptr)
                           : nullptr;
  if (window != nullptr) glfwMakeContextCurrent(window);
  const Result<> ran = window != nullptr ? run(window) : fail("cannot open a window with OpenGL");
  if (!ran) std::fprintf(stderr, "zui-gl-gizmo: %s\n", ran.error().message.c_str());
  glfwTerminate();
  return ran ? 0 : 1;
}
