#pragma once

#include <optional>
#include <string_view>

#include <zui/ui/box.hpp>
#include <zui/ui/interact.hpp>

namespace zui {

/// Which part of a canvas is shown. You keep it between frames, and canvas() updates it.
struct CanvasView {
  Vec2 origin{};   ///< The canvas point at the top left corner.
  float zoom = 1;  ///< Logical pixels per canvas unit.

  friend bool operator==(const CanvasView&, const CanvasView&) = default;
};

/// Options for canvas().
struct CanvasOptions {
  BoxKey key{};            ///< Identity among siblings. Default: from the call site.
  Size width = grow();     ///< Default: fills the available width.
  Size height = grow();    ///< Default: fills the available height.
  float min_zoom = 0.25F;  ///< The lowest CanvasView::zoom.
  float max_zoom = 4;      ///< The highest CanvasView::zoom.
  float grid = 32;         ///< The spacing of the background's lines, in canvas units. 0: no lines.
  /// A left drag on the background draws a selection rectangle. Other buttons and Alt still pan.
  bool marquee = false;
  /// Centres this rectangle, at a zoom of 1 or less if needed to fit it. Set it for one pass.
  std::optional<Rect> frame{};
};

/// What happened to a canvas's background. A drag does not count as a click. The edit phases are
/// those of the selection rectangle.
struct CanvasResponse : Response {
  Vec2 pointer{};  ///< The pointer's position, in canvas units.
  Rect visible{};  ///< The part of the canvas that is in view, in canvas units.
  /// The selection rectangle in canvas units, in every pass from `began` to `committed`.
  std::optional<Rect> marquee{};
};

/// An infinite plane. Dragging the background or the arrow keys pan it; the wheel, + and - zoom it.
/// `body` runs zoomed, in a box of zero size at the canvas point (0, 0). It can declare
/// canvas_item() boxes, and paint a canvas point `p` at `painter.rect().origin() + p`.
///
///     canvas(ui, "Graph", view, {}, [&] {
///       canvas_item(ui, "Node", point, {.width = 180}, [&] { slider(ui, "Speed", speed); });
///     });
CanvasResponse canvas(Ui& ui, std::string_view name, CanvasView& view, const CanvasOptions& options,
                      FunctionRef<void()> body, CallSite site = CallSite::current());
inline CanvasResponse canvas(Ui& ui, std::string_view name, CanvasView& view,
                             FunctionRef<void()> body, CallSite site = CallSite::current()) {
  return canvas(ui, name, view, {}, body, site);
}

/// A box of ordinary widgets at `position` on a canvas(). The user moves it by dragging its
/// background, or with the arrow keys while it has the focus. The middle button pans the canvas.
Response canvas_item(Ui& ui, std::string_view name, Vec2& position, const BoxOptions& options,
                     FunctionRef<void()> body, CallSite site = CallSite::current());
inline Response canvas_item(Ui& ui, std::string_view name, Vec2& position, FunctionRef<void()> body,
                            CallSite site = CallSite::current()) {
  return canvas_item(ui, name, position, {}, body, site);
}

}  // namespace zui
