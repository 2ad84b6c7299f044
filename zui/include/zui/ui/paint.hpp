#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <iterator>
#include <memory>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>

#include <zui/base/function_ref.hpp>
#include <zui/render_data/texture.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/path.hpp>
#include <zui/ui/state.hpp>

namespace zui {
namespace detail {
class QuadWriter;
struct PaintContext;
}  // namespace detail

/// Corner radii in logical pixels: one for all corners, or four clockwise from the top left.
struct Corners {
  std::array<float, 4> radii{};

  constexpr Corners(float all = 0) : radii{all, all, all, all} {}
  constexpr Corners(float top_left, float top_right, float bottom_right, float bottom_left)
      : radii{top_left, top_right, bottom_right, bottom_left} {}
};

/// How a line or an outline is drawn.
struct Stroke {
  Color color{};    ///< Default: transparent, which draws nothing.
  float width = 1;  ///< In logical pixels.
  float dash = 0;   ///< The length of each dash and each gap of a line. Default (0): solid.
};

/// A linear gradient between two points, in logical window pixels.
struct Gradient {
  Vec2 from{};  ///< Where the colour is `from_color`.
  Vec2 to{};    ///< Where the colour is `to_color`.
  Color from_color{};
  Color to_color{};
};

/// One rectangle for Painter::fill_rects().
struct ColoredRect {
  Rect rect{};    ///< In logical pixels.
  Color color{};  ///< Default: transparent, which draws nothing.
};

namespace detail {

/// Rectangles from single calls, which are drawn in bulk before anything else is.
struct RectQueue {
  std::array<ColoredRect, 128> items;
  std::size_t size = 0;
};

}  // namespace detail

/// Draws anti-aliased shapes in logical window pixels. Rectangles and text snap to physical pixels.
/// Angles are in radians, clockwise from +X.
class Painter {
 public:
  /// The rectangle of the box that is being painted, as laid out in this frame.
  const Rect& rect() const { return rect_; }
  /// The theme that was in use where paint() was called.
  const Theme& theme() const { return theme_; }
  float scale() const { return scale_; }

  void fill(const Rect& rect, Color color) {
    if (queue_.size == queue_.items.size()) flush();
    queue_.items[queue_.size++] = {rect, color};
  }
  void fill(Rect rect, Color color, const Corners& corners);
  void fill(const Rect& rect, const Gradient& gradient, const Corners& corners = {});
  /// Fills many rectangles, each moved by `offset`. It draws what a fill() of each in turn does,
  /// in less time.
  void fill_rects(std::span<const ColoredRect> rects, Vec2 offset = {});
  /// The same, all in one colour.
  void fill_rects(std::span<const Rect> rects, Color color, Vec2 offset = {});
  /// Draws an outline just inside `rect`.
  void outline(Rect rect, const Stroke& stroke, const Corners& corners = {});
  void shadow(const Rect& rect, Color color, float radius, float blur);
  void line(Vec2 from, Vec2 to, const Stroke& stroke);
  /// Draws connected lines with round joints and ends. A point that is not finite leaves a gap.
  void polyline(std::span<const Vec2> points, const Stroke& stroke);
  /// Draws a cubic Bézier curve.
  void curve(Vec2 from, Vec2 first_control, Vec2 second_control, Vec2 to, const Stroke& stroke);
  void stroke(const Path& path, const Stroke& stroke, const PathPlacement& placement = {});
  void fill(const Path& path, Color color, const PathPlacement& placement = {},
            FillRule rule = FillRule::EvenOdd);
  void circle(Vec2 center, float radius, Color color);
  void arc(Vec2 center, float radius, float start, float sweep, const Stroke& stroke);
  void sector(Vec2 center, float radius, float start, float sweep, Color color);
  /// Fills a convex polygon.
  void polygon(std::span<const Vec2> corners, Color color);
  /// Draws one line of text. Its point `pivot`, from (0, 0) to (1, 1), is placed at `position`.
  void text(Vec2 position, std::string_view text, const TextStyle& style = {}, Vec2 pivot = {});
  /// Draws one piece of `text` from TextEngine::break_lines(), with its top left at `position`.
  void piece(Vec2 position, std::string_view text, const TextPiece& part, Color color);
  void icon(Vec2 center, Icon icon, Color color, float size = 0);
  void image(const Rect& rect, TextureId texture, float radius = 0, const Rect& uv = {0, 0, 1, 1},
             Color tint = rgb(0xFFFFFF));
  /// Runs `body` with drawing clipped to `rect`, within the current clip.
  void clip(const Rect& rect, FunctionRef<void()> body);

