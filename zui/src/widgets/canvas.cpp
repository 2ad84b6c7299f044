#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/canvas.hpp>

#include "frame/widget_support.hpp"

namespace zui {
namespace {

constexpr float notches_to_double = 4;
constexpr float pan_step = 48;
constexpr float nudge_step = 8;
constexpr float least_grid_pitch = 16;

struct CanvasState {
  /// Where the marquee began, in canvas points.
  std::optional<Vec2> corner;
  /// Waits here while the canvas has no size.
  std::optional<Rect> frame;
  /// The caller's, while the body runs.
  CanvasView* view = nullptr;
};

struct PointBefore {
  Vec2 value{};
};

Vec2 take_arrow(Ui& ui) {
  const auto axis = [&](Key less, Key more) {
    return static_cast<float>(static_cast<int>(take_key(ui, more)) -
                              static_cast<int>(take_key(ui, less)));
  };
  return {axis(Key::Left, Key::Right), axis(Key::Up, Key::Down)};
}

/// Moves `point` by `factor` times the captured pointer's travel, and back if that is cancelled.
void drag_point(Ui& ui, Vec2& point, float factor) {
  const PointerInput pointer = pointer_input(ui);
  if (!pointer.captured && !pointer.ended) return;
  Vec2& before = state<PointBefore>(ui).value;
  if (pointer.pressed == pointer.button) before = point;
  if (!pointer.path.empty()) {
    point = before + (pointer.position - pointer.press_position).as<float>() * factor;
  }
  if (pointer.ended && pointer.ended != CaptureEnd::Released) point = before;
}

CanvasView view_of(const Rect& part, Vec2 size, const CanvasOptions& options) {
  const float fits = std::min({1.0F, size.x / part.width, size.y / part.height});
  const float zoom = std::max(options.min_zoom, std::min(fits, options.max_zoom));
  return {part.center() - size * (0.5F / zoom), zoom};
}

void navigate(Ui& ui, CanvasView& view, const CanvasOptions& options, CanvasState& kept) {
  const Rect rect = detail::measured_box(ui).rect;
  const PointerInput pointer = pointer_input(ui);
  const auto zoom_about = [&](Vec2 position, float notches) {
    const float zoom = std::clamp(view.zoom * std::exp2(notches / notches_to_double),
                                  options.min_zoom, options.max_zoom);
    view = {view.origin + (position - rect.origin()) * (1 / view.zoom - 1 / zoom), zoom};
  };
  if (!kept.corner) drag_point(ui, view.origin, -1 / view.zoom);
  if (options.frame) kept.frame = options.frame;
  // What is being dragged would slip from under the pointer.
  if (pointer_captured(ui)) return;
  if (kept.frame && !rect.empty()) {
    view = view_of(*std::exchange(kept.frame, std::nullopt), rect.size(), options);
  }

  const Vec2 wheel = pointer.wheel.as<float>();
  if (wheel.y != 0) zoom_about(pointer.position.as<float>(), wheel.y);
  if (take_key(ui, "=") || take_key(ui, "shift+=") || take_key(ui, "plus"))
    zoom_about(rect.center(), 1);
  if (take_key(ui, "-")) zoom_about(rect.center(), -1);
  Vec2 pan = (take_arrow(ui) - Vec2{wheel.x, 0}) * pan_step;
  if (const auto focused = focus_to_reveal(ui); focused && focused->intersect(rect) != *focused) {
    pan = focused->center() - rect.center();
  }
  view.origin = view.origin + pan * (1 / view.zoom);
}

/// Moves the view as the user asks, and says what else they did to the background.
CanvasResponse respond(Ui& ui, CanvasView& view, const CanvasOptions& options) {
  CanvasResponse response{interact(ui, {.focusable = true, .keys_click = false, .wheel = true})};
  auto& kept = state<CanvasState>(ui);
  kept.view = &view;
  const Rect rect = detail::measured_box(ui).rect;
  const PointerInput pointer = pointer_input(ui);
  const auto on_canvas = [&](Vec2d position) {
    return view.origin + (position.as<float>() - rect.origin()) * (1 / view.zoom);
  };
  if (pointer.pressed == pointer.button) {
    response.began = response.pressed && options.marquee && !modifiers(ui).alt;
    kept.corner = response.began ? std::optional(on_canvas(pointer.position)) : std::nullopt;
  }

  navigate(ui, view, options, kept);
  allow_wheel(ui, {view.zoom<options.max_zoom, view.zoom> options.min_zoom, true, true});
  response.pointer = on_canvas(pointer.position);
  response.visible = {view.origin.x, view.origin.y, rect.width / view.zoom,
                      rect.height / view.zoom};
  if (kept.corner && (response.held || response.released)) {
    const auto [left, right] = std::minmax(kept.corner->x, response.pointer.x);
    const auto [top, bottom] = std::minmax(kept.corner->y, response.pointer.y);
    response.marquee = Rect{left, top, right - left, bottom - top};
    response.changed = !pointer.path.empty();
    response.committed = response.released;
  }
  response.cancelled = kept.corner && response.interrupted;
  if (!response.held) kept.corner.reset();
  return response;
}

void declare_marquee(Ui& ui, const Rect& marquee, const CanvasView& view) {
  const Color color = ui.theme().focus_ring;
  const Vec2 size = marquee.size() * view.zoom;
  box(ui, {.width = size.x, .height = size.y, .look = {color.faded(0.12F), color}}, [&] {
    set_floating(ui, {.offset = (marquee.origin() - view.origin) * view.zoom, .passthrough = true});
  });
}

void draw_grid(Painter& painter, CanvasView view, float spacing) {
  while (spacing * view.zoom < least_grid_pitch) spacing *= 2;
  const Rect& rect = painter.rect();
  const Color color = painter.theme().line.faded(0.5F);
  const float thickness = 1 / painter.scale();
  const auto each_line = [&](float origin, float length, auto draw) {
    const float first = (std::ceil(origin / spacing) * spacing - origin) * view.zoom;
    const auto count = static_cast<int>(length / (spacing * view.zoom)) + 1;
    for (int line = 0; line < count; ++line)
      draw(first + static_cast<float>(line) * spacing * view.zoom);
  };
  each_line(view.origin.x, rect.width,
            [&](float x) { painter.fill({rect.x + x, rect.y, thickness, rect.height}, color); });
  each_line(view.origin.y, rect.height,
            [&](float y) { painter.fill({rect.x, rect.y + y, rect.width, thickness}, color); });
}

}  // namespace

CanvasResponse canvas(Ui& ui, std::string_view name, CanvasView& view, const CanvasOptions& options,
                      FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    view.zoom = std::max(options.min_zoom, std::min(view.zoom, options.max_zoom));
    const CanvasResponse response = respond(ui, view, options);
    semantics(ui, {.role = Role::Canvas, .name = name});
    if (options.grid > 0) {
      paint(
          ui, [](Painter& painter, auto... values) { draw_grid(painter, values...); }, view,
          options.grid);
    }
    box(ui, {.width = 0, .height = 0}, [&] {
      // On a whole pixel, so that panning moves everything alike.
      const float pixels = ui.scale() * view.zoom;
      const auto snap = [pixels](float length) { return std::round(length * pixels) / pixels; };
      set_floating(ui, {.offset = {-snap(view.origin.x), -snap(view.origin.y)}});
      set_zoom(ui, view.zoom, site);
      body();
    });
    if (response.marquee && response.held) declare_marquee(ui, *response.marquee, view);
    return response;
  };
  return box(ui,
             {.key = options.key,
              .width = options.width,
              .height = options.height,
              .look = {.background = ui.theme().tab_strip},
              .clip = true},
             content, site);
}

Response canvas_item(Ui& ui, std::string_view name, Vec2& position, const BoxOptions& options,
                     FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    Response response = interact(ui, {.focusable = true, .keys_click = false});
    const Vec2 before = position;
    const PointerButton button = pointer_input(ui).button;
    if (button == PointerButton::Left) drag_point(ui, position, 1);
    if (button == PointerButton::Middle) {
      if (const auto* around = enclosing_state<CanvasState>(ui))
        drag_point(ui, around->view->origin, -1);
    }
    const Vec2 nudge = response.held ? Vec2{} : take_arrow(ui) * nudge_step;
    position = position + nudge;
    response.began = response.pressed || nudge != Vec2{};
    response.changed = position != before;
    response.committed = response.released || nudge != Vec2{};
    response.cancelled = response.interrupted;
    set_floating(ui, {.offset = position});
    semantics(ui, {.role = Role::Group, .name = name});
    body();
    return response;
  };
  return box(ui, options, content, site);
}

}  // namespace zui
