// Draggable points and lines, fixed lines, and the labels of categories.

#include <cmath>

#include <zui/ui/semantics.hpp>

#include "plots/plot_pass.hpp"

namespace zui {
namespace detail {
namespace {

constexpr float point_reach = 8;
constexpr float line_reach = 4;
constexpr double least_label_room = 36;

struct MarkDrag {
  Vec2d before{};
  /// From the pointer to the mark, in pixels.
  Vec2d offset{};
};

/// What one pixel is worth at `pixel`.
double resolution_at(const AxisMap& map, double pixel) {
  return std::abs(map.value(pixel + 0.5) - map.value(pixel - 0.5));
}

double limited(double value, const AxisRange& limits) {
  return limits.empty() ? value : std::clamp(value, limits.low, limits.high);
}

/// The value at `pixel`, in view, with no more decimals than a pixel tells apart.
double round_value(const AxisMap& map, double pixel) {
  const double value = limited(map.value(pixel), map.range);
  const int exponent = magnitude(resolution_at(map, map.pixel(value)));
  const double digits = value / Decimal{1, exponent}.times(1);
  if (!(std::abs(digits) < 1e15)) return value;
  return limited(Decimal{std::llround(digits), exponent}.times(1), map.range);
}

/// The pixels by which the arrow keys move a mark.
Vec2d take_nudge(Ui& ui, bool x, bool y) {
  const auto pressed = [&](Key key) {
    return take_key(ui, key) ? 2.0 : take_key(ui, {key, {.shift = true}}) ? 20.0 : 0.0;
  };
  return {x ? pressed(Key::Right) - pressed(Key::Left) : 0,
          y ? pressed(Key::Down) - pressed(Key::Up) : 0};
}

/// A mark's values, with zero for one that it lacks, and where they lie.
struct MarkEdit {
  Vec2d value;
  bool has_x;
  bool has_y;
  AxisMap x;
  AxisMap y;
  const PlotMarkOptions& options;

  Vec2d place() const { return {x.pixel(value.x), y.pixel(value.y)}; }

  bool in_view() const {
    return (!has_x || x.range.contains(value.x)) && (!has_y || y.range.contains(value.y));
  }

  void move(Vec2d to, Vec2d way) {
    if (has_x && way.x != 0) value.x = limited(round_value(x, to.x), options.x_limits);
    if (has_y && way.y != 0) value.y = limited(round_value(y, to.y), options.y_limits);
  }

  /// Returns whether a key or a screen reader made a whole edit.
  bool step(Ui& ui) {
    const ActionEvent* action = pending_action(ui);
    if (action != nullptr && action->action == ActionEvent::Action::SetValue && has_x != has_y &&
        std::isfinite(action->value)) {
      (has_x ? value.x : value.y) =
          limited(action->value, has_x ? options.x_limits : options.y_limits);
      return true;
    }
    const Vec2d nudge = take_nudge(ui, has_x, has_y);
    if (nudge == Vec2d{} || !in_view()) return false;
    move(place() + nudge, nudge);
    return true;
  }

