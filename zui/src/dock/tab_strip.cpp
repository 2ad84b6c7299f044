#include "dock/tab_strip.hpp"

#include <algorithm>
#include <cmath>
#include <string>
#include <utility>

#include <zui/ui/drag_drop.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace zui::detail {
namespace {

constexpr float widest_tab = 220;
constexpr float accent_height = 2;
constexpr float button_margin = 3;
constexpr float mark_size = 6;

struct StripState {
  float offset = 0;
  /// The active tab is brought into view whenever one of these changes.
  BoxKey revealed{};
  float revealed_start = 0;
  float revealed_room = 0;
  bool focus_active = false;
  std::string close_name{};
};

float natural_width(Ui& ui, const TabLabel& tab) {
  const float icon_width = tab.icon != Icon::None ? ui.theme().icon_size + ui.theme().icon_gap : 0;
  const float mark_width = tab.unsaved ? mark_size + ui.theme().icon_gap : 0;
  return std::ceil(measure_text(ui, tab.title).x) + icon_width + mark_width +
         2 * ui.theme().control_padding;
}

void draw_tab(Painter& painter, Color fill, Color line, float line_height, bool first) {
  const Rect& rect = painter.rect();
  const Corners corners{first ? painter.theme().panel_radius : 0, 0, 0, 0};
  painter.fill(rect, fill, corners);
  painter.clip({rect.x, rect.y, rect.width, line_height},
               [&] { painter.fill(rect, line, corners); });
}

void draw_fade(Painter& painter, float side) {
  const Rect& rect = painter.rect();
  const Color color = painter.theme().tab_strip;
  const Vec2 left = rect.origin();
  const Vec2 right{rect.right(), rect.y};
  painter.fill(rect, Gradient{left, right, color.faded(1 - side), color.faded(side)},
               {side == 0 ? painter.theme().panel_radius : 0, 0, 0, 0});
}

/// Shows that there are more tabs beyond the left (0) or the right (1) edge.
void fade(Ui& ui, float side) {
  box(ui, {.width = ui.theme().control_padding * 2, .height = grow()}, [&] {
    set_floating(ui, {.anchor = {side, 0}, .pivot = {side, 0}, .passthrough = true});
    paint(ui, [](Painter& painter, float at) { draw_fade(painter, at); }, side);
  });
}

Color tab_fill(const Theme& theme, const Response& response, bool active) {
  if (response.held && response.hovered) return mix(theme.panel, theme.field_pressed, 0.5F);
  if (active) return theme.panel;
  return response.hovered ? mix(theme.tab_strip, theme.field_hovered, 0.6F) : Color{};
}

Response strip_button(Ui& ui, Icon shown, std::string_view name, bool visible) {
  const Theme& theme = ui.theme();
  const Response response = interact(ui, {.has_shortcut = true});
  set_look(ui, control_look(theme, response, ButtonKind::Flat));
  if (visible) set_icon(ui, shown, response.hovered ? theme.text : theme.muted_text);
  semantics(ui, {.role = Role::Button, .name = name});
  return response;
}

class Strip {
 public:
  Strip(Ui& ui, std::span<const TabLabel> tabs, const StripOptions& options)
      : ui_(ui), tabs_(tabs), options_(options), state_(state<StripState>(ui)) {}

  StripRequest declare(FunctionRef<void(std::size_t, const Response&)> within_tab) {
    const bool pointed = contains_pointer(ui_);
    const bool closable = tabs_[options_.active].closable;
    const float button = ui_.theme().row_height;
    float total = 0;
    for (const TabLabel& tab : tabs_) total += std::min(widest_tab, natural_width(ui_, tab));
    room_ = measured(ui_).rect.width - (closable ? button + button_margin : 0);
    const bool overflows = total > room_ && tabs_.size() > 1;
    if (overflows) room_ -= button + (closable ? 0 : button_margin);
    room_ = std::max(0.0F, room_);
    focus_active_ = std::exchange(state_.focus_active, false) || options_.focus;

    row(ui_, {.width = std::min(total, room_), .height = grow()}, [&] {
      semantics(ui_, {.role = Role::TabList, .name = options_.name});
      scroll(overflows);
      for (std::size_t index = 0; index < tabs_.size(); ++index) tab(index, within_tab);
      if (fades_left_) fade(ui_, 0);
      if (fades_right_) fade(ui_, 1);
    });
    spacer(ui_);
    const BoxOptions square{.width = button, .height = button, .align_x = Align::Center};
    if (overflows) box(ui_, square, [&] { list_button(); });
    if (closable) box(ui_, square, [&] { close_button(pointed || options_.always_show_close); });
    if (overflows || closable) box(ui_, {.width = button_margin});
    return request_;
  }

 private:
  float width_of(std::size_t index) const {
    return std::min({natural_width(ui_, tabs_[index]), widest_tab, room_});
  }

  void scroll(bool overflows) {
    if (!overflows) return set_scrolling(ui_, {.x = true, .y = false});
    interact(ui_, {.wheel = true});
    const Vec2d wheel = pointer_input(ui_).wheel;
    float offset = state_.offset - static_cast<float>(wheel.x + wheel.y) * wheel_step(ui_.theme());
    float start = 0;
    float total = 0;
    for (std::size_t index = 0; index < tabs_.size(); ++index) {
      if (index == options_.active) start = total;
      total += width_of(index);
    }
    const BoxKey key = tabs_[options_.active].key;
    if (focus_active_ || focus_to_reveal(ui_) || state_.revealed != key ||
        state_.revealed_start != start || state_.revealed_room != room_) {
      offset = std::min(start, std::max(offset, start + width_of(options_.active) - room_));
    }
    state_.revealed = key;
    state_.revealed_start = start;
    state_.revealed_room = room_;
    state_.offset = std::clamp(offset, 0.0F, std::max(0.0F, total - room_));
    const bool back = state_.offset > 0;
    const bool on = state_.offset < total - room_;
    allow_wheel(ui_, {.up = back, .down = on, .left = back, .right = on});
    // The active tab is never faded.
    const auto cuts_another = [&](float edge) {
      return edge > 1 && edge < total - 1 &&
             (edge < start - 1 || edge > start + width_of(options_.active) + 1);
    };
    fades_left_ = cuts_another(state_.offset);
    fades_right_ = cuts_another(state_.offset + room_);
    set_scrolling(ui_, {.x = true, .y = false, .offset = {state_.offset, 0}});
  }

