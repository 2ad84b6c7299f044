#include "renderer.hpp"

#include <utility>

namespace zui::detail {

Renderer::Renderer(const CommandLine& line, std::function<void()> wake)
    : options_{.device = {.gpu = line.gpu}, .wake = std::move(wake)} {
  if (line.validate) options_.device.validation = std::make_shared<render::ValidationLog>();
}

void Renderer::add_pass(render::PassStage stage, App::PassFactory make) {
  waiting_passes_.emplace_back(stage, std::move(make));
  has_passes_ = true;
}

Result<> Renderer::start(render::WindowSurface window) {
  if (thread_) return {};
  options_.device.window = std::move(window);
  return render::RenderThread::create(options_).map(
      [this](render::RenderThread&& thread) { thread_ = std::move(thread); });
}

void Renderer::stop() { thread_.reset(); }

void Renderer::keep(const Frame& frame) {
  if (frame.texture_updates.empty() && frame.picks.empty()) return;
  Frame newer{.texture_updates = frame.texture_updates, .picks = frame.picks};
  newer.absorb(std::move(backlog_));
  backlog_ = std::move(newer);
  if (!frame.texture_updates.empty()) drawn_.reset();
}

Result<> Renderer::draw(const Frame& frame, bool lost) {
  const bool only_ui = frame.views.empty() && !has_passes_;
  if (!lost && only_ui && backlog_.picks.empty() && frame.ui == drawn_) return {};
  if (only_ui) {
    drawn_ = frame.ui;
  } else {
    drawn_.reset();
  }
  return publish(&frame);
}

Result<> Renderer::send_picks() {
  if (backlog_.picks.empty()) return {};
  // This frame takes the place of any picture that is still queued.
  drawn_.reset();
  return publish(nullptr);
}

Result<> Renderer::finish_picks() {
  return send_picks().and_then([this] { return picks_in_flight_ > 0 ? finish() : Result<>(); });
}

Result<Image> Renderer::screenshot(const Frame& frame) {
  if (frame.ui.size.x == 0 || frame.ui.size.y == 0) return fail("the window has no pixels");
  backlog_.screenshots = {RequestId{1}};
  const Result<> drawn = publish(&frame).and_then([this] { return finish(); });
  if (!drawn) return fail(drawn.error());
  collect();
  std::vector<Screenshot> taken = std::exchange(results_.screenshots, {});
  if (taken.empty() || taken.back().image.pixels.empty()) {
    return fail("the picture is too large for " + thread_->device_name());
  }
  return std::move(taken.back().image);
}

Result<> Renderer::finish() { return thread_ ? thread_->wait_idle() : Result<>(); }

Result<std::vector<PickResult>> Renderer::take_picks() {
  if (!thread_) return std::vector<PickResult>();
  if (const std::optional<Error> error = thread_->error()) return fail(*error);
  collect();
  return std::exchange(results_.picks, {});
}

std::vector<std::string> Renderer::take_warnings() {
  return thread_ ? thread_->take_warnings() : std::vector<std::string>();
}

std::vector<std::string> Renderer::take_validation_messages() {
  const auto& log = options_.device.validation;
  return log ? log->take() : std::vector<std::string>();
}

Result<> Renderer::publish(const Frame* picture) {
  if (Result<> started = start(); !started) return started;
  for (const auto& [stage, make] : std::exchange(waiting_passes_, {})) {
    if (auto pass = make(thread_->device())) thread_->add_pass(stage, std::move(pass));
  }
  Frame frame = std::exchange(backlog_, {});
  if (picture != nullptr) {
    frame.ui = thread_->recycled_draw_list();
    frame.ui = picture->ui;
    frame.views = picture->views;
  }
  picks_in_flight_ += frame.picks.size();
  thread_->publish(std::move(frame));
  return {};
}

void Renderer::collect() {
  FrameResults arrived = thread_->take_results();
  picks_in_flight_ -= arrived.picks.size();
  for (PickResult& pick : arrived.picks) results_.picks.push_back(std::move(pick));
  for (Screenshot& shot : arrived.screenshots) results_.screenshots.push_back(std::move(shot));
}

}  // namespace zui::detail