  void follow(Ui& ui, Response& response) {
    const PointerInput pointer = pointer_input(ui);
    auto& drag = state<MarkDrag>(ui);
    const Vec2d old = value;
    if (response.pressed) drag = {value, place() - pointer.position};
    if ((response.held || response.released) && !response.pressed && !pointer.path.empty()) {
      value = drag.before;
      move(pointer.position + drag.offset, pointer.position - pointer.press_position);
    }
    if (response.interrupted) value = drag.before;
    const bool stepped = !response.held && !response.released && !response.interrupted && step(ui);
    response.began = response.pressed || stepped;
    response.changed = std::isfinite(value.x + value.y) && value != old;
    response.committed = response.released || stepped;
    response.cancelled = response.interrupted;
  }
};

PlotMark plain_mark(const PlotPass& pass, std::string_view name, const PlotMarkOptions& options) {
  return {.axis = options.y2 ? 1U : 0U,
          .color = options.color == Color{} ? pass.ui.theme().text : options.color,
          .text = name};
}

void describe_mark(PlotPass& pass, std::string_view name, const MarkEdit& edit, PlotMark& mark) {
  std::string& text = pass.state.text;
  const auto written = [&](std::size_t axis, const AxisMap& map, double value) {
    const double resolution = map.range.contains(value) ? resolution_at(map, map.pixel(value)) : 0;
    return axis_text(pass.views[axis]->options, value, resolution / 10);
  };
  text.clear();
  if (edit.has_x) text.append(written(0, edit.x, edit.value.x).view());
  if (edit.has_x && edit.has_y) text.append(", ");
  if (edit.has_y) text.append(written(1 + mark.axis, edit.y, edit.value.y).view());
  const bool line = edit.has_x != edit.has_y;
  semantics(pass.ui, {.role = line ? Role::Slider : Role::Group, .name = name, .value = text});
  if (mark.active || line) mark.text.append(name.empty() ? "" : ": ").append(text);
  if (!line) return;
  const AxisRange& limits = edit.has_x ? edit.options.x_limits : edit.options.y_limits;
  const AxisRange range = limits.empty() ? (edit.has_x ? edit.x : edit.y).range : limits;
  semantic_details(pass.ui,
                   {.range = {{edit.has_x ? edit.value.x : edit.value.y, range.low, range.high}}});
}

}  // namespace

std::optional<std::size_t> label_at(double x, std::size_t count) {
  const double whole = std::round(x);
  const bool named = whole >= 0 && whole < static_cast<double>(count);
  if (!named || std::abs(x - whole) > quotient_slack) return {};
  return static_cast<std::size_t>(whole);
}

Response PlotPass::drag(std::string_view name, double* x, double* y, const PlotMarkOptions& wanted,
                        CallSite where) {
  PlotMark mark = plain_mark(*this, name, wanted);
  MarkEdit edit{{x != nullptr ? *x : 0, y != nullptr ? *y : 0},
                x != nullptr,
                y != nullptr,
                placed_by[0].emplace(preview(0)),
                placed_by[1 + mark.axis].emplace(preview(1 + mark.axis)),
                wanted};
  const Rect data = area();
  const Vec2 origin = measured(ui).rect.origin();
  const float reach = edit.has_x && edit.has_y ? point_reach : line_reach;
  const auto content = [&] {
    const Cursor cursor = !edit.has_y   ? Cursor::ResizeX
                          : !edit.has_x ? Cursor::ResizeY
                                        : Cursor::Move;
    Response result;
    if (options.interactive) {
      result = interact(ui, {.focusable = true, .keys_click = false, .cursor = cursor});
      edit.follow(ui, result);
    }
    const bool shown = edit.in_view();
    const Vec2 corner{edit.has_x && shown ? edit.x.clamped_pixel(edit.value.x) - reach : data.x,
                      edit.has_y && shown ? edit.y.clamped_pixel(edit.value.y) - reach : data.y};
    set_floating(ui, {.offset = corner - origin, .passthrough = !shown && !result.held});
    mark.active = result.hovered || result.held || (result.focused && focus_visible(ui));
    mark.held = result.held;
    describe_mark(*this, name, edit, mark);
    return result;
  };
  const Response result = box(ui,
                              {.key = wanted.key,
                               .width = edit.has_x ? 2 * reach : data.width,
                               .height = edit.has_y ? 2 * reach : data.height,
                               .look = {.radius = reach}},
                              content, where);
  if (x != nullptr) mark.x = *x = edit.value.x;
  if (y != nullptr) mark.y = *y = edit.value.y;
  mark.movable = true;
  scene.marks.push_back(mark);
  return result;
}

void PlotPass::add_labels(const Choices& names) {
  has_labels = true;
  const auto size = static_cast<double>(names.size());
  if (const auto at = label_at(scene.pick ? scene.pick->x : -1, names.size())) {
    state.pick_label = names[*at];
  }
  for (std::size_t at = 0; copied && at < names.size(); ++at) copied_labels.emplace_back(names[at]);
  const AxisMap x = placed_by[0].emplace(preview(0));
  const double slot = x.pixel(2) - x.pixel(1);
  if (!(slot > 0) || options.bare || !options.x_ruler) return;
  const double every = std::ceil(std::min(least_label_room / slot, 1e9));
  const Vec2 origin = measured(ui).rect.origin();
  const auto width = static_cast<float>(std::min(slot * every - 4, x.length()));
  if (width < 1) return;
  const auto first =
      static_cast<std::size_t>(std::ceil(std::clamp(x.range.low, 0.0, size) / every) * every);
  for (std::size_t at = first; at < names.size() && static_cast<double>(at) <= x.range.high;
       at += static_cast<std::size_t>(every)) {
    const Vec2 place{x.clamped_pixel(static_cast<double>(at)), area().bottom() + 5};
    const auto label = [&] {
      set_floating(ui, {.pivot = {0.5F, 0}, .offset = place - origin, .passthrough = true});
      set_text(ui, names[at], tick_style(ui.theme()));
    };
    box(ui, {.key = ~std::uint64_t{at}, .width = width, .align_x = Align::Center}, label);
  }
  labels_below = area().bottom();
}

}  // namespace detail

void Plot::labels(const Choices& names) { pass_.add_labels(names); }

Response Plot::drag_point(std::string_view name, double& x, double& y,
                          const PlotMarkOptions& options, CallSite site) {
  return pass_.drag(name, &x, &y, options, site);
}

Response Plot::drag_x(std::string_view name, double& x, const PlotMarkOptions& options,
                      CallSite site) {
  return pass_.drag(name, &x, nullptr, options, site);
}

Response Plot::drag_y(std::string_view name, double& y, const PlotMarkOptions& options,
                      CallSite site) {
  return pass_.drag(name, nullptr, &y, options, site);
}

void Plot::mark_x(std::string_view name, double x, const PlotMarkOptions& options) {
  pass_.scene.marks.emplace_back(detail::plain_mark(pass_, name, options)).x = x;
}

void Plot::mark_y(std::string_view name, double y, const PlotMarkOptions& options) {
  pass_.scene.marks.emplace_back(detail::plain_mark(pass_, name, options)).y = y;
}

}  // namespace zui
