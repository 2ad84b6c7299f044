#include "renderer.hpp"

#include <algorithm>
#include <utility>

namespace zui::detail {
namespace {

/// More updates than this are not held back for a picture that may never come.
constexpr std::size_t most_held_updates = 64;

// An atlas changes for new glyphs, perhaps another window's. Those that move get new quads.
bool changes_picture(const TextureUpdate& update, const DrawList& list) {
  return std::ranges::count(list.batches, update.texture, &Batch::image) != 0;
}

}  // namespace

void Renderer::keep(const Frame& frame) {
  if (frame.texture_updates.empty() && frame.picks.empty()) return;
  Frame newer{.texture_updates = frame.texture_updates, .picks = frame.picks};
  newer.absorb(std::move(backlog_));
  backlog_ = std::move(newer);
  for (const TextureUpdate& update : frame.texture_updates) {
    if (drawn_ && changes_picture(update, *drawn_)) drawn_.reset();
  }
}

Result<> Renderer::draw(const Frame& frame, bool force) {
  if (force && backend() != nullptr) backend()->expose();
  const bool only_ui = frame.views.empty() && !graphics.has_passes();
  if (!force && only_ui && backlog_.picks.empty() && frame.ui == drawn_) {
    return backlog_.texture_updates.size() > most_held_updates && idle() ? send(nullptr)
                                                                         : Result<>();
  }
  if (only_ui) {
    drawn_ = frame.ui;
  } else {
    drawn_.reset();
  }
  return send(&frame);
}

Result<> Renderer::send_picks() {
  if (backlog_.picks.empty()) return {};
  // This frame takes the place of any picture that is still queued.
  drawn_.reset();
  return send(nullptr);
}

Result<> Renderer::finish_picks() {
  return send_picks().and_then([this] { return picks_in_flight_ > 0 ? finish() : Result<>(); });
}

Result<std::vector<PickResult>> Renderer::take_picks() {
  return collect().map([this] { return std::exchange(results_.picks, {}); });
}

Result<Image> Renderer::screenshot(const Frame& frame) {
  if (frame.ui.size.x == 0 || frame.ui.size.y == 0) return fail("the window has no pixels");
  backlog_.screenshots = {RequestId{1}};
  const Result<> drawn =
      send(&frame).and_then([this] { return finish(); }).and_then([this] { return collect(); });
  if (!drawn) return fail(drawn.error());
  std::vector<Screenshot> taken = std::exchange(results_.screenshots, {});
  if (taken.empty() || taken.back().image.pixels.empty()) {
    return fail("the picture is too large for " + name());
  }
  return std::move(taken.back().image);
}

std::vector<TextureUpdate> Renderer::textures() const {
  Frame all{.texture_updates = backlog_.texture_updates};
  if (backend() != nullptr) all.absorb({.texture_updates = backend()->textures()});
  return std::move(all.texture_updates);
}

Result<> Renderer::send(const Frame* picture) {
  const bool has_scene = !backlog_.picks.empty() || (picture != nullptr && !picture->views.empty());
  return graphics.prepare(has_scene, backlog_).and_then([&] {
    picks_in_flight_ += backlog_.picks.size();
    return backend()->submit(std::exchange(backlog_, {}), picture);
  });
}

Result<> Renderer::collect() {
  if (backend() == nullptr) return {};
  return backend()->take_results().map([this](FrameResults&& arrived) {
    picks_in_flight_ -= arrived.picks.size();
    for (PickResult& pick : arrived.picks) results_.picks.push_back(std::move(pick));
    for (Screenshot& shot : arrived.screenshots) results_.screenshots.push_back(std::move(shot));
  });
}

}  // namespace zui::detail
