#pragma once

#include "graphics.hpp"

namespace zui::detail {

/// Draws an App's frames. It decides which need drawing, and sends those to its graphics' back end.
class Renderer {
 public:
  /// `wake` is called, from any thread, when there are results.
  Renderer(const CommandLine& line, std::function<void()> wake) : graphics(line, std::move(wake)) {}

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
  /// The updates that give another renderer every texture that keep() has seen and that lives.
  std::vector<TextureUpdate> textures() const;

  /// These are the back end's, if there is one.
  Result<> finish() { return backend() != nullptr ? backend()->finish() : Result<>(); }
  bool idle() const { return backend() == nullptr || backend()->idle(); }
  bool shares_connection() const { return backend() != nullptr && backend()->shares_connection(); }
  std::string name() const { return backend() != nullptr ? backend()->name() : ""; }

  Graphics graphics;

 private:
  Backend* backend() const { return graphics.backend.get(); }
  Result<> send(const Frame* picture);
  Result<> collect();

  Frame backlog_;
  /// The last picture, if it had no scene view.
  std::optional<DrawList> drawn_;
  FrameResults results_;
  std::size_t picks_in_flight_ = 0;
};

}  // namespace zui::detail
