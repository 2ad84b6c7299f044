#include "engine.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <GLFW/glfw3.h>

Engine::Engine(bool validate) : device(validate) {
  glfwSetWindowUserPointer(device.window, this);
  glfwSetCursorPosCallback(device.window, [](GLFWwindow* window, double x, double y) {
    const glm::dvec2 now{x, y};
    const glm::dvec2 before = std::exchange(of(window).pointer_, now).value_or(now);
    if (glfwGetMouseButton(window, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS) {
      of(window).input_.drag += now - before;
    }
  });
  glfwSetScrollCallback(device.window,
                        [](GLFWwindow* window, double, double y) { of(window).input_.wheel += y; });
  glfwSetKeyCallback(device.window, [](GLFWwindow* window, int key, int, int action, int) {
    if (key == GLFW_KEY_HOME && action == GLFW_PRESS) of(window).input_.home = true;
  });
}

Engine& Engine::of(GLFWwindow* window) {
  return *static_cast<Engine*>(glfwGetWindowUserPointer(window));
}

bool Engine::steer_camera(bool with_pointer, bool with_keyboard) {
  const Input input = std::exchange(input_, {});
  const glm::dmat4 before = world.view();
  if (with_pointer) {
    world.yaw -= input.drag.x * 0.008;
    world.pitch = std::clamp(world.pitch + input.drag.y * 0.008, -1.5, 1.5);
    world.distance = std::clamp(world.distance * std::pow(0.9, input.wheel), 2.0, 30.0);
  }
  if (with_keyboard && input.home) {
    const World first;
    world.yaw = first.yaw;
    world.pitch = first.pitch;
    world.distance = first.distance;
  }
  return world.view() != before;
}
