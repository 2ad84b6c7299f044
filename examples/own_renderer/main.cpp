// ZUI drawn by a renderer that knows nothing of it: Dear ImGui's OpenGL back end. The part to copy
// is imgui_renderer.cpp, and docs/own-renderer.md has the rules.

#include <cstdio>
#include <string>
#include <utility>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_opengl3.h>
#include <imgui.h>

#include <zui/app/glfw_input.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/widgets.hpp>

#include "imgui_renderer.hpp"

namespace {

using namespace zui;

struct Lamp {
  std::string name = "Desk lamp";
  bool lit = true;
  float glow = 24;
  Color color = rgb(0xFFC24B);
};

void paint_lamp(Painter& painter, Color color, float glow) {
  const Vec2 center = painter.rect().center();
  painter.fill(painter.rect(), painter.theme().tab_strip, 6);
  painter.shadow({center.x - 48, center.y - 48, 96, 96}, color.faded(0.6F), 48, glow);
  painter.circle(center, 40, color);
}

void show(Ui& ui, Lamp& lamp) {
  column(ui, {.width = grow(), .height = grow(), .gap = 8, .padding = 16}, [&] {
    text_field(ui, "Name", lamp.name);
    checkbox(ui, "Lit", lamp.lit);
    slider(ui, "Glow", lamp.glow, {.min = 0, .max = 60});
    color_field(ui, "Colour", lamp.color);
    box(ui, {.width = grow(), .height = grow()}, [&] {
      paint(
          ui, [](Painter& painter, Color color, float glow) { paint_lamp(painter, color, glow); },
          lamp.color.faded(lamp.lit ? 1 : 0.15F), lamp.glow);
    });
  });
}

void run_in(GLFWwindow* window) {
  GlfwInput glfw(window, [](GLFWwindow* of) -> GlfwInput& {
    return *static_cast<GlfwInput*>(glfwGetWindowUserPointer(of));
  });
  glfwSetWindowUserPointer(window, &glfw);
  Context context({.clipboard = GlfwInput::clipboard()});
  Tessellator tessellator;
  ImGuiRenderer renderer;
  Lamp lamp;

  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    const FrameInput input = glfw.frame_input();
    for (Event& event : glfw.take_events(input.scale)) context.push_event(std::move(event));
    const FrameOutput& output = context.run_frame(input, [&](Ui& ui) { show(ui, lamp); });
    glfw.set_cursor(output.cursor);
    glfw.set_endless_drag(output.endless_drag);

    const TriangleFrame& triangles = tessellator.tessellate(output.frame);
    renderer.update_textures(triangles);
    const auto unit = [](float byte) { return byte / 255; };
    const Color background = triangles.background;
    glClearColor(unit(background.r), unit(background.g), unit(background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    renderer.draw(triangles);
    glfwSwapBuffers(window);

    if (!output.next_frame) {
      glfwWaitEvents();
    } else if (const double wait = output.next_frame->count() - glfwGetTime(); wait > 0) {
      glfwWaitEventsTimeout(wait);
    } else {
      glfwPollEvents();
    }
  }
}

}  // namespace

int main() {
  glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
  if (glfwInit() == GLFW_FALSE) return 1;
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  GLFWwindow* window =
      glfwCreateWindow(480, 460, "ZUI through Dear ImGui's back end", nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  if (!ImGui_ImplOpenGL3_Init()) return 1;
  ImGui_ImplOpenGL3_NewFrame();  // The first call makes its shader and buffers.

  run_in(window);

  ImGui_ImplOpenGL3_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}
