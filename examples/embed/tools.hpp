#pragma once

#include <zui/app/glfw_input.hpp>
#include <zui/gizmo/settings.hpp>
#include <zui/render/recorder.hpp>
#include <zui/ui/paint.hpp>

#include "engine.hpp"

/// All that the engine has to do with ZUI.
class Tools {
 public:
  explicit Tools(Engine& engine);
  Tools(const Tools&) = delete;
  Tools& operator=(const Tools&) = delete;
  ~Tools();

  /// Shares the window's events between the UI and the engine's camera. Returns when, by
  /// glfwGetTime(), the UI needs another frame even without input.
  std::optional<zui::Seconds> update();
  /// Records the world's picture and the last update's UI into the engine's frame.
  void record(VkCommandBuffer commands);

 private:
  const zui::FrameOutput& run_ui();
  void side_panel(zui::Ui& ui);
  void world_view(zui::Ui& ui);

  Engine& engine_;
  zui::GlfwInput input_;
  zui::Context context_;
  zui::render::Recorder recorder_;
  /// The newest frame, with the uploads of any that were never recorded.
  zui::Frame frame_;
  bool wanted_pointer_ = false;
  bool wanted_keyboard_ = false;
  /// The UI's name for the engine's picture, and the size that the viewport wants it in.
  zui::Texture picture_;
  zui::PixelVec picture_size_;
  std::size_t tool_ = 0;
};
