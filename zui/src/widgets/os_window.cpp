#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <utility>

#include <zui/ui/edits.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/os_window.hpp>

#include "frame/core.hpp"

namespace zui {
namespace {

/// An OS window and a floating one have the same keys, and so their content has the same IDs.
constexpr BoxKey root_key = "window";
constexpr BoxKey content_key = "content";
constexpr float longest_side = 8192;

/// Keeps a program's WindowPlacement and the host's window in step.
struct PlacementLink {
  /// The program's value, as the last pass left it.
  std::optional<WindowPlacement> agreed{};
  /// The host's, as the last pass saw it.
  std::optional<WindowPlacement> reported{};
  std::uint32_t version = 0;

  void update(WindowPlacement& placement, const detail::OpenWindow* open) {
    std::optional<WindowPlacement> now;
    if (open != nullptr) now = {open->logical_size(), open->position, open->maximized};
    if (placement != agreed) {
      ++version;
    } else if (now && now != reported) {
      if (!now->maximized) {
        placement = {now->size, now->position ? now->position : placement.position};
      }
      placement.maximized = now->maximized;
    }
    agreed = placement;
    reported = now;
  }
};

struct FloatingWindow {
  std::optional<Vec2> position{};
  /// The position or the size when a drag began.
  Vec2 before_drag{};
};

/// A length that is not a number counts as the least.
Vec2 clamped(Vec2 value, Vec2 least, Vec2 most) {
  return {std::min(most.x, std::max(least.x, value.x)),
          std::min(most.y, std::max(least.y, value.y))};
}

void content(Ui& ui, const OsWindowOptions& options, const Look& look, FunctionRef<void()> body) {
  const Theme& theme = ui.theme();
  column(ui,
         {.key = content_key,
          .width = grow(),
          .height = grow(),
          .gap = options.gap < 0 ? theme.gap : options.gap,
          .padding = options.padding == from_theme ? theme.panel_padding : options.padding,
          .look = look,
          .clip = true},
         body);
}

/// Has a drag of the current box change `value`, which shows as `shown`.
void drag_value(Ui& ui, Cursor cursor, Vec2 shown, Vec2& before, Vec2& value) {
  const Response response = interact(ui, {.cursor = cursor, .has_shortcut = true});
  if (response.pressed) before = shown;
  if (response.interrupted) value = before;
  if (!response.held && !response.released) return;
  const PointerInput pointer = pointer_input(ui);
  value = before + (pointer.position - pointer.press_position).as<float>();
}

void draw_grip(Painter& painter) {
  const Rect rect = painter.rect().inset(4);
  for (const float reach : {rect.width, rect.width / 2}) {
    painter.line({rect.right() - reach, rect.bottom()}, {rect.right(), rect.bottom() - reach},
                 {painter.theme().muted_text});
  }
}

/// Returns whether the user asked to close it.
bool show_floating(Ui& ui, std::string_view title, Vec2& wanted_size,
                   const OsWindowOptions& options, FunctionRef<void()> body) {
  const Theme& theme = ui.theme();
  const Vec2 bar{0, theme.row_height + 8};
  const Vec2 room = ui.window_size();
  const Vec2 size = clamped(wanted_size + bar, options.min_size + bar, room);
  const Look look{theme.panel, mix(theme.line, theme.muted_text, 0.4F), theme.panel_radius};
  return column(ui, {.key = root_key, .width = size.x, .height = size.y, .look = look}, [&] {
    auto& kept = state<FloatingWindow>(ui);
    if (!kept.position) {
      kept.position = (room - size) * 0.5F;
      set_focus(ui, ui.id());
    }
    const Vec2 corner = clamped(*kept.position, {}, room - size);
    set_floating(ui, {.layer = Layer::Popup,
                      .offset = {std::round(corner.x), std::round(corner.y)},
                      .on_window = true});
    interact(ui, {.focusable = true, .tab_stop = false, .keys_click = false, .focus_ring = false});
    semantics(ui, {.role = Role::Dialog, .name = title});
    const Insets padding{theme.panel_padding, 0, 4, 0};
    const bool closed = row(ui, {.width = grow(), .height = bar.y, .padding = padding}, [&] {
      drag_value(ui, Cursor::Arrow, corner, kept.before_drag, *kept.position);
      box(ui, {.width = grow()}, [&] { set_text(ui, title, {.font = FontId::Semibold}); });
      return icon_button(ui, Icon::Close, "Close " + std::string(title)).clicked;
    });
    content(ui, options, {}, body);
    box(ui, {.width = 16, .height = 16}, [&] {
      set_floating(ui, {.anchor = {1, 1}, .pivot = {1, 1}});
      drag_value(ui, Cursor::Move, size - bar, kept.before_drag, wanted_size);
      paint(ui, [](Painter& painter) { draw_grip(painter); });
    });
    return closed;
  });
}

/// Runs in a box that takes no room, and is there whether the window is open or not.
void show(Ui& ui, std::string_view title, bool& open, WindowPlacement* given,
          const OsWindowOptions& options, FunctionRef<void()> body, CallSite site) {
  set_floating(ui, {.passthrough = true});
  // The name tells the windows of a loop apart.
  semantics(ui, {.name = title});
  if (!open && !end_edits(ui, root_key)) return;

  auto& own = state<std::optional<WindowPlacement>>(ui);
  if (!own) own = {.size = options.size};
  WindowPlacement& placement = given != nullptr ? *given : *own;
  const Vec2 least = clamped(options.min_size, {1, 1}, {longest_side, longest_side});
  const auto usable = [&](Vec2 size) { return clamped(size, least, {longest_side, longest_side}); };
  if (std::isnan(placement.size.x + placement.size.y)) placement.size = least;

  bool closed = false;
  if (can_open_windows(ui)) {
    auto& link = state<PlacementLink>(ui);
    link.update(placement, detail::core(ui).router.windows.find(detail::window_id(ui, root_key)));
    closed = detail::declare_window(
        ui, root_key,
        {.title = std::string(title),
         .placement = {usable(placement.size), placement.position, placement.maximized},
         .placement_version = link.version,
         .min_size = least},
        [&] { content(ui, options, {.background = ui.theme().panel}, body); }, site);
  } else {
    closed = show_floating(ui, title, placement.size, options, body);
    placement.size = usable(placement.size);
  }
  if (closed) open = false;
  if (!open) ui.request_pass(site);
}

}  // namespace

void os_window(Ui& ui, std::string_view title, bool& open, const OsWindowOptions& options,
               FunctionRef<void()> body, CallSite site) {
  box(ui, {.key = options.key}, [&] { show(ui, title, open, nullptr, options, body, site); }, site);
}

void os_window(Ui& ui, std::string_view title, bool& open, WindowPlacement& placement,
               const OsWindowOptions& options, FunctionRef<void()> body, CallSite site) {
  box(
      ui, {.key = options.key}, [&] { show(ui, title, open, &placement, options, body, site); },
      site);
}

bool can_open_windows(const Ui& ui) { return detail::core(ui).windows.can_open; }

Id current_os_window(const Ui& ui) { return detail::core(ui).windows.current; }

}  // namespace zui
