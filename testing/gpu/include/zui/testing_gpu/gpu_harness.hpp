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

struct GpuOptions {
  /// Part of a device's name. Empty means ZUI_TEST_GPU from the environment, or else lavapipe,
  /// which draws alike on every machine.
  std::string name{};
  /// Runs the validation layer, whose every message fails the test.
  bool validate = true;
};

/// A Vulkan device with no window. Copies share it, on one thread at a time.
class Gpu {
 public:
  /// Fails, naming the cause, without that device or the validation layer.
  static Result<Gpu> create(const GpuOptions& options = {});

 private:
  friend class detail::OffscreenRenderer;
  explicit Gpu(std::shared_ptr<detail::GpuState> state) : state_(std::move(state)) {}

  std::shared_ptr<detail::GpuState> state_;
};

/// A Harness whose frames the real renderer draws, when a picture or a pick calls for it. Picks are
/// answered before the UI settles, and a script's `screenshot` works. A validation message or a
/// warning from the renderer throws a Failure.
class GpuHarness : public Harness {
 public:
  GpuHarness(const Gpu& gpu, UiFunction ui, HarnessOptions options = {});

  /// The window as of the last frame, in physical pixels.
  Image picture() { return render(output().frame); }
  /// The part of it that shows one node.
  Image picture(const Query& query);
  /// Draws any frame's draw list and views, with the textures of this UI.
  Image render(const Frame& frame);

  /// Fails unless picture() matches its reference, as match_image() compares them.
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
