// The OS windows that a Driver simulates.

#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/testing/driver.hpp>
#include <zui/ui/context.hpp>

#include "words.hpp"

namespace zui::testing {

std::vector<std::string> Driver::window_titles() const {
  std::vector<std::string> titles{host_->title()};
  for (const SimulatedWindow& other : windows().subspan(1)) titles.push_back(other.title);
  return titles;
}

Result<> Driver::address(std::string_view title) {
  const std::vector<std::string> titles = window_titles();
  const auto matches = std::ranges::count(titles, title);
  std::string listed;
  for (std::size_t index = 0; index < titles.size(); ++index) {
    const std::string number = '@' + std::to_string(index);
    if (matches == 0 ? title == number : matches == 1 && title == titles[index]) {
      addressed_ = index;
      return {};
    }
    listed += (index == 0 ? "" : ", ") + detail::excerpt(titles[index]) + " (" + number + ')';
  }
  return fail((matches == 0 ? "no window has the title " : "several windows have the title ") +
              detail::excerpt(title) + "; the windows are " + listed);
}

const Frame& Driver::window_frame() const {
  const std::vector<WindowOutput>& others = output().windows;
  const auto found = std::ranges::find(others, window().id, &WindowOutput::id);
  return found != others.end() ? found->frame : output().frame;
}

void Driver::set_position(std::optional<PixelVec> position) {
  windows_[addressed_].position = position;
  frame_wanted_ = true;
}

void Driver::magnify(float factor) {
  for (SimulatedWindow& each : windows_) {
    const float scale =
        std::clamp(each.display.scale * factor, Display::min_scale, Display::max_scale);
    each.display = {each.display.pixels().as<double>() * (1.0 / scale), scale};
  }
  frame_wanted_ = true;
}

void Driver::follow_windows() {
  const std::vector<WindowOutput>& wanted = output_->windows;
  if (wanted.empty() && windows_.size() == 1) return;
  const Id addressed = window().id;
  std::erase_if(windows_, [&](const SimulatedWindow& open) {
    return open.id != Id::None && std::ranges::count(wanted, open.id, &WindowOutput::id) == 0;
  });
  for (const WindowOutput& asked : wanted) {
    auto open = std::ranges::find(windows_, asked.id, &SimulatedWindow::id);
    const bool is_new = open == windows_.end();
    if (is_new) {
      // To the right of the last one, where it covers nothing.
      constexpr std::int32_t gap = 40;
      const SimulatedWindow& last = windows_.back();
      std::optional<PixelVec> position = last.position;
      if (position) position->x += last.display.pixels().x + gap;
      open = windows_.insert(open, {.id = asked.id,
                                    .display = {.scale = windows_.front().display.scale},
                                    .position = position});
    }
    open->title = asked.title;
    if (std::exchange(open->placement_version, asked.placement_version) ==
            asked.placement_version &&
        !is_new)
      continue;
    const double most = std::floor(Display::max_side / static_cast<double>(open->display.scale));
    const Vec2d size = asked.placement.size.as<double>();
    open->display.size = {std::min(size.x, most), std::min(size.y, most)};
    open->maximized = asked.placement.maximized;
    if (open->position && asked.placement.position) open->position = asked.placement.position;
  }
  const auto still = std::ranges::find(windows_, addressed, &SimulatedWindow::id);
  addressed_ = still != windows_.end() ? static_cast<std::size_t>(still - windows_.begin()) : 0;
}

}  // namespace zui::testing
