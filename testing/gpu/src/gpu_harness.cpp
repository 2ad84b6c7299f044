#include <cmath>
#include <cstdlib>

#include <zui/fonts/typeface.hpp>
#include <zui/render/presenter.hpp>
#include <zui/testing_gpu/gpu_harness.hpp>

#include "os/streams.hpp"
#include "png.hpp"

namespace zui::testing {
namespace detail {

struct GpuState {
  std::shared_ptr<render::ValidationLog> validation;
  render::Device device;
};

/// One UI's textures and pipelines on a shared device. It draws nothing until it is asked to.
class OffscreenRenderer {
 public:
  explicit OffscreenRenderer(const Gpu& gpu) : gpu_(gpu.state_) {}

  /// Must see every frame, since its texture updates are not repeated.
  void keep(const Frame& frame) {
    if (frame.texture_updates.empty()) return;
    Frame newer{.texture_updates = frame.texture_updates};
    newer.absorb(std::move(backlog_));
    backlog_ = std::move(newer);
  }

  Result<PickResult> pick(const PickRequest& request) {
    return run({.picks = {request}}).map([](FrameResults&& results) {
      return std::move(results.picks.at(0));
    });
  }

  Result<Image> picture(const Frame& frame) {
    if (frame.ui.size.x == 0 || frame.ui.size.y == 0) return fail("the window has no pixels");
    return run({.ui = frame.ui, .views = frame.views, .screenshots = {RequestId{1}}})
        .map([](FrameResults&& results) { return std::move(results.screenshots.at(0).image); });
  }

 private:
  Result<FrameResults> run(Frame frame) {
    if (!presenter_) {
      Result<render::Presenter> made = render::Presenter::create(gpu_->device);
      if (!made) return fail(made.error());
      presenter_ = std::move(*made);
    }
    frame.absorb(std::exchange(backlog_, {}));
    const Result<> drawn = presenter_->draw(frame).and_then([&] { return presenter_->finish(); });
    if (!drawn) return fail(drawn.error());
    FrameResults results = presenter_->take_results();

    std::string complaints;
    for (const auto& text : presenter_->recorder().take_warnings()) complaints += '\n' + text;
    for (const auto& text : gpu_->validation->take()) complaints += "\nvalidation: " + text;
    if (!complaints.empty()) return fail("the renderer complains:" + complaints);
    return results;
  }

  std::shared_ptr<GpuState> gpu_;
  std::optional<render::Presenter> presenter_;
  Frame backlog_;
};

}  // namespace detail

namespace {

HarnessOptions drawn_by(const std::shared_ptr<detail::OffscreenRenderer>& renderer,
                        HarnessOptions options) {
  options.on_frame = [renderer, own = std::move(options.on_frame)](const FrameOutput& output) {
    renderer->keep(output.frame);
    if (own) own(output);
  };
  if (options.answer_pick) return options;
  options.answer_pick = [renderer](const PickRequest& request) {
    Result<PickResult> result = renderer->pick(request);
    if (!result) throw Failure(result.error().message);
    return std::move(*result);
  };
  return options;
}

Result<> save_screenshot(const Image& image, const std::string& path) {
  return detail::encode_png(image, embedded_font_versions()).and_then([&](const std::string& png) {
    return os::write_file(path, png);
  });
}

}  // namespace

Result<Gpu> Gpu::create(const GpuOptions& options) {
  const char* chosen = std::getenv("ZUI_TEST_GPU");
  const std::string fallback = chosen != nullptr && *chosen != '\0' ? chosen : "lavapipe";
  auto log = std::make_shared<render::ValidationLog>();
  return render::Device::create({.gpu = options.name.empty() ? fallback : options.name,
                                 .validation = options.validate ? log : nullptr})
      .map([&](render::Device&& device) {
        return Gpu(std::make_shared<detail::GpuState>(detail::GpuState{log, std::move(device)}));
      });
}

GpuHarness::GpuHarness(const Gpu& gpu, UiFunction ui, HarnessOptions options)
    : GpuHarness(std::make_shared<detail::OffscreenRenderer>(gpu), std::move(ui),
                 std::move(options)) {}

GpuHarness::GpuHarness(const std::shared_ptr<detail::OffscreenRenderer>& renderer, UiFunction ui,
                       HarnessOptions options)
    : Harness(std::move(ui), drawn_by(renderer, std::move(options))), renderer_(renderer) {
  const auto screenshot = [this](ScriptCall& call) {
    return save_screenshot(picture(), std::string(call.word(0)));
  };
  add_command({"screenshot", "PATH", 1, 1, screenshot, true});
}

Image GpuHarness::picture(const Query& query) {
  const SemanticNode node = find(query);
  if (node.visible.empty()) fail(describe(node) + " is out of view");
  const auto pixel = [scale = driver().display().scale](float logical) {
    return static_cast<std::int32_t>(std::lround(logical * scale));
  };
  const Rect& area = node.visible;
  return crop(picture(), {pixel(area.x), pixel(area.y), pixel(area.right()) - pixel(area.x),
                          pixel(area.bottom()) - pixel(area.y)});
}

Image GpuHarness::render(const Frame& frame) {
  Result<Image> image = renderer_->picture(frame);
  if (!image) fail(image.error().message);
  return std::move(*image);
}

void GpuHarness::expect_picture(const References& references, std::string_view name,
                                const Tolerance& tolerance) {
  expect_picture(Role::Window, references, name, tolerance);
}

void GpuHarness::expect_picture(const Query& query, const References& references,
                                std::string_view name, const Tolerance& tolerance) {
  const Result<> matched = match_image(picture(query), references, name, tolerance);
  if (!matched) fail(matched.error().message);
}

}  // namespace zui::testing
