// A timeline's ruler, with the playhead and the label of the range.

#include <algorithm>
#include <cmath>

#include <zui/ui/semantics.hpp>

#include "timeline_widget.hpp"

namespace zui::detail {
namespace {

constexpr float tag_padding = 6;

void draw_strip(Painter& painter, const TimelineScene& scene, const AxisMap& laid_out) {
  const Theme& theme = painter.theme();
  const Rect& box = painter.rect();
  const AxisMap map = laid_out.within(box);
  painter.fill(box, theme.tab_strip);
  painter.fill({box.x, box.bottom() - 1, box.width, 1}, theme.line);
  const Rect area = TimelineScene::span_area(map);
  painter.clip(box, [&] {
    if (!scene.range.empty()) {
      const float left = map.clamped_pixel(scene.range.low, 64);
      const float right = map.clamped_pixel(scene.range.high, 64);
      painter.fill(Rect{left, box.y, right - left + 1, box.height}.intersect(area),
                   theme.selected_row);
    }
    const Rect strip{box.x + 4, box.y, box.width - 6, box.height - 1};
    AxisTicks ticks = scene.ticks;
    for (AxisTick& tick : std::span(ticks.items).first(ticks.count)) {
      const float left =
          std::min(map.clamped_pixel(tick.value) - tick.width / 2, strip.right() - tick.width);
      if (left < scene.tag.high + 2 && left + tick.width > scene.tag.low - 2) tick.text = {};
    }
    draw_ruler(painter, strip, map, ticks);
  });
}

enum class Tag : std::uint8_t { Playhead, RangeInRuler, RangeAtBottom };

/// Declares a short text on a rounded fill, centred on `x` as far as the box of `map` allows.
/// Returns the pixels that it covers from left to right.
AxisRange declare_tag(Ui& ui, Tag tag, const AxisMap& map, float x, std::string_view text) {
  const Theme& theme = ui.theme();
  const bool playhead = tag == Tag::Playhead;
  const bool at_bottom = tag == Tag::RangeAtBottom;
  const TextStyle style{playhead ? theme.text_on_accent : theme.text, tick_style(theme).size};
  const float width = std::ceil(measure_text(ui, text, style).x) + 2 * tag_padding;
  const float left = std::max(map.box.x, std::min(x - width / 2, map.box.right() - width));
  const Look look = playhead ? Look{theme.accent, {}, theme.control_radius}
                             : Look{theme.popup, theme.focus_ring, theme.control_radius};
  box(ui, {.width = width, .height = theme.row_height - 6, .align_x = Align::Center, .look = look},
      [&] {
        const Vec2 side{0, at_bottom ? 1 : 0.5F};
        set_floating(ui, {.anchor = side,
                          .pivot = side,
                          .offset = {left - map.box.x, at_bottom ? -3.0F : 0},
                          .passthrough = true});
        set_text(ui, text, style);
        if (!playhead) semantics(ui, {.role = Role::Label, .name = "Range", .value = text});
      });
  return {left, left + width};
}

}  // namespace

void TimelineWidget::declare_range_label(const AxisMap& map, bool at_bottom) {
  AxisRange range;
  range.add(shown_.range);
  const AxisRange seen{std::max(range.low, map.range.low), std::min(range.high, map.range.high)};
  if (seen.empty()) return;
  const AxisText text = axis_length_text(axis_.options, range.size());
  const float x = (map.clamped_pixel(seen.low) + map.clamped_pixel(seen.high)) / 2;
  const AxisRange covered =
      declare_tag(ui_, at_bottom ? Tag::RangeAtBottom : Tag::RangeInRuler, map, x, text.view());
  if (!at_bottom) scene_.tag = covered;
}

double TimelineWidget::nearest_marker(double time, bool forward) const {
  // A marker that the playhead was rounded off must not hold it back.
  const double slack = std::max(options_.playhead_step, 0.0) / 2;
  AxisRange found;
  for (const StoredLane& lane : store_.lanes) {
    const SpanRow& row = lane.markers;
    const std::uint32_t at =
        forward ? row.within(time, time + slack).last : row.first_from(time - slack) - 1;
    if (at < row.size()) found.add(row.spans()[at].begin);
  }
  return found.empty() ? time : forward ? found.low : found.high;
}

std::optional<double> TimelineWidget::playhead_by_key() {
  if (const ActionEvent* asked = pending_action(ui_);
      asked != nullptr && asked->action == ActionEvent::Action::SetValue) {
    return asked->value;
  }
  if (!pending_key(ui_) || pointer_captured(ui_)) return {};
  const double now = std::isfinite(*shown_.playhead) ? *shown_.playhead : axis_.range().low;
  const double step =
      options_.playhead_step > 0 ? options_.playhead_step : axis_.range().size() / 100;
  if (take_key(ui_, "left")) return now - step;
  if (take_key(ui_, "right")) return now + step;
  if (take_key(ui_, "shift+left")) return now - 10 * step;
  if (take_key(ui_, "shift+right")) return now + 10 * step;
  if (take_key(ui_, "up")) return nearest_marker(now, true);
  if (take_key(ui_, "down")) return nearest_marker(now, false);
  if (take_key(ui_, "home")) return -unfinished;
  if (take_key(ui_, "end")) return unfinished;
  return {};
}

void TimelineWidget::edit_playhead(Response& response, const AxisMap& map) {
  const auto move = [&](double time) {
    const AxisRange limits = axis_.data().empty() ? map.range : axis_.data();
    if (const double step = options_.playhead_step; step > 0 && std::isfinite(step)) {
      time = std::round(time / step) * step;
    }
    time = std::clamp(time, limits.low, limits.high);
    response.changed = shown_.playhead != time;
    shown_.playhead = time;
  };
  if (memory_.drag == Drag::Playhead) {
    response.began = response.pressed;
    response.cancelled = response.interrupted || !shown_.playhead;
    response.committed = response.released && !response.cancelled;
    if (!response.cancelled) {
      move(std::clamp(map.value(pointer_input(ui_).position.x), map.range.low, map.range.high));
    } else if (shown_.playhead) {
      response.changed = shown_.playhead != memory_.value_before;
      shown_.playhead = memory_.value_before;
    }
    if (response.cancelled || response.committed) memory_.drag = Drag::None;
  } else if (const auto time = shown_.playhead ? playhead_by_key() : std::nullopt) {
    move(*time);
    response.began = response.committed = response.changed;
    axis_.reveal({*shown_.playhead, *shown_.playhead});
  }
}

void TimelineWidget::describe_ruler(const AxisMap& map) {
  scene_.tag = {};
  if (!shown_.playhead) {
    semantics(ui_, {.role = Role::Group, .name = "Ruler"});
    return declare_range_label(map, false);
  }
  const double pixel = map.range.size() / std::max(map.length(), 1.0);
  const AxisText text = axis_text(axis_.options, *shown_.playhead, pixel);
  if (map.range.contains(*shown_.playhead)) {
    const float x = map.clamped_pixel(*shown_.playhead) + 0.5F;
    scene_.tag = declare_tag(ui_, Tag::Playhead, map, x, text.view());
  }
  semantics(ui_, {.role = Role::Slider, .name = "Playhead", .value = text.view()});
  const AxisRange limits = axis_.data().empty() ? map.range : axis_.data();
  semantic_details(
      ui_, {.range = {{*shown_.playhead, limits.low, limits.high, options_.playhead_step}}});
}

void TimelineWidget::declare_ruler() {
  const auto body = [&] {
    Response response = interact(ui_, {.focusable = shown_.playhead.has_value(),
                                       .keys_click = false,
                                       .wheel = true,
                                       .cursor = Cursor::ResizeX});
    AxisTrackOptions options = track_options();
    options.left_drag = options.double_click = options.keys = false;
    const AxisMap map = axis_track(ui_, axis_, options).map;
    scene_.ticks = axis_ticks(ui_, axis_.options, map);

    const PointerInput pointer = pointer_input(ui_);
    const double time = map.value(pointer.position.x);
    if (response.pressed && shown_.playhead && !modifiers(ui_).shift) {
      memory_.drag = Drag::Playhead;
      memory_.value_before = *shown_.playhead;
    } else if (response.pressed) {
      begin_range(map, time);
      set_focus(ui_, memory_.lanes_id);
    }
    if (memory_.drag == Drag::Range && (pointer.captured || pointer.ended)) {
      if (response.clicked) set_range({});
      drag_range(response, map, time);
    }
    edit_playhead(response, map);

    paint(
        ui_,
        [](Painter& painter, const auto& scene, const AxisMap& laid_out) {
          draw_strip(painter, *scene, laid_out);
        },
        memory_.scene, map);
    describe_ruler(map);
    return response;
  };
  static_cast<EditPhases&>(response_) =
      box(ui_, {.width = grow(), .height = ui_.theme().row_height}, body);
}

}  // namespace zui::detail
