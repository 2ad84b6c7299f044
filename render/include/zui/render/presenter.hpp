#pragma once

#include <memory>

#include <zui/render/device.hpp>
#include <zui/render/recorder.hpp>

namespace zui::render {

struct PresenterOptions {
  /// Whether to show at most one frame for each refresh of the display.
  bool vsync = true;
};

/// Submits a Recorder's frames, and shows them in the device's window, or off screen if it has
/// none. The picture's size is that of the frame's draw list. Use it from one thread at a time.
class Presenter {
 public:
  /// The device must outlive it.
  static Result<Presenter> create(const Device& device, const PresenterOptions& options = {});
  Presenter(Presenter&&) noexcept;
  Presenter& operator=(Presenter&&) noexcept;
  ~Presenter();

  /// Waits only while two frames are already in flight, or for the display. At zero size, as when
  /// the window is minimised, it shows nothing but still applies updates and answers requests.
  Result<> draw(const Frame& frame);
  /// Waits until every frame has finished.
  Result<> finish();
  /// The answers from frames that have finished. It never waits.
  FrameResults take_results();

  /// For passes, host images, warnings and statistics.
  Recorder& recorder();

 private:
  struct State;
  explicit Presenter(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace zui::render
