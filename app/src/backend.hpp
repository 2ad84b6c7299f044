#pragma once

#include <zui/app/app.hpp>
#include <zui/render_data/frame.hpp>

#include "platform/platform.hpp"

namespace zui::detail {

/// An open device of one graphics API, which draws a Renderer's frames. Its window must outlast it.
class Backend {
 public:
  virtual ~Backend() = default;

  /// Queues `requests`, which has only updates and requests, with the picture of another frame.
  virtual Result<> submit(Frame requests, const Frame* picture) = 0;
  /// It fails if rendering has stopped for good.
  virtual Result<FrameResults> take_results() = 0;
  /// Has the next picture shown whole.
  virtual void expose() {}
  /// Waits until everything that was sent has been drawn.
  virtual Result<> finish() { return {}; }
  virtual bool idle() const { return true; }
  /// Whether presenting may take events off the window's connection without waking its thread.
  virtual bool shares_connection() const { return false; }

  /// Whether it draws scene views, answers picks and runs passes.
  virtual bool draws_scenes() const { return true; }
  virtual void add_pass(render::PassStage /*stage*/, const App::PassFactory& /*make*/) {}
  /// Gives up its textures to a back end that takes its place.
  virtual std::vector<TextureUpdate> take_textures() { return {}; }
  /// The updates that make the textures which it has been sent.
  virtual std::vector<TextureUpdate> textures() const { return {}; }

  /// The API and the device.
  virtual std::string name() const = 0;
  virtual bool software() const { return false; }
  virtual render::RenderStats stats() const { return {}; }
  virtual std::vector<std::string> take_warnings() { return {}; }
};

/// A device's statistics, with the totals of the one whose place it took.
inline render::RenderStats continued(const render::RenderStats& earlier,
                                     render::RenderStats totals) {
  using render::RenderStats;
  for (const auto total :
       {&RenderStats::frames, &RenderStats::pixels_drawn, &RenderStats::draw_calls,
        &RenderStats::uploaded_bytes, &RenderStats::streamed_bytes, &RenderStats::pipelines}) {
    totals.*total += earlier.*total;
  }
  totals.record_time += earlier.record_time;
  return totals;
}

/// What a Backend is opened with.
struct BackendOptions {
  /// Part of the device's name, or nothing for the best.
  std::string gpu{};
  /// Turns validation on. It gets the messages on the main thread, the last of them while the back
  /// end is destroyed.
  std::function<void(std::string)> on_validation{};
  /// Called from any thread when there are results.
  std::function<void()> wake{};
};

/// OpenGL, on the calling thread. A window on the screen needs WindowOptions::opengl.
Result<std::unique_ptr<Backend>> open_gl_backend(Window& window, const BackendOptions& options);

#ifdef ZUI_WITH_VULKAN
/// Vulkan, on a thread of its own. No swapchain can be made for a window that has an OpenGL
/// context, so there it takes the software device, and shows its pictures through that context.
Result<std::unique_ptr<Backend>> open_vulkan_backend(Window& window, const BackendOptions& options);
#endif

}  // namespace zui::detail
