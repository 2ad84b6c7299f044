#include "input/window_stack.hpp"

#include <algorithm>
#include <cmath>

namespace zui::detail {

bool WindowStack::update(Id id, PixelVec size, float scale, std::optional<PixelVec> position,
                         bool maximized) {
  constexpr std::int32_t max_side = 32767;
  size = {std::clamp(size.x, 0, max_side), std::clamp(size.y, 0, max_side)};
  if (!std::isfinite(scale) || scale <= 0) scale = 1;
  OpenWindow* known = find(id);
  const bool changed = known == nullptr || known->size != size || known->scale != scale;
  OpenWindow& window = known != nullptr ? *known : windows_.emplace_back();
  window = {id, size, scale, position, maximized, window.pointer, window.focus};
  return changed;
}

bool WindowStack::remove_closed(FunctionRef<bool(Id)> is_open) {
  return std::erase_if(windows_, [&](const OpenWindow& window) {
           return window.id != Id::None && !is_open(window.id);
         }) > 0;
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
  if (id == Id::None) return;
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
