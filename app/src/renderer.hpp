#pragma once

#include <zui/app/app.hpp>

#include "platform/platform.hpp"

namespace zui::detail {

/// Draws an App's frames. This class decides which need drawing; a subclass draws them with one
/// graphics API, and destroys its device when it is closed.
class Renderer {
 public:
  virtual ~Renderer() = default;

  /// Must see every frame: it holds the updates and picks until one of the calls below sends them.
  void keep(const Frame& frame);
  /// Draws what the frame changes. `force` says that the window has lost what it showed.
  Result<> draw(const Frame& frame, bool force);
  /// Sends the picks that it holds, and draws no picture.
  Result<> send_picks();
  /// Sends the picks that it holds, and waits for every answer.
  Result<> finish_picks();
  /// The answers that have arrived. It fails if rendering has stopped for good.
  Result<std::vector<PickResult>> take_picks();
  Result<Image> screenshot(const Frame& frame);

  /// The window must last until close().
  virtual Result<> open(const Window& window) = 0;
  virtual void close() {}
  /// Waits until everything that was sent has been drawn.
  virtual Result<> finish() { return {}; }
  virtual bool idle() const { return true; }
  /// Whether presenting may take events off the window's connection without waking its thread.
  virtual bool shares_connection() const { return true; }
  virtual void add_pass(render::PassStage stage, App::PassFactory make) = 0;
  /// The API and the device, or nothing until there is one.
  virtual std::string name() const = 0;
  virtual render::RenderStats stats() const { return {}; }
  virtual std::vector<std::string> take_warnings() { return {}; }
  virtual std::vector<std::string> take_validation_messages() { return {}; }

 protected:
  /// Queues `requests`, which has only updates and requests, with the picture of another frame.
  virtual Result<> submit(Frame requests, const Frame* picture) = 0;
  /// Has the next picture shown whole.
  virtual void expose() {}
  virtual Result<FrameResults> take_results() = 0;

  /// Whether a user's pass may change the picture, though the frame is the same.
  bool has_passes = false;

 private:
  Result<> send(const Frame* picture);
  Result<> collect();

  Frame backlog_;
  /// The last picture, if it had no scene view.
  std::optional<DrawList> drawn_;
  FrameResults results_;
  std::size_t picks_in_flight_ = 0;
};

/// Vulkan, on a thread of its own, which calls `wake` when it has results. For a window that is on
/// no screen, it makes no device until there is something to draw.
std::unique_ptr<Renderer> vulkan_renderer(const CommandLine& line, std::function<void()> wake);

}  // namespace zui::detail
