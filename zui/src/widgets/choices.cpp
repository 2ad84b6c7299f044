#include <algorithm>
#include <cmath>

#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>

#include "frame/inlined.hpp"
#include "widgets/field_parts.hpp"
#include "widgets/fills.hpp"

namespace zui {
namespace {

namespace inlined = detail::inlined;

constexpr float side = 16;
constexpr float track_width = 28;
constexpr float segment_inset = 2;

/// A toggle's track or a radio button's circle, at the left of its box. Its colours are left for
/// the painter, which most boxes in a long list never reach.
struct Mark {
  float on = 0;
  bool hovered = false;
  bool held = false;
  bool ring = false;

  Rect draw(Painter& painter, float width) const {
    const Theme& theme = painter.theme();
    const Color off = hovered ? detail::hovered_fill(theme, false, held) : theme.field;
    const Color lit = hovered ? detail::hovered_fill(theme, true, held) : theme.accent;
    const Color edge =
        theme.field_border != Color{} ? theme.field_border : theme.muted_text.faded(0.45F);
    const Rect rect{painter.rect().x, painter.rect().center().y - side / 2, width, side};
    painter.fill(rect, mix(off, lit, on), side);
    if (on < 1) painter.outline(rect, {edge.faded(1 - on)}, side);
    if (ring) painter.outline(rect.inset(-3), {theme.focus_ring, 2}, side);
    return snap_to_pixels(rect, painter.scale()).as<float>();
  }
};

Mark mark_for(Ui& ui, const Response& response, bool checked) {
  return {detail::switch_transition(ui, checked), response.hovered, response.held,
          response.focused && focus_visible(ui)};
}

void draw_toggle(Painter& painter, Mark mark) {
  const Rect pixels = mark.draw(painter, track_width);
  const float radius = pixels.height / 2;
  const Vec2 center{std::lerp(pixels.x + radius, pixels.right() - radius, mark.on),
                    pixels.center().y};
  const Theme& theme = painter.theme();
  painter.circle(center * (1 / painter.scale()), 5 + mark.on,
                 mix(theme.muted_text, theme.text_on_accent, mark.on));
}

void draw_radio(Painter& painter, Mark mark) {
  const Vec2 center = mark.draw(painter, side).center() * (1 / painter.scale());
  if (mark.on > 0) painter.circle(center, 3 * mark.on, painter.theme().text_on_accent);
}

/// One pass over the buttons of a radio group or a segmented control.
class ButtonGroup {
 public:
  ButtonGroup(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices)
      : ui_(ui), index_(index), count_(choices.size()) {
    const detail::Span value = inlined::store(ui, choices[index]);
    inlined::describe(ui, Role::Group, inlined::store(ui, name), value);
    response_.id = ui.id();
    const auto* keys = inlined::existing_state<Keys>(ui);
    follow_ = keys != nullptr && keys->moved;
    if (follow_) state<Keys>(ui).moved = false;
  }

  /// Makes the current box the button for choice `at`.
  [[gnu::always_inline]] Response button(std::size_t at, std::string_view name, bool focus_ring) {
    const bool stop = at == (index_ < count_ ? index_ : 0);
    const Response own = inlined::interact_as(
        ui_, {}, {.focusable = true, .tab_stop = stop, .focus_ring = focus_ring});
    if (own.clicked) wanted_ = at;
    // In a toolbar the arrows must pass over the buttons without choosing them.
    if (own.focused && enclosing_state<detail::WithinToolbar>(ui_) == nullptr) take_arrows(at);
    if (follow_ && at == index_) set_focus(ui_, own.id);
    response_.hovered = response_.hovered || own.hovered;
    response_.focused = response_.focused || own.focused;
    inlined::describe(ui_, Role::Radio, inlined::store(ui_, name));
    detail::core(ui_).current().checked = at == index_;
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
  /// The choice changed in the pass before, and the focus goes after it.
  bool follow_ = false;
  std::optional<std::size_t> wanted_;
  Response response_;
};

Response radio_buttons(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                       Flow flow) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox all(ui, {.width = grow(), .flow = flow}, CallSite::current());
  ButtonGroup group(ui, name, index, choices);
  for (std::size_t at = 0; at < choices.size(); ++at) {
    const inlined::OpenBox each(
        ui,
        {.height = theme.row_height,
         .padding = {side + theme.gap, 0, flow == Flow::Column ? 0.0F : 2 * theme.gap, 0}},
        CallSite::current());
    const std::string_view text = choices[at];
    const Response response = group.button(at, text, false);
    inlined::paint(
        ui, [](Painter& painter, Mark mark) { draw_radio(painter, mark); },
        mark_for(ui, response, at == index));
    inlined::set_text(ui, text);
  }
  Response response = group.finish();
  inlined::report(ui, response);
  return response;
}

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
  const Theme& theme = ui.theme();
  const inlined::OpenBox open(
      ui,
      {.key = options.key,
       .width = options.show_label ? fit() : track_width,
       .height = theme.row_height,
       .padding = {options.show_label ? track_width + theme.gap : 0, 0, 0, 0},
       .disabled = options.disabled},
      site);
  Response response = inlined::interact_as(ui, {name}, {.focusable = true, .focus_ring = false});
  if (response.clicked) {
    value = !value;
    response.began = response.changed = response.committed = true;
  }
  inlined::paint(
      ui, [](Painter& painter, Mark mark) { draw_toggle(painter, mark); },
      mark_for(ui, response, value));
  using namespace std::string_view_literals;
  const detail::Span stored =
      options.show_label ? inlined::set_text(ui, name) : inlined::store(ui, name);
  inlined::describe(ui, Role::Toggle, stored, inlined::store(ui, value ? "true"sv : "false"sv));
  detail::core(ui).current().checked = value;
  inlined::report(ui, response);
  return response;
}

Response detail::choose(Ui& ui, std::string_view name, std::size_t& index, const Choices& choices,
                        const RadioOptions& options, CallSite site) {
  const Theme& theme = ui.theme();
  const inlined::OpenBox whole(ui,
                               {.key = options.key,
                                .width = options.width,
                                .flow = Flow::Row,
                                .align_y = Align::Start,
                                .gap = theme.gutter,
                                .disabled = options.disabled},
                               site);
  // The label stands beside the first button, however many lie under it.
  if (options.label == LabelPlace::Beside) field_label(ui, name, theme.row_height);
  Response response = radio_buttons(ui, name, index, choices, options.flow);
  inlined::report(ui, response);
  return response;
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