  void take_keys(std::size_t index) {
    std::optional<std::size_t> next;
    if (take_key(ui_, Key::Right)) next = neighbour_tab(tabs_, index, true);
    if (take_key(ui_, Key::Left)) next = neighbour_tab(tabs_, index, false);
    if (take_key(ui_, Key::Home)) next = neighbour_tab(tabs_, tabs_.size() - 1, true);
    if (take_key(ui_, Key::End)) next = neighbour_tab(tabs_, 0, false);
    if (!next) return;
    request_.activate = next;
    state_.focus_active = true;
  }

  void tab(std::size_t index, FunctionRef<void(std::size_t, const Response&)> within_tab) {
    const Theme& theme = ui_.theme();
    const TabLabel& label = tabs_[index];
    const bool active = index == options_.active;
    const auto body = [&] {
      const Response response = interact(ui_, {.focusable = true, .tab_stop = active});
      semantics(ui_, {.role = Role::Tab,
                      .name = label.title,
                      .value = label.unsaved ? "unsaved changes" : "",
                      .selected = active});
      if (active && focus_active_) set_focus(ui_, ui_.id());
      if (response.pressed || response.clicked) request_.activate = index;
      if (!active && drag_rests(ui_)) {
        request_.activate = index;
        request_.by_drag = true;
        ui_.request_pass();
      }
      if (response.focused && !response.held) take_keys(index);
      const PointerInput pointer = pointer_input(ui_);
      if (label.closable && response.hovered && pointer.button == PointerButton::Middle &&
          pointer.ended == CaptureEnd::Released) {
        request_.close = index;
      }
      paint(
          ui_, [](Painter& painter, auto... values) { draw_tab(painter, values...); },
          tab_fill(theme, response, active),
          options_.accent ? theme.focus_ring : mix(theme.line, theme.muted_text, 0.15F),
          active ? accent_height + (options_.outlined ? 1.0F : 0.0F) : 0.0F, index == 0);
      const Color color = active || response.hovered ? theme.text : theme.muted_text;
      if (label.icon != Icon::None) icon(ui_, label.icon, color);
      box(ui_, {}, [&] { set_text(ui_, label.title, {.color = color}); });
      if (label.unsaved) {
        box(ui_, {.width = mark_size,
                  .height = mark_size,
                  .look = {.background = color, .radius = mark_size / 2}});
      }
      if (width_of(index) < natural_width(ui_, label)) tooltip(ui_, label.title);
      within_tab(index, response);
    };
    row(ui_,
        {.key = label.key,
         .width = width_of(index),
         .height = grow(),
         .gap = theme.icon_gap,
         .padding = {theme.control_padding, 0},
         .look = {.radius = theme.control_radius},
         .disabled = label.disabled},
        body);
  }

  void list_button() {
    Response response = strip_button(ui_, Icon::ChevronDown, "All tabs", true);
    tooltip(ui_, "All tabs");
    response.context_clicked = response.clicked;
    context_menu(ui_, response, [&] {
      for (std::size_t index = 0; index < tabs_.size(); ++index) {
        const MenuItemOptions item{.checked = index == options_.active,
                                   .disabled = tabs_[index].disabled};
        if (!menu_item(ui_, tabs_[index].title, item)) continue;
        request_.activate = index;
        state_.focus_active = true;
      }
    });
  }

  void close_button(bool visible) {
    state_.close_name.assign("Close ").append(tabs_[options_.active].title);
    if (strip_button(ui_, Icon::Close, state_.close_name, visible)) {
      request_.close = options_.active;
    }
    tooltip(ui_, state_.close_name, "ctrl+f4");
  }

  Ui& ui_;
  std::span<const TabLabel> tabs_;
  const StripOptions& options_;
  StripState& state_;
  float room_ = 0;
  bool focus_active_ = false;
  bool fades_left_ = false;
  bool fades_right_ = false;
  StripRequest request_;
};

}  // namespace

float strip_height(const Theme& theme) { return theme.row_height + 2 * button_margin; }

std::size_t neighbour_tab(std::span<const TabLabel> tabs, std::size_t from, bool forward) {
  for (std::size_t step = 1; step <= tabs.size(); ++step) {
    const std::size_t index = (forward ? from + step : from + tabs.size() - step) % tabs.size();
    if (!tabs[index].disabled) return index;
  }
  return from;
}

StripRequest tab_strip(Ui& ui, std::span<const TabLabel> tabs, const StripOptions& options,
                       FunctionRef<void(std::size_t, const Response&)> within_tab) {
  return row(ui, {.width = grow(), .height = strip_height(ui.theme()), .clip = true}, [&] {
    paint(ui, [](Painter& painter) {
      const float radius = painter.theme().panel_radius;
      painter.fill(painter.rect(), painter.theme().tab_strip, {radius, radius, 0, 0});
    });
    return tabs.empty() ? StripRequest{} : Strip(ui, tabs, options).declare(within_tab);
  });
}

}  // namespace zui::detail
