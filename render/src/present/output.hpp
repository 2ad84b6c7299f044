#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "gpu/gpu.hpp"
#include "passes/redraw.hpp"

namespace zui::render {

/// Where a presenter's pictures go. It knows which picture each of its images holds.
class Output {
 public:
  /// What a frame's submission waits for and signals. Either may be null.
  struct Semaphores {
    VkSemaphore wait = VK_NULL_HANDLE;
    VkSemaphore signal = VK_NULL_HANDLE;
  };

  virtual ~Output() = default;

  /// Chooses the image for `picture`, the last of `pictures`. Nothing when there is nothing to
  /// draw or show, and the calls below are then left out. `spare` is the frame's own semaphore.
  virtual std::optional<Redraw> begin(const DamageTracker& pictures, std::uint64_t picture,
                                      PixelVec size, VkSemaphore spare) = 0;
  /// Records what follows the drawing.
  virtual Semaphores end(VkCommandBuffer commands) = 0;
  /// Shows the picture once it is submitted. `finish` waits for it to be drawn. False when the
  /// window had changed, so that it must be drawn again.
  virtual bool show(FunctionRef<void()> finish) = 0;
  /// Whether the last begin() had a picture to show, and no image for it.
  virtual bool starved() const { return false; }
  /// Until when the next begin() would wait.
  virtual std::chrono::steady_clock::time_point ready_at() const { return {}; }
};

/// A swapchain, or for a CPU the window's `put_pixels` if it has one. With no window, an image.
std::unique_ptr<Output> make_output(Gpu& gpu, const Device& device, const WindowSurface& window,
                                    bool vsync);

}  // namespace zui::render
