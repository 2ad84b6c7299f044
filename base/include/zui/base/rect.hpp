#pragma once

#include <algorithm>
#include <cstdint>

namespace zui {

/// A point or an extent on the screen. Y runs down.
template <class T>
struct BasicVec2 {
  T x = 0;
  T y = 0;

  friend constexpr BasicVec2 operator+(BasicVec2 a, BasicVec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr BasicVec2 operator-(BasicVec2 a, BasicVec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr BasicVec2 operator*(BasicVec2 a, T factor) {
    return {a.x * factor, a.y * factor};
  }
  friend constexpr bool operator==(BasicVec2, BasicVec2) = default;

  template <class U>
  constexpr BasicVec2<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y)};
  }
};

/// An upright rectangle. It holds its left and top edges, and not its right and bottom ones.
template <class T>
struct BasicRect {
  T x = 0;
  T y = 0;
  T width = 0;
  T height = 0;

  constexpr T right() const { return x + width; }
  constexpr T bottom() const { return y + height; }
  constexpr BasicVec2<T> origin() const { return {x, y}; }
  constexpr BasicVec2<T> size() const { return {width, height}; }
  constexpr BasicVec2<T> center() const { return {x + width / 2, y + height / 2}; }
  constexpr bool empty() const { return !(width > 0 && height > 0); }
  constexpr bool contains(BasicVec2<T> p) const {
    return p.x >= x && p.y >= y && p.x < right() && p.y < bottom();
  }
  /// Moves every edge inward; a negative amount grows the rectangle.
  constexpr BasicRect inset(T by) const {
    return {x + by, y + by, width - 2 * by, height - 2 * by};
  }
  /// The common part, which is empty() when there is none.
  constexpr BasicRect intersect(const BasicRect& other) const {
    const T left = std::max(x, other.x);
    const T top = std::max(y, other.y);
    return {left, top, std::max(T{0}, std::min(right(), other.right()) - left),
            std::max(T{0}, std::min(bottom(), other.bottom()) - top)};
  }
  friend constexpr bool operator==(const BasicRect&, const BasicRect&) = default;

  template <class U>
  constexpr BasicRect<U> as() const {
    return {static_cast<U>(x), static_cast<U>(y), static_cast<U>(width), static_cast<U>(height)};
  }
};

/// Logical pixels, for layout and painting.
using Vec2 = BasicVec2<float>;
using Rect = BasicRect<float>;

/// Logical pixels in doubles, for the pointer and whatever turns it into a position in the world.
using Vec2d = BasicVec2<double>;
using Rectd = BasicRect<double>;

/// Physical pixels.
using PixelVec = BasicVec2<std::int32_t>;
using PixelRect = BasicRect<std::int32_t>;

}  // namespace zui
