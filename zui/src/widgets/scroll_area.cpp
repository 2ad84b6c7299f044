#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/core.hpp"
#include "frame/widget_support.hpp"
#include "widgets/scrolling.hpp"

namespace zui {
namespace {

constexpr float bar_thickness = 10;
constexpr float least_thumb = 24;
constexpr float reveal_margin = 4;

struct ScrollOffset {
  Vec2 value{};
};

/// A bar's geometry along its own axis.
struct Track {
  double start = 0;
  double thumb = 0;
  double travel = 0;

  Track(const Rect& rect, bool vertical, double visible) : start(vertical ? rect.y : rect.x) {
    const double length = vertical ? rect.height : rect.width;
    thumb = std::min(length, std::max<double>(least_thumb, length * visible));
    travel = length - thumb;
  }
};

/// It is kept by the box around the bar.
struct ThumbGrab {
  double position_before = 0;
  /// How far along the thumb the pointer holds it.
  double offset = 0;
  Track track{{}, true, 0};

  std::optional<double> position_at(Vec2d pointer, bool vertical) const {
    if (!(track.travel > 0)) return std::nullopt;
    const double along = (vertical ? pointer.y : pointer.x) - track.start;
    return std::clamp((along - offset) / track.travel, 0.0, 1.0);
  }
};

BoxKey bar_key(bool vertical) { return vertical ? "vertical bar" : "horizontal bar"; }
Id bar_id(Ui& ui, bool vertical) { return detail::core(ui).id_from_key(bar_key(vertical)); }

// The thumb and its rim are opaque and contrast with each other, so one shows over any content.
void draw_thumb(Painter& painter, bool vertical, double position, double visible, float strength) {
  const Theme& theme = painter.theme();
  const Track track(painter.rect(), vertical, visible);
  Rect thumb = painter.rect();
  (vertical ? thumb.y : thumb.x) = static_cast<float>(track.start + track.travel * position);
  (vertical ? thumb.height : thumb.width) = static_cast<float>(track.thumb);
  painter.fill(thumb.inset(1), theme.panel, bar_thickness);
  painter.fill(thumb.inset(2), mix(theme.panel, theme.muted_text, strength), bar_thickness);
}

void drag_thumb(Ui& ui, bool vertical, double& position, double visible) {
  const Id bar = bar_id(ui, vertical);
  const PointerInput pointer = detail::pointer_input_of(ui, bar);
  if (!(pointer.captured || pointer.ended) || pointer.button != PointerButton::Left) return;
  const Track track(last_rect(ui, bar).value_or(Rect{}), vertical, visible);
  auto& grab = state<ThumbGrab>(ui);
  grab.track = track;
  bool moves = !pointer.path.empty();
  if (pointer.pressed == PointerButton::Left) {
    const double along = (vertical ? pointer.position.y : pointer.position.x) - track.start;
    grab = {position, along - track.travel * position, track};
    moves = grab.offset < 0 || grab.offset > track.thumb;
    if (moves) grab.offset = track.thumb / 2;
  }
  if (pointer.ended.value_or(CaptureEnd::Released) != CaptureEnd::Released) {
    position = grab.position_before;
  } else if (moves) {
    position = grab.position_at(pointer.position, vertical).value_or(position);
  }
}

float range_of(float spare) { return spare > 0.5F ? spare : 0; }

/// The change of offset that brings a span into a view; its start wins if it is too long.
float shift_to_reveal(float start, float end, float view_start, float view_end) {
  return std::min(start - view_start, std::max(0.0F, end - view_end));
}

void offset_bar(Ui& ui, Flow flow, float& offset, float range, float length) {
  if (range <= 0) return;
  double position = offset / range;
  if (scroll_bar(ui, flow, position, length / (length + range))) {
    offset = static_cast<float>(position) * range;
  }
}

/// The pages that the keys turn while the focus is anywhere within the current box.
float pages_turned(Ui& ui) {
  const auto pressed = [&](Key key) {
    return command(ui, {.shortcut = key, .scope = CommandScope::Focus, .repeats = true}) ? 1 : 0;
  };
  return static_cast<float>(pressed(Key::PageDown) - pressed(Key::PageUp));
}

void take_scroll_keys(Ui& ui, Vec2& offset) {
  const float step = ui.theme().row_height;
  if (take_key(ui, Key::Down)) offset.y += step;
  if (take_key(ui, Key::Up)) offset.y -= step;
  if (take_key(ui, Key::Right)) offset.x += step;
  if (take_key(ui, Key::Left)) offset.x -= step;
  if (take_key(ui, Key::Home)) offset = {};
  if (take_key(ui, Key::End)) offset.y = detail::measured_box(ui).content.y;
}

}  // namespace

float wheel_step(const Theme& theme) { return 3 * theme.row_height; }

std::optional<double> detail::dragged_bar(Ui& ui, Flow flow) {
  const bool vertical = flow != Flow::Row;
  const PointerInput pointer = pointer_input_of(ui, bar_id(ui, vertical));
  if (pointer.path.empty() || pointer.button != PointerButton::Left) return std::nullopt;
  const auto* grab = existing_state<ThumbGrab>(ui);
  return grab != nullptr ? grab->position_at(pointer.position, vertical) : std::nullopt;
}

bool scroll_bar(Ui& ui, Flow flow, double& position, double visible, CallSite site) {
  if (!(visible < 1)) return false;
  const bool vertical = flow != Flow::Row;
  const double before = position;
  drag_thumb(ui, vertical, position, visible);
  const auto body = [&] {
    set_floating(ui, {.anchor = {1, 1}, .pivot = {1, 1}});
    const Response response = interact(ui);
    if (const ActionEvent* asked = pending_action(ui);
        asked != nullptr && asked->action == ActionEvent::Action::SetValue) {
      position = std::clamp(asked->value, 0.0, 1.0);
    }
    semantic_details(ui, {.range = {{.value = std::clamp(position, 0.0, 1.0)}}});
    const float strength = response.held ? 1 : (response.hovered ? 0.85F : 0.66F);
    paint(
        ui, [](Painter& painter, auto... values) { draw_thumb(painter, values...); }, vertical,
        std::clamp(position, 0.0, 1.0), visible, strength);
    semantics(ui, {.role = Role::ScrollBar,
                   .name = vertical ? "Vertical scroll bar" : "Horizontal scroll bar"});
    return position != before;
  };
  return box(ui,
             {.key = bar_key(vertical),
              .width = vertical ? bar_thickness : grow(),
              .height = vertical ? grow() : bar_thickness},
             body, site);
}

void detail::scroll_content(Ui& ui, bool horizontal, FunctionRef<void()> body) {
  core(ui).current().set(Flag::WidthMatters, horizontal);
  const auto [rect, content] = detail::measured_box(ui);
  const Vec2 range{horizontal ? range_of(content.x - rect.width) : 0,
                   range_of(content.y - rect.height)};
  interact(ui, {.focus_ring = false, .wheel = range != Vec2{}});

  Vec2& offset = state<ScrollOffset>(ui).value;
  Vec2 wheel = pointer_input(ui).wheel.as<float>();
  if (modifiers(ui).shift && range.x > 0) std::swap(wheel.x, wheel.y);
  offset = offset - wheel * wheel_step(ui.theme());
  offset.x += drag_scroll(ui, Flow::Row, offset.x > 0, offset.x < range.x);
  offset.y += drag_scroll(ui, Flow::Column, offset.y > 0, offset.y < range.y);
  // A page overlaps the last by a row.
  const float page = std::max(rect.height - ui.theme().row_height, rect.height / 2);
  if (range.y > 0) offset.y += pages_turned(ui) * page;
  if (const auto focused = focus_to_reveal(ui)) {
    const Rect wanted = focused->inset(-reveal_margin);
    offset.x += shift_to_reveal(wanted.x, wanted.right(), rect.x, rect.right());
    offset.y += shift_to_reveal(wanted.y, wanted.bottom(), rect.y, rect.bottom());
  }
  offset = {std::clamp(offset.x, 0.0F, range.x), std::clamp(offset.y, 0.0F, range.y)};

  body();
  offset_bar(ui, Flow::Column, offset.y, range.y, rect.height);
  offset_bar(ui, Flow::Row, offset.x, range.x, rect.width);
  set_scrolling(ui, {.x = horizontal, .offset = offset});
  allow_wheel(ui, {offset.y > 0, offset.y < range.y, offset.x > 0, offset.x < range.x});
}

void scroll_area(Ui& ui, std::string_view name, const ScrollOptions& options,
                 FunctionRef<void()> body, CallSite site) {
  const auto content = [&] {
    semantics(ui, {.role = Role::ScrollArea, .name = name});
    if (pending_key(ui)) take_scroll_keys(ui, state<ScrollOffset>(ui).value);
    detail::scroll_content(ui, options.horizontal, body);
    // With nothing within it for Tab to bring into view, it takes the focus itself.
    const auto [rect, inner] = detail::measured_box(ui);
    const bool overflows = range_of(inner.y - rect.height) > 0 ||
                           (options.horizontal && range_of(inner.x - rect.width) > 0);
    if (overflows && !contains_tab_stop(ui)) interact(ui, {.focusable = true, .keys_click = false});
  };
  column(ui,
         {.key = options.key,
          .width = options.width,
          .height = options.height,
          .gap = options.gap,
          .padding = options.padding},
         content, site);
}

}  // namespace zui