  Painter(const detail::PaintContext& context, detail::QuadWriter& writer, const Rect& rect,
          float scale, const Theme& theme);

 private:
  void flush();
  /// Flushes first, so use this to draw.
  detail::QuadWriter& writer();

  const detail::PaintContext& context_;
  const Theme& theme_;
  detail::QuadWriter& writer_;
  detail::RectQueue& queue_;
  Rect rect_;
  float scale_;
};

namespace detail {

using PaintCall = void (*)(Painter&, const std::byte*);
/// `call` finds a copy of `tail` right after the closure.
void add_paint(Ui& ui, PaintCall call, std::span<const std::byte> closure,
               std::string_view tail = {});
void keep_for_frame(Ui& ui, std::shared_ptr<const StateBase> object);

template <class T>
inline constexpr bool borrows = std::is_pointer_v<T> || std::ranges::borrowed_range<T>;
template <class Signature>
inline constexpr bool borrows<FunctionRef<Signature>> = true;

template <class Closure>
void defer_paint(Ui& ui, Closure closure) {
  if constexpr (std::is_trivially_copyable_v<Closure>) {
    const PaintCall call = [](Painter& painter, const std::byte* stored) {
      std::array<std::byte, sizeof(Closure)> bytes;
      std::memcpy(bytes.data(), stored, bytes.size());
      std::bit_cast<Closure>(bytes)(painter);
    };
    add_paint(ui, call, std::as_bytes(std::span(&closure, 1)));
  } else {
    struct Kept final : StateBase {
      explicit Kept(Closure&& moved) : call(std::move(moved)) {}
      Closure call;
    };
    auto kept = make_cached<Kept>(std::move(closure));
    defer_paint(ui, [target = kept.get()](Painter& painter) { target->call(painter); });
    keep_for_frame(ui, std::move(kept));
  }
}

}  // namespace detail

/// Calls `draw(painter, values...)` after layout, over the current box's look and under its
/// content. That happens after the UI function has returned, so `draw` may not capture anything.
/// Pass what it needs as `values`, which are copied.
///
///     paint(ui, [](Painter& painter, Color fill) { painter.fill(painter.rect(), fill); }, tint);
template <class Draw, class... Values>
void paint(Ui& ui, Draw /*draw*/, Values... values) {
  static_assert(std::is_empty_v<Draw>, "a capture would dangle: pass the values after the lambda");
  static_assert((... && !detail::borrows<Values>),
                "a pointer or a view would dangle: pass a copy or a shared_ptr");
  detail::defer_paint(
      ui, [... kept = std::move(values)](Painter& painter) { Draw{}(painter, kept...); });
}

/// Returns the whole physical pixels that `rect` covers when it is painted at `scale`.
PixelRect snap_to_pixels(const Rect& rect, float scale);

namespace detail {
struct TextureQueue;
}

/// Owns an image on the GPU, and frees it when destroyed. Use it on the UI's thread, at any time.
class Texture {
 public:
  Texture() = default;
  /// Makes an empty texture. It gets its pixels from replace(), or from a scene view drawn into it.
  explicit Texture(Ui& ui);
  Texture(Texture&& other) noexcept = default;
  Texture& operator=(Texture&& other) noexcept;
  ~Texture();

  TextureId id() const { return queue_ ? id_ : TextureId::None; }  ///< For image().
  void replace(Image image);                 ///< Uploads new pixels, at any size.
  void patch(PixelVec offset, Image image);  ///< Overwrites the pixels from `offset` on.

 private:
  std::shared_ptr<detail::TextureQueue> queue_;
  TextureId id_ = TextureId::None;
};

}  // namespace zui
