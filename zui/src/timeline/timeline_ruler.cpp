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
    draw_ruler(painter, {box.x + 4, box.y, box.width - 6, box.height - 1}, map, scene.ticks);
  });
}

/// Declares a short text on a rounded fill, centred on `x` as far as the box of `map` allows.
void tag(Ui& ui, const AxisMap& map, float x, bool at_bottom, std::string_view text,
         FunctionRef<void()> body, CallSite site = CallSite::current()) {
  const Theme& theme = ui.theme();
  const float y = at_bottom ? 1 : 0.5F;
  box(
      ui,
      {.height = theme.row_height - 6,
       .padding = {tag_padding, 0},
       .look = {.background = theme.accent, .radius = theme.control_radius}},
      [&] {
        set_floating(ui, {.anchor = {0, y},
                          .pivot = {0.5F, y},
                          .offset = {x - map.box.x, at_bottom ? -3.0F : 0},
                          .keep_inside = true,
                          .passthrough = true});
        set_text(ui, text, {.color = theme.text_on_accent, .size = theme.font_size - 2});
        body();
      },
      site);
}

}  // namespace

void TimelineWidget::declare_range_label(const AxisMap& map, bool at_bottom) {
  AxisRange range;
  range.add(shown_.range);
  const AxisRange seen{std::max(range.low, map.range.low), std::min(range.high, map.range.high)};
  if (seen.empty()) return;
  const AxisText text = axis_length_text(axis_.options, range.size());
  const float x = (map.clamped_pixel(seen.low) + map.clamped_pixel(seen.high)) / 2;
  tag(ui_, map, x, at_bottom, text.view(),
      [&] { semantics(ui_, {.role = Role::Label, .name = "Range", .value = text.view()}); });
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
    if (!shown_.playhead) {
      semantics(ui_, {.role = Role::Group, .name = "Ruler"});
      declare_range_label(map, false);
      return response;
    }
    const double pixel = map.range.size() / std::max(map.length(), 1.0);
    const AxisText text = axis_text(axis_.options, *shown_.playhead, pixel);
    if (map.range.contains(*shown_.playhead)) {
      tag(ui_, map, map.clamped_pixel(*shown_.playhead) + 0.5F, false, text.view(), [] {});
    }
    semantics(ui_, {.role = Role::Slider, .name = "Playhead", .value = text.view()});
    const AxisRange limits = axis_.data().empty() ? map.range : axis_.data();
    semantic_details(
        ui_, {.range = {{*shown_.playhead, limits.low, limits.high, options_.playhead_step}}});
    return response;
  };
  static_cast<EditPhases&>(response_) =
      box(ui_, {.width = grow(), .height = ui_.theme().row_height}, body);
}

}  // namespace zui::detail
