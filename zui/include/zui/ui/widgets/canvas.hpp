#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// Which part of a canvas shows.
struct CanvasView {
  /// The canvas point at the top left corner.
  Vec2 origin{};
  float zoom = 1;

  friend bool operator==(const CanvasView&, const CanvasView&) = default;
};

struct CanvasOptions {
  BoxKey key{};
  Size width = grow();
  Size height = grow();
  float min_zoom = 0.25F;
  float max_zoom = 4;
  /// The distance between the background's lines; zero for none.
  float grid = 32;
  /// Makes a drag of the background with the left button draw a marquee. The other buttons, and the
  /// left one with Alt, still pan.
  bool marquee = false;
  /// Centres this part of the plane, at a zoom of 1 or as much less as it takes. Set it for one
  /// pass.
  std::optional<Rect> frame{};
};

/// What happened to the background, where a drag is no click. The edit phases are the marquee's.
/// Places are in canvas points.
struct CanvasResponse : Response {
  Vec2 pointer{};
  Rect visible{};
  /// From the press to the pointer, in every pass from `began` to `committed`.
  std::optional<Rect> marquee{};
};

/// An endless plane that pans by dragging its background or with the arrow keys, and zooms about
/// the pointer by the wheel, or with + and -.
///
/// `body` runs zoomed, in a box of no size at the canvas point (0, 0). It declares canvas_item()s,
/// and paints a canvas point `p` at `painter.rect().origin() + p`.
CanvasResponse canvas(Ui& ui, std::string_view name, CanvasView& view, const CanvasOptions& options,
                      FunctionRef<void()> body, CallSite site = CallSite::current());

/// A box at a canvas point, holding ordinary widgets. Dragging any part of it that is no widget
/// moves it, as do the arrow keys while it has the focus. The middle button pans from there too.
Response canvas_item(Ui& ui, std::string_view name, Vec2& position, const BoxOptions& options,
                     FunctionRef<void()> body, CallSite site = CallSite::current());

}  // namespace zui
