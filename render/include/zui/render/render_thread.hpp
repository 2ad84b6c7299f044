#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/render/device.hpp>
#include <zui/render/export.hpp>
#include <zui/render/pass.hpp>
#include <zui/render/stats.hpp>
#include <zui/render_data/frame.hpp>

namespace zui::render {

/// What a RenderThread draws with.
struct RenderThreadOptions {
  /// The device to open, and the window to draw to. Default: the best device, off screen.
  DeviceOptions device{};
  /// Whether to show at most one frame for each refresh of the display.
  bool vsync = true;
  /// Called on the render thread when there are new results, warnings or an error. Default: none.
  std::function<void()> wake{};
};

/// A device and a presenter on a thread of their own, fed with immutable Frames. Only wait_idle and
/// the destructor wait for the GPU. Destroy it before its window.
class ZUI_RENDER_API RenderThread {
 public:
  /// Starts the thread. The device is opened on the calling thread, so that its errors are
  /// returned.
  static Result<RenderThread> create(RenderThreadOptions options = {});
  RenderThread(RenderThread&&) noexcept;
  RenderThread& operator=(RenderThread&&) noexcept;
  ~RenderThread();

  /// Queues a frame. It replaces one that is still queued, and keeps that one's updates and
  /// requests.
  void publish(Frame frame);
  /// An empty draw list, with the capacity of one that the thread has done with, if there is one.
  DrawList recycled_draw_list();
  /// The picks and screenshots that have arrived since the last call.
  FrameResults take_results();
  /// What could not be drawn since the last call, such as an oversized image.
  std::vector<std::string> take_warnings();
  /// Why rendering has stopped for good, such as a lost device. Later frames are dropped.
  std::optional<Error> error() const;
  /// If that error is a lost device, the newest picture that was published, with no updates or
  /// requests. Another RenderThread can then take over, once it is given the textures again.
  std::optional<Frame> picture_after_device_loss() const;

  /// Whether every published frame has finished and its results can be taken.
  bool idle() const;
  /// Waits until idle(), or fails with error().
  Result<> wait_idle();

  /// Adds a pass to the frames published from now on. Its callbacks run on the render thread.
  void add_pass(PassStage stage, std::shared_ptr<Pass> pass);
  /// The totals as of the last frame that the thread submitted.
  RenderStats stats() const;
  /// The thread's device, for making a pass's resources.
  const DeviceHandles& device() const;
  const std::string& device_name() const;
  /// Whether the device draws on the CPU.
  bool software() const;

 private:
  struct State;
  explicit RenderThread(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
