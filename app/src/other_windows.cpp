#include "other_windows.hpp"

#include <algorithm>

#include "runtime.hpp"

#ifdef ZUI_WITH_VULKAN
#include <zui/render/pass.hpp>
#endif

namespace zui::detail {
namespace {

/// A program may well declare a window again that has failed. After this many, they all float.
constexpr int max_window_failures = 8;

/// From the UI's logical pixels to the window's, which leave out the user's magnification.
WindowPlacement magnified(WindowPlacement placement, float ui_scale) {
  placement.size = placement.size * ui_scale;
  return placement;
}

}  // namespace

OtherWindow* OtherWindows::find(Id id) {
  const auto found = std::ranges::find(windows_, id, &OtherWindow::id);
  return found != windows_.end() ? &*found : nullptr;
}

bool OtherWindows::can_open() const {
  return failures_ < max_window_failures && runtime_.platform->several_windows();
}

void OtherWindows::follow(const FrameOutput& output) {
  for (auto other = windows_.begin(); other != windows_.end();) {
    const bool wanted = std::ranges::count(output.windows, other->id, &WindowOutput::id) != 0;
    if (wanted && !output.frame.texture_updates.empty()) {
      other->renderer->keep({.texture_updates = output.frame.texture_updates});
    }
    other = wanted ? std::next(other) : close(other);
  }
  for (const WindowOutput& wanted : output.windows) {
    if (const Result<> opened = find(wanted.id) == nullptr ? open(wanted) : Result<>(); !opened) {
      failures_ = max_window_failures;
      return runtime_.warn("cannot open the window \"" + wanted.title +
                           "\", so it floats in the main one: " + opened.error().message);
    }
    update(*find(wanted.id), wanted);
  }
}

Result<> OtherWindows::open(const WindowOutput& wanted) {
  auto renderer = std::make_unique<Renderer>(runtime_.line, runtime_.wake_function());
  const WindowPlacement placement = magnified(wanted.placement, runtime_.ui_scale);
  const Result<Window*> window = renderer->graphics.open(
      *runtime_.platform, {.title = wanted.title,
                           .program = runtime_.line.program,
                           .size = placement.size.as<double>(),
                           .min_size = (wanted.min_size * runtime_.ui_scale).as<double>(),
                           .scale = runtime_.line.scale});
  if (!window) return fail(window.error());
  renderer->keep({.texture_updates = runtime_.renderer->textures()});
  (*window)->place(placement);
  if (wanted.above_main) (*window)->set_owner(runtime_.window);
  (*window)->show();
  windows_.push_back({.id = wanted.id,
                      .window = *window,
                      .renderer = std::move(renderer),
                      .title = wanted.title,
                      .placement_version = wanted.placement_version,
                      .above_main = wanted.above_main});
  return {};
}

void OtherWindows::update(OtherWindow& other, const WindowOutput& wanted) {
  other.renderer->keep(wanted.frame);
  if (other.title != wanted.title) other.window->set_title(other.title = wanted.title);
  if (std::exchange(other.above_main, wanted.above_main) != wanted.above_main) {
    other.window->set_owner(wanted.above_main ? runtime_.window : nullptr);
    if (!wanted.above_main && runtime_.window->focused()) runtime_.window->raise();
  }
  // A script sizes the windows as it likes.
  if (runtime_.interactive()) {
    other.window->set_min_size((wanted.min_size * runtime_.ui_scale).as<double>());
  }
  if (std::exchange(other.placement_version, wanted.placement_version) !=
      wanted.placement_version) {
    other.window->place(magnified(wanted.placement, runtime_.ui_scale));
  }
  for (; !wanted.frame.views.empty() && other.passes < passes_.size(); ++other.passes) {
    other.renderer->graphics.add_pass(passes_[other.passes].first, passes_[other.passes].second);
  }
}

OtherWindows::Iterator OtherWindows::close(Iterator other) {
  // A viewport that moves to another window still waits for its answers.
  Renderer& renderer = *other->renderer;
  static_cast<void>(
      renderer.finish_picks().and_then([&] { return runtime_.deliver_picks(renderer); }));
  runtime_.report_rendering(renderer);
  renderer.graphics.close();
  runtime_.report_rendering(renderer);
  runtime_.platform->close_window(*other->window);
  runtime_.waker->wake();
  return windows_.erase(other);
}

void OtherWindows::close_all() {
  while (!windows_.empty()) close(windows_.begin());
}

Result<> OtherWindows::for_each(FunctionRef<Result<>(OtherWindow&)> action) {
  for (auto other = windows_.begin(); other != windows_.end();) {
    const Result<> done = action(*other);
    if (done) {
      ++other;
      continue;
    }
    const std::string message = '"' + other->title + "\": " + done.error().message;
    if (!runtime_.interactive()) return fail(message);
    runtime_.report(message);
    ++failures_;
    runtime_.push_event({runtime_.now(), WindowCloseEvent{}, other->id});
    other = close(other);
  }
  return {};
}

Result<> OtherWindows::draw(OtherWindow& other) {
  const std::vector<WindowOutput>& frames = runtime_.last_output().windows;
  const auto own = std::ranges::find(frames, other.id, &WindowOutput::id);
  if (own == frames.end() || other.window->state().minimized) return other.renderer->send_picks();
  return other.renderer->draw(own->frame, std::exchange(other.needs_redraw, false));
}

void OtherWindows::add_pass([[maybe_unused]] render::PassStage stage, App::PassFactory make) {
#ifdef ZUI_WITH_VULKAN
  if (stage == render::PassStage::Frame) return;
#endif
  passes_.emplace_back(stage, std::move(make));
}

}  // namespace zui::detail
