#include "input/window_stack.hpp"

#include <algorithm>
#include <cmath>

namespace zui::detail {

bool WindowStack::follow(const FrameInput& input) {
  const auto closed = [&](const OpenWindow& window) {
    return window.id != Id::None &&
           std::ranges::count(input.windows, window.id, &WindowInput::id) == 0;
  };
  bool changed = std::erase_if(windows_, closed) > 0;
  changed |= update({Id::None, input.size, input.scale, input.position});
  for (const WindowInput& window : input.windows) {
    if (window.id != Id::None) changed |= update(window);
  }
  return changed;
}

bool WindowStack::update(const WindowInput& input) {
  constexpr std::int32_t max_side = 32767;
  const WindowInput now{
      input.id,
      {std::clamp(input.size.x, 0, max_side), std::clamp(input.size.y, 0, max_side)},
      std::isfinite(input.scale) && input.scale > 0 ? input.scale : 1,
      input.position};
  WindowInput* known = find(input.id);
  const bool changed = known == nullptr || known->size != now.size || known->scale != now.scale;
  (known != nullptr ? *known : windows_.emplace_back()) = now;
  return changed;
}

OpenWindow* WindowStack::find(Id id) {
  const auto found = std::ranges::find(windows_, id, &OpenWindow::id);
  return found != windows_.end() ? &*found : nullptr;
}

const OpenWindow* WindowStack::find(Id id) const {
  const auto found = std::ranges::find(windows_, id, &OpenWindow::id);
  return found != windows_.end() ? &*found : nullptr;
}

void WindowStack::raise(Id id) {
  const auto found = std::ranges::find(windows_, id, &OpenWindow::id);
  if (found != windows_.end()) std::rotate(found, found + 1, windows_.end());
}

OpenWindow* WindowStack::top_at(const OpenWindow& from, Vec2d point) {
  const auto found = std::find_if(windows_.rbegin(), windows_.rend(), [&](const OpenWindow& at) {
    const std::optional<Vec2d> there = translate(from, at, point);
    const Vec2d size = at.logical_size().as<double>();
    return there && Rectd{0, 0, size.x, size.y}.contains(*there);
  });
  return found != windows_.rend() ? &*found : nullptr;
}

std::optional<Vec2d> translate(const OpenWindow& from, const OpenWindow& to, Vec2d point) {
  if (from.id == to.id) return point;
  if (!from.position || !to.position) return std::nullopt;
  const Vec2d offset = from.position->as<double>() - to.position->as<double>();
  return (point * from.scale + offset) * (1.0 / to.scale);
}

}  // namespace zui::detail
