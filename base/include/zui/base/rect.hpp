#pragma once

#include <algorithm>
#include <cstdint>

namespace zui {

/// A point or a size on the screen. X runs right, and Y runs down.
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

/// An axis-aligned rectangle. It includes its left and top edges, but not its right and bottom.
template <class T>
struct BasicRect {
  T x = 0;  ///< The left edge.
  T y = 0;  ///< The top edge.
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
  /// Returns the rectangle with every edge moved inward. A negative amount grows it.
  constexpr BasicRect inset(T by) const {
    return {x + by, y + by, width - 2 * by, height - 2 * by};
  }
  /// Returns the overlap with `other`, which is empty() when there is none.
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

/// A point or a size in logical pixels, for layout and painting.
using Vec2 = BasicVec2<float>;
/// A rectangle in logical pixels.
using Rect = BasicRect<float>;

/// A point in logical pixels, in doubles, for the pointer and for conversions to world space.
using Vec2d = BasicVec2<double>;
using Rectd = BasicRect<double>;

/// A point or a size in physical pixels, which are logical pixels times the display's scale.
using PixelVec = BasicVec2<std::int32_t>;
using PixelRect = BasicRect<std::int32_t>;

}  // namespace zui
