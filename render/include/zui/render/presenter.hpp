#pragma once

#include <memory>
#include <optional>

#include <zui/render/device.hpp>
#include <zui/render/export.hpp>
#include <zui/render/recorder.hpp>

namespace zui::render {

/// Where and how a Presenter shows its frames.
struct PresenterOptions {
  /// Whether to show at most one frame for each refresh of the display.
  bool vsync = true;
  /// The window to draw to, or an empty WindowSurface to draw off screen. Default:
  /// Device::window().
  std::optional<WindowSurface> window{};
};

/// Submits a Recorder's frames, and shows them in a window, whose surface and swapchain it owns, or
/// draws them off screen. A picture has the size of its frame's draw list. Use all of one device's
/// presenters from one thread at a time, since they share its queue.
class ZUI_RENDER_API Presenter {
 public:
  /// Makes a presenter. The device and the window must outlive it.
  static Result<Presenter> create(const Device& device, const PresenterOptions& options = {});
  Presenter(Presenter&&) noexcept;
  Presenter& operator=(Presenter&&) noexcept;
  ~Presenter();

  /// Draws what a frame changes. It waits only for the display, for a CPU that draws, or while two
  /// frames are in flight. At zero size, as when the window is minimised, it shows nothing but
  /// still applies updates and answers requests.
  Result<> draw(const Frame& frame);
  /// Whether the display had no image for the last picture, as for a hidden window. Draw it again
  /// after time_until_ready(), unless there is a newer one.
  bool picture_pending() const;
  /// How long draw() would now wait for the display. A picture that is made after it is fresher.
  Seconds time_until_ready() const;
  /// Waits until every frame has finished.
  Result<> finish();
  /// The picks and screenshots of frames that have finished. It never waits.
  FrameResults take_results();

  /// The presenter's recorder, for passes, host images, warnings and statistics.
  Recorder& recorder();

 private:
  struct State;
  explicit Presenter(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
