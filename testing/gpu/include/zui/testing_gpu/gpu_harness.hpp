#pragma once

#include <memory>
#include <string>

#include <zui/testing/harness.hpp>
#include <zui/testing_gpu/images.hpp>

namespace zui::testing {

namespace detail {
struct GpuState;
class OffscreenRenderer;
}  // namespace detail

/// Options for Gpu::create().
struct GpuOptions {
  /// Part of a device's name. Default: the environment variable ZUI_TEST_GPU, or else lavapipe,
  /// which draws the same pixels on every machine.
  std::string name{};
  bool validate = true;  ///< Runs Vulkan's validation layer. Any message fails the test.
};

/// A Vulkan device with no window. Copies share it, on one thread at a time.
class Gpu {
 public:
  /// Fails, naming the cause, if the device or the validation layer is missing.
  static Result<Gpu> create(const GpuOptions& options = {});

 private:
  friend class detail::OffscreenRenderer;
  explicit Gpu(std::shared_ptr<detail::GpuState> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::GpuState> state_;
};

/// A Harness that draws with the real renderer whenever a picture or a pick needs it. Picks are
/// answered before the UI settles, and a script's `screenshot` works. A validation message or a
/// warning from the renderer throws a Failure.
class GpuHarness : public Harness {
 public:
  GpuHarness(const Gpu& gpu, UiFunction ui, HarnessOptions options = {});

  /// Draws the window as of the last frame, in physical pixels.
  Image picture() { return render(driver().window_frame()); }
  /// Draws the part of the window that shows one node.
  Image picture(const Query& query);
  /// Draws any frame's draw list and views, with the textures of this UI.
  Image render(const Frame& frame);

  /// Fails unless picture() matches its reference file, compared as by match_image().
  void expect_picture(const References& references, std::string_view name,
                      const Tolerance& tolerance = {});
  void expect_picture(const Query& query, const References& references, std::string_view name,
                      const Tolerance& tolerance = {});

 private:
  GpuHarness(const std::shared_ptr<detail::OffscreenRenderer>& renderer, UiFunction ui,
             HarnessOptions options);

  std::shared_ptr<detail::OffscreenRenderer> renderer_;
};

}  // namespace zui::testing
