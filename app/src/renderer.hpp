#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/app/app.hpp>
#include <zui/render/render_thread.hpp>

namespace zui::detail {

/// A render thread that starts when first needed, and draws only the frames that it is asked to.
class Renderer {
 public:
  Renderer(const CommandLine& line, std::function<void()> wake);

  void add_pass(render::PassStage stage, App::PassFactory make);
  /// Only a window needs this: the calls below start it off screen by themselves.
  Result<> start(render::WindowSurface window = {});
  /// Finishes, and destroys the device.
  void stop();

  /// Must see every frame: it holds the updates and picks until one of the calls below sends them.
  void keep(const Frame& frame);
  /// Draws the frame, unless the last picture was surely the same and is not `lost`.
  Result<> draw(const Frame& frame, bool lost);
  /// Sends the picks that it holds, and draws no picture.
  Result<> send_picks();
  /// Sends the picks that it holds, and waits for every answer.
  Result<> finish_picks();
  Result<Image> screenshot(const Frame& frame);
  Result<> finish();
  bool idle() const { return !thread_ || thread_->idle(); }
  render::RenderStats stats() const { return thread_ ? thread_->stats() : render::RenderStats(); }

  /// The answers that have arrived. It fails if rendering has stopped for good.
  Result<std::vector<PickResult>> take_picks();
  std::vector<std::string> take_warnings();
  std::vector<std::string> take_validation_messages();

 private:
  Result<> publish(const Frame* picture);
  void collect();

  render::RenderThreadOptions options_;
  std::vector<std::pair<render::PassStage, App::PassFactory>> waiting_passes_;
  bool has_passes_ = false;
  std::optional<render::RenderThread> thread_;
  /// Only updates and requests.
  Frame backlog_;
  /// The last picture, if it had no scene view.
  std::optional<DrawList> drawn_;
  FrameResults results_;
  std::size_t picks_in_flight_ = 0;
};

}  // namespace zui::detail
