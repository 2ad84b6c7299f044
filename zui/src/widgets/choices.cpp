#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>

#include "frame/widget_support.hpp"
#include "widgets/field_parts.hpp"

namespace zui {
namespace {

constexpr float side = 16;
constexpr float track_width = 28;
constexpr float segment_inset = 2;

/// A toggle's track or a radio button's circle, at the left of its box.
struct Mark {
  Look look{};
  float width = side;
  bool ring = false;

  Rect draw(Painter& painter) const {
    const Rect rect{painter.rect().x, painter.rect().center().y - side / 2, width, side};
    painter.fill(rect, look.background, side);
    painter.outline(rect, {look.border}, side);
    if (ring) painter.outline(rect.inset(-3), {painter.theme().focus_ring, 2}, side);
    return snap_to_pixels(rect, painter.scale()).as<float>();
  }
};

Mark mark_for(Ui& ui, const Response& response, float on, float width) {
  const Theme& theme = ui.theme();
  const Look off = control_look(theme, response);
  const Color edge = off.border != Color{} ? off.border : theme.muted_text.faded(0.45F);
  const Color lit = control_look(theme, response, ButtonKind::Primary).background;
  return {{mix(off.background, lit, on), edge.faded(1 - on)},
          width,
          response.focused && focus_visible(ui)};
}

void draw_toggle(Painter& painter, const Mark& mark, float on) {
  const Rect pixels = mark.draw(painter);
  const float radius = pixels.height / 2;
  const Vec2 center{std::lerp(pixels.x + radius, pixels.right() - radius, on), pixels.center().y};
  const Theme& theme = painter.theme();
  painter.circle(center * (1 / painter.scale()), 5 + on,
                 mix(theme.muted_text, theme.text_on_accent, on));
}

void draw_radio(Painter& painter, const Mark& mark, float on) {
  const Vec2 center = mark.draw(painter).center() * (1 / painter.scale());
  if (on > 0) painter.circle(center, 3 * on, painter.theme().text_on_accent);
}

/// One pass over the buttons of a radio group or a segmented control.
class ButtonGroup {
 public:
  ButtonGroup(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices)
      : ui_(ui), index_(index), count_(choices.size()) {
    semantics(ui, {.role = Role::Group, .name = name, .value = choices[index]});
    response_.id = ui.id();
    // In a toolbar the arrows must pass over the buttons without choosing them.
    arrows_choose_ = enclosing_state<detail::WithinToolbar>(ui) == nullptr;
    const auto* keys = existing_state<Keys>(ui);
    follow_ = keys != nullptr && keys->moved;
    if (follow_) state<Keys>(ui).moved = false;
  }

  /// Makes the current box the button for choice `at`.
  Response button(std::size_t at, std::string_view name, bool focus_ring) {
    const bool stop = at == (index_ < count_ ? index_ : 0);
    const Response own =
        interact(ui_, {.focusable = true, .tab_stop = stop, .focus_ring = focus_ring});
    if (own.clicked) wanted_ = at;
    if (own.focused && arrows_choose_) take_arrows(at);
    if (follow_ && at == index_) set_focus(ui_, own.id);
    response_.hovered = response_.hovered || own.hovered;
    response_.focused = response_.focused || own.focused;
    semantics(ui_, {.role = Role::Radio, .name = name, .checked = at == index_});
    return own;
  }

  Response finish() {
    if (!wanted_ || *wanted_ == index_) return response_;
    index_ = *wanted_;
    state<Keys>(ui_).moved = response_.focused;
    response_.began = response_.changed = response_.committed = true;
    return response_;
  }

 private:
  struct Keys {
    bool moved = false;
  };

  void take_arrows(std::size_t at) {
    if (take_key(ui_, "right") || take_key(ui_, "down")) wanted_ = (at + 1) % count_;
    if (take_key(ui_, "left") || take_key(ui_, "up")) wanted_ = (at + count_ - 1) % count_;
    if (take_key(ui_, "home")) wanted_ = 0;
    if (take_key(ui_, "end")) wanted_ = count_ - 1;
  }

