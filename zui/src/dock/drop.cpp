#include <algorithm>
#include <array>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "dock/layout.hpp"
#include "dock/space.hpp"
#include "frame/core.hpp"

namespace zui::detail {
namespace {

constexpr double drag_threshold = 6;
/// How far inside and outside the space's edge a tab docks along that edge.
constexpr float edge_inside = 12;
constexpr float edge_outside = 24;
constexpr float deepest_band = 64;
constexpr float guide_size = 32;
constexpr float guide_pitch = 36;

constexpr std::array sides{DockSide::Center, DockSide::Left, DockSide::Right, DockSide::Top,
                           DockSide::Bottom};

/// Where a released tab goes.
struct Drop {
  enum class Kind : std::uint8_t { Float, Dock, Strip, TearOff, Stay };

  Kind kind = Kind::Float;
  Rect preview{};
  DockSide side = DockSide::Center;
  /// The panel that it goes beside; empty for the whole space.
  std::string_view target{};
};

/// The strip along one side of `rect`, or all of it.
Rect part_of(const Rect& rect, DockSide side, Vec2 depth) {
  switch (side) {
    case DockSide::Left: return {rect.x, rect.y, depth.x, rect.height};
    case DockSide::Right: return {rect.right() - depth.x, rect.y, depth.x, rect.height};
    case DockSide::Top: return {rect.x, rect.y, rect.width, depth.y};
    case DockSide::Bottom: return {rect.x, rect.bottom() - depth.y, rect.width, depth.y};
    case DockSide::Center: break;
  }
  return rect;
}

Rect guide_rect(const Rect& group, DockSide side) {
  const Vec2 centre = group.center();
  const Rect cross = Rect{std::round(centre.x), std::round(centre.y), 0, 0}.inset(-guide_pitch);
  const Vec2 at = part_of(cross, side, {}).center();
  return Rect{at.x, at.y, 0, 0}.inset(-guide_size / 2);
}

/// The side of `rect` that `point` is nearest to, if it lies within `depth` of it.
std::optional<DockSide> side_near(const Rect& rect, Vec2 point, Vec2 depth) {
  const std::array distances{(point.x - rect.x) / depth.x, (rect.right() - point.x) / depth.x,
                             (point.y - rect.y) / depth.y, (rect.bottom() - point.y) / depth.y};
  const auto nearest = std::ranges::min_element(distances);
  if (!(*nearest < 1)) return std::nullopt;
  return sides[static_cast<std::size_t>(nearest - distances.begin()) + 1];
}

const ShownGroup* group_under(const Space& space, const TabDrag& drag) {
  const auto& groups = space.arranged.groups;
  const Vec2 point = drag.position;
  if (drag.window != space.window) {
    const auto own = std::ranges::find_if(groups, [&](const ShownGroup& group) {
      return group.torn_off != nullptr && group.os_window == drag.window;
    });
    const float gutter = space.ui.theme().gutter;
    return own != groups.end() && own->rect.inset(-gutter).contains(point) ? &*own : nullptr;
  }
  // A group's guides are drawn over any window that covers it, and so must win over that.
  const auto guided = std::ranges::find(groups, drag.guided, &ShownGroup::key);
  if (guided != groups.end() && guided->torn_off == nullptr && guided->rect.contains(point) &&
      std::ranges::any_of(sides, [&](DockSide side) {
        return guide_rect(guided->rect, side).inset(guide_size - guide_pitch).contains(point);
      })) {
    return &*guided;
  }
  const float reach = space.ui.theme().gutter / 2;
  const auto found = std::find_if(groups.rbegin(), groups.rend(), [&](const ShownGroup& group) {
    return group.torn_off == nullptr && group.rect.inset(-reach).contains(point);
  });
  return found != groups.rend() ? &*found : nullptr;
}

Drop strip_drop(const Space& space, const ShownGroup& group, float x) {
  const auto rects = std::span(space.kept.tab_rects).subspan(group.tabs.first, group.tabs.count);
  std::size_t tab = 0;
  while (tab + 1 < rects.size() && x >= rects[tab].right()) ++tab;
  const bool after = x >= rects[tab].center().x;
  const float gap = after ? rects[tab].right() : rects[tab].x;
  const float marker = std::max(group.rect.x + 2, std::min(gap - 1, group.rect.right() - 4));
  return {Drop::Kind::Strip,
          {marker, group.rect.y + 3, 2, strip_height(space.ui.theme()) - 6},
          after ? DockSide::Right : DockSide::Left,
          space.arranged.panel(group, tab).name};
}

bool offers(const ShownGroup& group, const ShownGroup& source, DockSide side) {
  if (&group == &source && group.torn_off != nullptr) return false;
  if (&group == &source && group.tabs.count == 1) return side == DockSide::Center && !group.floats;
  return side == DockSide::Center || group.docked();
}

std::optional<DockSide> side_within(const ShownGroup& group, const ShownGroup& source, Vec2 point) {
  for (const DockSide side : sides) {
    const Rect target = guide_rect(group.rect, side).inset((guide_size - guide_pitch) / 2);
    if (offers(group, source, side) && target.contains(point)) return side;
  }
  const Vec2 band{std::min(deepest_band, group.rect.width / 5),
                  std::min(deepest_band, group.rect.height / 5)};
  const auto side = side_near(group.rect, point, band);
  return side && offers(group, source, *side) ? side : std::nullopt;
}

bool is_in_window(Ui& ui) {
  const Vec2d size = ui.window_size().as<double>();
  return Rectd{0, 0, size.x, size.y}.contains(core(ui).router.pointer_in(core(ui).windows.current));
}

Drop find_drop(const Space& space, const TabDrag& drag, const ShownGroup& source) {
  const Vec2 point = drag.position;
  const Rect whole{0, 0, space.rect.width, space.rect.height};
  const ShownGroup* group = group_under(space, drag);
  const bool own_window = group == &source && !source.docked() && source.tabs.count == 1;
  if (group != nullptr && !own_window && group->rect.contains(point) &&
      point.y < group->rect.y + strip_height(space.ui.theme())) {
    return strip_drop(space, *group, point.x);
  }
  if (drag.window != space.window) {
    if (group == nullptr) return {Drop::Kind::TearOff};
    if (group == &source) return {Drop::Kind::Stay};
    return {Drop::Kind::Dock, group->rect, DockSide::Center, space.arranged.front(*group).name};
  }
  if (whole.inset(-edge_outside).contains(point) && (group == nullptr || !group->floats)) {
    const auto edge = side_near(whole, point, {edge_inside, edge_inside});
    if (!space.arranged.groups.front().docked()) {
      const bool vacant = space.arranged.groups.front().torn_off != nullptr;
      if (vacant || edge || guide_rect(whole, DockSide::Center).contains(point)) {
        return {Drop::Kind::Dock, whole};
      }
    } else if (edge) {
      const float length = edge_length(*edge);
      return {Drop::Kind::Dock, part_of(whole, *edge, {length, length}).intersect(whole), *edge};
    }
  }
  if (const auto side = group != nullptr ? side_within(*group, source, point) : std::nullopt) {
    return {Drop::Kind::Dock, part_of(group->rect, *side, group->rect.size() * 0.5F), *side,
            space.arranged.front(*group).name};
  }
  if (can_open_windows(space.ui) && !is_in_window(space.ui)) {
    return {Drop::Kind::TearOff};
  }
  const Vec2 size = floating_size(space, source);
  const Vec2 corner = point - drag.grip;
  const Rect rect{std::round(corner.x), std::round(corner.y), size.x, size.y};
  return {Drop::Kind::Float, window_within(rect, whole.size())};
}

void apply(const Space& space, const TabDrag& drag, const ShownGroup& source, const Drop& drop) {
  const std::string_view name = drag.panel;
  switch (drop.kind) {
    case Drop::Kind::Stay: break;
    case Drop::Kind::TearOff: {
      const Vec2 pointer = core(space.ui).router.pointer_in(drag.window).as<float>();
      const float gutter = space.ui.theme().gutter;
      tear_off(space, source, name, drag.window, pointer - drag.grip - Vec2{gutter, gutter});
      break;
    }
    case Drop::Kind::Float: float_panel(space.layout, name, drop.preview); break;
    case Drop::Kind::Dock: dock_panel(space.layout, name, drop.side, drop.target); break;
    case Drop::Kind::Strip:
      dock_next_to_tab(space.layout, name, drop.target, drop.side == DockSide::Right);
      break;
  }
  space.go_to(name);
}

void draw_guide(Painter& painter, DockSide side, bool chosen) {
  const Theme& theme = painter.theme();
  const Rect icon = painter.rect().inset(7);
  const Color color = chosen ? theme.text_on_accent : theme.muted_text;
  painter.fill(part_of(icon, side, icon.size() * 0.5F), color.faded(chosen ? 1 : 0.6F), 2);
  painter.outline(icon, {color}, 2);
}

void show_guides(const Space& space, const TabDrag& drag, const ShownGroup& source,
                 const Drop& drop) {
  const Theme& theme = space.ui.theme();
  const auto guide = [&](const Rect& around, DockSide side, bool chosen) {
    const Look look{chosen ? theme.accent : theme.popup, chosen ? theme.accent : theme.line,
                    theme.panel_radius};
    box_at(space.ui, guide_rect(around, side), {.look = look}, [&] {
      paint(
          space.ui, [](Painter& painter, auto... values) { draw_guide(painter, values...); }, side,
          chosen && drop.kind == Drop::Kind::Dock);
    });
  };
  const bool docks = drop.kind == Drop::Kind::Dock;
  const ShownGroup* group = group_under(space, drag);
  if (group == nullptr && drag.window == space.window && !space.arranged.groups.front().docked()) {
    guide({0, 0, space.rect.width, space.rect.height}, DockSide::Center, docks);
  }
  if (group == nullptr || drop.kind == Drop::Kind::Strip) return;
  for (const DockSide side : sides) {
    if (!offers(*group, source, side)) continue;
    guide(group->rect, side, docks && !drop.target.empty() && drop.side == side);
  }
}

void show_preview(const Space& space, const Drop& drop) {
  if (drop.kind == Drop::Kind::TearOff || drop.kind == Drop::Kind::Stay) return;
  const Theme& theme = space.ui.theme();
  Look look{theme.accent.faded(0.25F), theme.focus_ring, theme.panel_radius};
  if (drop.kind == Drop::Kind::Strip) look = {.background = theme.focus_ring, .radius = 1};
  if (drop.kind == Drop::Kind::Float) {
    look = {theme.field_hovered.faded(0.7F), theme.muted_text, theme.panel_radius};
  }
  box_at(space.ui, drop.preview, {.look = look},
         [&] { semantics(space.ui, {.role = Role::Image, .name = "Dock preview"}); });
}

void show_dragged_tab(const Space& space, std::string_view title) {
  Ui& ui = space.ui;
  const Theme& theme = ui.theme();
  box(ui,
      {.width = fit().at_most(220),
       .height = theme.row_height,
       .padding = {10, 0},
       .look = {theme.popup, theme.focus_ring, theme.control_radius}},
      [&] {
        const Vec2 at = pointer_input(ui).position.as<float>() + Vec2{14, 16};
        set_floating(
            ui, {.layer = Layer::Tooltip, .offset = at, .on_window = true, .passthrough = true});
        set_text(ui, title);
      });
}

}  // namespace

void track_tab_drag(const Space& space, const DockPanel& panel, const Response& response) {
  std::optional<TabDrag>& drag = space.kept.drag;
  if (response.interrupted) drag.reset();
  if (!response.held && !response.released) return;
  const PointerInput pointer = pointer_input(space.ui);
  const Vec2d travel = pointer.position - pointer.press_position;
  if (!drag && std::hypot(travel.x, travel.y) >= drag_threshold) {
    const Vec2 corner = last_rect(space.ui, response.id).value_or(Rect{}).origin();
    drag = {.panel = std::string(panel.name), .grip = pointer.press_position.as<float>() - corner};
  }
  if (!drag) return;
  drag->released = response.released;
}

void finish_tab_drag(const Space& space) {
  std::optional<TabDrag>& drag = space.kept.drag;
  if (!drag) return;
  const ShownGroup* source = space.arranged.group_with(drag->panel);
  if (source == nullptr || !(drag->released || pointer_captured(space.ui))) return drag.reset();
  const Router& router = core(space.ui).router;
  drag->window = router.hover_window();
  drag->position =
      drag->window == space.window ? space.pointer() : router.pointer_in(drag->window).as<float>();
  const ShownGroup* under = group_under(space, *drag);
  drag->guided = under != nullptr ? under->key : BoxKey{};
  const Drop drop = find_drop(space, *drag, *source);
  if (drag->released) {
    apply(space, *drag, *source, drop);
    return drag.reset();
  }
  std::string& title = space.kept.scratch.assign(title_of(space.arranged.front(*source)));
  if (drop.kind == Drop::Kind::TearOff && (source->torn_off == nullptr || source->tabs.count > 1)) {
    title += " (new window)";
  }
  over_window(space.ui, drag->window, [&] {
    box(space.ui, {.width = grow(), .height = grow()}, [&] {
      set_floating(space.ui, {.passthrough = true});
      show_preview(space, drop);
      show_guides(space, *drag, *source, drop);
      show_dragged_tab(space, title);
    });
  });
}

}  // namespace zui::detail
