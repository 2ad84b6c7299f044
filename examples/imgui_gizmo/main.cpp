// ZUI's gizmo in a Dear ImGui program. This file is the window; box_editor.cpp is the example.

#include <cstdio>

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_opengl2.h>
#include <imgui.h>

#include "box_editor.hpp"

int main() {
  glfwSetErrorCallback([](int, const char* message) { std::fprintf(stderr, "%s\n", message); });
  if (glfwInit() == GLFW_FALSE) return 1;
  GLFWwindow* window = glfwCreateWindow(1100, 700, "ZUI gizmo in Dear ImGui", nullptr, nullptr);
  if (window == nullptr) return 1;
  glfwMakeContextCurrent(window);
  glfwSwapInterval(1);
  ImGui::CreateContext();
  ImGui::GetIO().IniFilename = nullptr;
  ImGui_ImplGlfw_InitForOpenGL(window, true);
  ImGui_ImplOpenGL2_Init();

  BoxEditor editor;
  while (glfwWindowShouldClose(window) == GLFW_FALSE) {
    glfwPollEvents();
    ImGui_ImplOpenGL2_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
    editor.frame(glfwGetWindowAttrib(window, GLFW_FOCUSED) == GLFW_TRUE);
    ImGui::Render();
    glClearColor(0.16F, 0.18F, 0.21F, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    ImGui_ImplOpenGL2_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window);
  }

  ImGui_ImplOpenGL2_Shutdown();
  ImGui_ImplGlfw_Shutdown();
  ImGui::DestroyContext();
  glfwTerminate();
}