  Ui& ui_;
  std::size_t& index_;
  std::size_t count_;
  bool arrows_choose_ = true;
  /// The choice changed in the pass before, and the focus goes after it.
  bool follow_ = false;
  std::optional<std::size_t> wanted_;
  Response response_;
};

void segment(Ui& ui, const Response& response, std::string_view name, Icon shown, bool on) {
  const Theme& theme = ui.theme();
  Look look = control_look(theme, response, on ? ButtonKind::Primary : ButtonKind::Flat);
  look.radius = std::max(0.0F, look.radius - 1);
  set_look(ui, look);
  const Color off = response.hovered ? theme.text : theme.muted_text;
  const Color color = on ? theme.text_on_accent : off;
  if (shown == Icon::None) return set_text(ui, name, {.color = color});
  set_icon(ui, shown, color);
  tooltip(ui, name);
}

}  // namespace

Choices::Choices(std::initializer_list<std::string_view> names)
    : copies_(names.begin(), names.end()), count_(names.size()) {}

Choices::Choices(std::size_t count, OwnedFunction<OwnedText(std::size_t)> name_of)
    : name_of_(std::move(name_of)), count_(count) {}

std::string_view Choices::operator[](std::size_t index) const {
  if (index >= count_) return {};
  if (name_of_) return last_name_ = (*name_of_)(index);
  if (!copies_.empty()) return copies_[index];
  return views_.empty() ? std::string_view(strings_[index]) : views_[index];
}

IconList::IconList(std::initializer_list<Icon> icons) : detail::CachedVector<Icon>(icons) {}

Response toggle(Ui& ui, std::string_view name, bool& value, const ToggleOptions& options,
                CallSite site) {
  const auto body = [&] {
    Response response = detail::interact_as(ui, {name}, {.focusable = true, .focus_ring = false});
    if (response.clicked) {
      value = !value;
      response.began = response.changed = response.committed = true;
    }
    const float on = transition(ui, value ? 1 : 0);
    paint(
        ui, [](Painter& painter, auto... values) { draw_toggle(painter, values...); },
        mark_for(ui, response, on, track_width), on);
    if (options.show_label) set_text(ui, name);
    semantics(
        ui,
        {.role = Role::Toggle, .name = name, .value = value ? "true" : "false", .checked = value});
    return response;
  };
  return box(ui,
             {.key = options.key,
              .width = options.show_label ? fit() : track_width,
              .height = ui.theme().row_height,
              .padding = {options.show_label ? track_width + ui.theme().gap : 0, 0, 0, 0},
              .disabled = options.disabled},
             body, site);
}

Response detail::choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                        const RadioOptions& options, CallSite site) {
  const bool in_column = options.flow == Flow::Column;
  const BoxOptions each{
      .height = ui.theme().row_height,
      .padding = {side + ui.theme().gap, 0, in_column ? 0.0F : 2 * ui.theme().gap, 0}};
  const auto buttons = [&] {
    ButtonGroup group(ui, name, index, choices);
    for (std::size_t at = 0; at < choices.size(); ++at) {
      box(ui, each, [&] {
        const Response response = group.button(at, choices[at], false);
        const float on = transition(ui, at == index ? 1 : 0);
        paint(
            ui, [](Painter& painter, auto... values) { draw_radio(painter, values...); },
            mark_for(ui, response, on, side), on);
        set_text(ui, choices[at]);
      });
    }
    return group.finish();
  };
  // The label stands beside the first button, however many lie under it.
  const auto body = [&] {
    if (options.label == LabelPlace::Beside) {
      row(ui, {.height = ui.theme().row_height}, [&] { field_label(ui, name); });
    }
    return box(ui, {.width = grow(), .flow = options.flow}, buttons);
  };
  return row(ui,
             {.key = options.key,
              .width = options.width,
              .align_y = Align::Start,
              .gap = ui.theme().gutter,
              .disabled = options.disabled},
             body, site);
}

Response detail::choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                        const SegmentedOptions& options, CallSite site) {
  const Theme& theme = ui.theme();
  const auto segments = [&] {
    ButtonGroup group(ui, name, index, choices);
    for (std::size_t at = 0; at < choices.size(); ++at) {
      const Icon shown = at < options.icons.size() ? options.icons[at] : Icon::None;
      const BoxOptions each{
          .width = options.width.rule == Size::Rule::Fit ? fit() : grow(),
          .height = grow(),
          .align_x = Align::Center,
          .padding = {shown == Icon::None ? ui.theme().control_padding * 5 / 6 : 5, 0}};
      box(ui, each, [&] {
        const std::string_view text = choices[at];
        segment(ui, group.button(at, text, true), text, shown, at == index);
      });
    }
    return group.finish();
  };
  return with_label(ui, name, options, site, [&](BoxKey key, const Size& width, CallSite where) {
    return row(ui,
               {.key = key,
                .width = width,
                .height = theme.row_height,
                .gap = segment_inset,
                .padding = segment_inset,
                .look = {theme.field, theme.field_border, theme.control_radius},
                .disabled = options.disabled},
               segments, where);
  });
}

}  // namespace zui
