#include "platform/on_screen.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace zui::detail {

PixelRect on_screen(const PixelRect& window, std::span<const PixelRect> screens) {
  const Rectd rect = window.as<double>();
  const auto is_shown = [&](Vec2d corner) {
    return std::ranges::any_of(screens,
                               [&](auto& at) { return at.template as<double>().contains(corner); });
  };
  const Vec2d last{rect.right() - 1, rect.bottom() - 1};
  const std::array corners{rect.origin(), Vec2d{last.x, rect.y}, Vec2d{rect.x, last.y}, last};
  if (screens.empty() || std::ranges::all_of(corners, is_shown)) return window;

  const PixelRect best = *std::ranges::max_element(screens, {}, [&](const PixelRect& screen) {
    const Rectd shared = screen.as<double>().intersect(rect);
    const Vec2d way = screen.as<double>().center() - rect.center();
    return std::pair(shared.width * shared.height, -std::hypot(way.x, way.y));
  });
  const std::int32_t width = std::min(window.width, best.width);
  const std::int32_t height = std::min(window.height, best.height);
  return {std::clamp(window.x, best.x, best.right() - width),
          std::clamp(window.y, best.y, best.bottom() - height), width, height};
}

}  // namespace zui::detail
