#pragma once

#include <optional>

#include "swapchain.hpp"
#include "world.hpp"

class Tools;

/// Stands for your engine. It calls GLFW and libvulkan directly, and knows nothing of ZUI. Its
/// functions throw std::runtime_error.
class Engine {
 public:
  explicit Engine(bool validate);
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() = default;

  /// The window's user pointer is the engine's.
  static Engine& of(GLFWwindow* window);

  /// Applies the input since the last call, as far as it may, and drops the rest. A drag orbits,
  /// the wheel zooms, and Home puts the camera back. Returns whether it moved.
  bool steer_camera(bool with_pointer, bool with_keyboard);

  Device device;
  Swapchain swapchain{device};
  WorldRenderer renderer{device};
  World world;
  Tools* tools = nullptr;

 private:
  struct Input {
    glm::dvec2 drag{0};
    double wheel = 0;
    bool home = false;
  };

  Input input_;
  std::optional<glm::dvec2> pointer_;
};
