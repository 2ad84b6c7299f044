#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/widget_support.hpp"

namespace zui::detail {
namespace {

constexpr float key_step = 16;
/// How far a handle reaches out of the window, and into it.
constexpr float handle_outside = 4;
constexpr float handle_inside = 2;
constexpr float corner_reach = 8;

// Corners come last, so that they lie on top.
constexpr std::array<Edges, 8> handles{
    {{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};

void move_edge(float& start, float& length, int edge, float by, float least, float room) {
  const float end = start + length;
  if (edge < 0) {
    start = std::max(0.0F, std::min(start + by, end - least));
    length = end - start;
  } else if (edge > 0) {
    length = std::min(room - start, std::max(least, length + by));
  }
}

// A move keeps the stored size, which a small space may be holding back.
Rect dragged(const WindowDrag& from, Edges edges, Vec2 by, Vec2 room) {
  Rect rect = from.shown;
  if (edges == Edges{}) {
    rect = window_within({rect.x + by.x, rect.y + by.y, rect.width, rect.height}, room);
    return {rect.x, rect.y, from.stored.width, from.stored.height};
  }
  move_edge(rect.x, rect.width, edges.x, by.x, min_window_size.x, room.x);
  move_edge(rect.y, rect.height, edges.y, by.y, min_window_size.y, room.y);
  return rect;
}

Cursor cursor_for(Edges edges) {
  if (edges == Edges{}) return Cursor::Arrow;
  if (edges.x != 0 && edges.y != 0) return Cursor::Move;
  return edges.x != 0 ? Cursor::ResizeX : Cursor::ResizeY;
}

void drag_handle(const Space& space, const ShownGroup& group, Edges edges) {
  Ui& ui = space.ui;
  const Response response = interact(ui, {.cursor = cursor_for(edges), .has_shortcut = true});
  if (!response.pressed && !response.interrupted) return;
  const std::string_view name = space.arranged.front(group).name;
  if (response.pressed) raise_window(space.layout, name);
  DockWindow* window = window_of(space.layout, name);
  if (window == nullptr) return;
  WindowDrag& drag = space.kept.window_drag;
  if (response.pressed) drag = {response.id, std::string(name), edges, window->rect, group.rect};
  if (response.interrupted) window->rect = drag.stored;
}

Rect handle_rect(const Rect& outer, Edges edges) {
  const float thickness =
      handle_outside + (edges.x != 0 && edges.y != 0 ? corner_reach : handle_inside);
  return {edges.x > 0 ? outer.width - thickness : 0, edges.y > 0 ? outer.height - thickness : 0,
          edges.x != 0 ? thickness : outer.width, edges.y != 0 ? thickness : outer.height};
}

}  // namespace

bool follow_window_drag(Ui& ui, DockLayout& layout, const SpaceState& kept, Vec2 room) {
  const WindowDrag& drag = kept.window_drag;
  const PointerInput pointer = pointer_input_of(ui, drag.box);
  if (pointer.path.empty() || pointer.button != PointerButton::Left) return false;
  DockWindow* window = window_of(layout, drag.panel);
  if (window == nullptr) return false;
  const Vec2 travel = (pointer.position - pointer.press_position).as<float>();
  const Rect rect = dragged(drag, drag.edges, {std::round(travel.x), std::round(travel.y)}, room);
  return std::exchange(window->rect, rect) != rect;
}

void window_grip(const Space& space, const ShownGroup& group) { drag_handle(space, group, {}); }

void window_edges(const Space& space, const ShownGroup& group) {
  const Rect outer = group.rect.inset(-handle_outside);
  // The holder has no size, so that the pointer meets only the handles.
  box_at(space.ui, {outer.x, outer.y, 0, 0}, {.key = group.key.hash() + 1}, [&] {
    for (const Edges edges : handles) {
      box_at(space.ui, handle_rect(outer, edges), {}, [&] { drag_handle(space, group, edges); });
    }
  });
}

void window_keys(const Space& space, const ShownGroup& group) {
  constexpr std::array<std::pair<Key, Vec2>, 4> arrows{
      {{Key::Left, {-1, 0}}, {Key::Right, {1, 0}}, {Key::Up, {0, -1}}, {Key::Down, {0, 1}}}};
  DockWindow* window = window_of(space.layout, space.arranged.front(group).name);
  if (window == nullptr) return;
  for (const auto& [key, direction] : arrows) {
    for (const bool resizes : {false, true}) {
      if (!take_key(space.ui, {key, {.shift = resizes, .alt = true}})) continue;
      window->rect =
          dragged({.stored = window->rect, .shown = group.rect}, resizes ? Edges{1, 1} : Edges{},
                  direction * key_step, space.rect.size());
    }
  }
}

Vec2 floating_size(const Space& space, const ShownGroup& group) {
  if (group.floats) return group.rect.size();
  return {std::min(std::clamp(group.rect.width, 240.0F, 480.0F), space.rect.width),
          std::min(std::clamp(group.rect.height, 180.0F, 360.0F), space.rect.height)};
}

}  // namespace zui::detail
