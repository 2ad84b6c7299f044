#include <vulkan/vulkan.h>
#include <GLFW/glfw3.h>
#include <imgui/imgui.h>
#include <zui/app/glfw_input.hpp>
#include <zui/app/system_fonts.hpp>
#include <zui/render/recorder.hpp>
#include <zui/render_gl/renderer.hpp>

struct MyEngine { zui::GlfwInput glfw; };

struct Given {
  GLFWwindow* window;
  zui::GlfwInput glfw;
  zui::Context context;
  zui::FunctionRef<void(zui::Ui&)> my_ui;

  zui::render::Recorder recorder;
  VkCommandBuffer commands;
  VkRenderingInfo rendering;
  zui::PixelVec size;
  VkFormat format;
  VkSampleCountFlagBits samples;

  ImGuiIO& io;
  zui::FrameInput input;
  zui::FrameOutput last_output;
};
