#include <algorithm>
#include <cmath>
#include <utility>

#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/containers.hpp>

#include "frame/widget_support.hpp"
#include "timeline_widget.hpp"
#include "widgets/scrolling.hpp"

namespace zui {
namespace detail {
namespace {

/// Room for the scroll bar, after the axis.
constexpr float bar_room = 12;
constexpr float widest_names = 220;
/// A revealed span that is narrower than this many pixels is zoomed in on.
constexpr double least_revealed = 4;

const SpanStore& attach(TimelineScene& scene, const TimelineData& data) {
  std::shared_ptr<SpanStore> store = SpanStore::of(data);
  if (store != scene.store) {
    scene.layout.invalidate();
    scene.search.invalidate();
    scene.labels.invalidate();
    scene.store = std::move(store);
  }
  return *scene.store;
}

}  // namespace

TimelineWidget::TimelineWidget(Ui& ui, std::string_view name, const TimelineData& data,
                               TimelineState& shown, const TimelineOptions& options)
    : ui_(ui),
      name_(name),
      shown_(shown),
      options_(options),
      axis_(options.axis != nullptr ? *options.axis : shown.axis),
      memory_(state<TimelineMemory>(ui)),
      scene_(*memory_.scene),
      store_(attach(scene_, data)) {
  extent_.add(options.extent);
  extent_.add(store_.first_time);
  extent_.add(store_.last_time);
}

TimelineResponse TimelineWidget::declare() {
  const Theme& theme = ui_.theme();
  semantics(ui_, {.role = Role::Group, .name = name_});
  set_look(ui_, {.background = theme.panel});
  if (!is_shown(shown_.selected)) select({});
  if (shown_.selected) memory_.cursor.reset();
  scene_.search.update(store_, options_);
  scene_.labels.use(text_engine(ui_), {FontId::Regular, (theme.font_size - 1) * ui_.scale()});
  lay_out();
  const float width = measured_box(ui_).rect.width;
  name_width_ = options_.name_width >= 0 ? std::min(options_.name_width, width / 2)
                                         : std::min({memory_.widest_name, widest_names, width / 3});

  declare_ruler();
  // Lanes that do not fit scroll, so the timeline's own limits decide the height.
  Size height = grow();
  if (options_.height.rule == Size::Rule::Fit) {
    const double ruler = theme.row_height;
    const double lanes = std::clamp(scene_.layout.height(), scene_.layout.metrics().line(), 1e6);
    const double whole =
        std::max<double>(std::min<double>(ruler + lanes, options_.height.max), options_.height.min);
    height = static_cast<float>(std::max(whole - ruler, 0.0));
  }
  box(ui_, {.width = grow(), .height = height}, [&] { declare_lanes(); });
  return response_;
}

void TimelineWidget::lay_out() {
  const auto snap = [&](double length) {
    return std::max(1.0, std::round(length * ui_.scale())) / ui_.scale();
  };
  const LaneMetrics metrics{snap(ui_.theme().row_height - 4), snap(3)};
  if (scene_.layout.update(store_, shown_.folds_, metrics, shown_.scroll_)) {
    memory_.widest_name = measure_names();
  }
}

AxisTrackOptions TimelineWidget::track_options() const {
  return {.data = extent_, .before = name_width_ + lane_margin, .after = bar_room};
}

double TimelineWidget::most_scroll() const {
  const double spare = scene_.layout.height() - lanes_rect_.height;
  return spare > 0.5 ? spare : 0;
}

void TimelineWidget::declare_lanes() {
  lanes_rect_ = measured_box(ui_).rect;
  memory_.lanes_id = ui_.id();
  const Response response = interact(ui_, {.focusable = true, .keys_click = false, .wheel = true});
  const EditPhases playhead = response_;
  static_cast<Response&>(response_) = response;
  static_cast<EditPhases&>(response_) = playhead;
  response_.clicked = false;
  if (!lanes_rect_.empty()) serve_request();
  if (pending_key(ui_) && !pointer_captured(ui_)) take_keys();
  take_pointer(response);

  AxisTrackOptions options = track_options();
  options.wheel = most_scroll() > 0 ? AxisWheel::WithCtrl : AxisWheel::Auto;
  options.left_drag = memory_.drag == Drag::Pan;
  options.double_click = !response_.activated;
  scene_.track = axis_track(ui_, axis_, options);
  double& scroll = shown_.scroll_;
  scroll -= scene_.track.unused_wheel * wheel_step(ui_.theme());
  if (const auto dragged = dragged_bar(ui_, Flow::Column)) scroll = *dragged * most_scroll();
  if (const auto focused = focus_to_reveal(ui_); focused && !response.focused) {
    scroll_to(scene_.scroll + focused->y - lanes_rect_.y, focused->height);
  }
  publish();

  paint(
      ui_, [](Painter& painter, const auto& scene) { draw_lanes(painter, *scene); }, memory_.scene);
  declare_entries();
  box(ui_, {.width = grow(), .height = grow()}, [&] {
    set_floating(ui_, {.passthrough = true});
    paint(
        ui_, [](Painter& painter, const auto& scene) { draw_overlay(painter, *scene); },
        memory_.scene);
  });
  if (shown_.playhead) declare_range_label(scene_.track.map, true);
  if (most_scroll() > 0) {
    double position = scroll / most_scroll();
    if (scroll_bar(ui_, Flow::Column, position, lanes_rect_.height / scene_.layout.height())) {
      scroll = position * most_scroll();
    }
  }
  declare_card();
  set_scrolling(ui_, {});
  allow_wheel(ui_, {.up = scroll > 0, .down = scroll < most_scroll()});
  semantics(ui_, {.role = Role::Tree,
                  .name = name_,
                  .value = shown_.selected ? store_.name_of(store_.stored(*shown_.selected)) : ""});
}

void TimelineWidget::publish() {
  if (!lanes_rect_.empty()) shown_.scroll_ = std::clamp(shown_.scroll_, 0.0, most_scroll());
  scene_.scroll = std::round(shown_.scroll_ * ui_.scale()) / ui_.scale();
  scene_.selected = shown_.selected;
  const bool points = response_.hovered && !response_.dragged;
  scene_.hovered = points ? span_at(pointer_input(ui_).position) : std::nullopt;
  response_.hovered_span = scene_.hovered;
  scene_.range = {};
  scene_.range.add(shown_.range);
  scene_.playhead =
      shown_.playhead && std::isfinite(*shown_.playhead) ? shown_.playhead : std::nullopt;

  const std::size_t count = scene_.search.count();
  const std::size_t number =
      shown_.selected ? scene_.search.number_of(store_, *shown_.selected) : 0;
  // A label above the timeline may show these.
  if (count != shown_.match_count_ || number != shown_.match_number_) request_refresh(ui_);
  shown_.match_count_ = count;
  shown_.match_number_ = number;
}

void TimelineWidget::serve_request() {
  using Request = TimelineState::Request;
  const Request request = std::exchange(shown_.request_, {});
  if (request.kind == Request::None) return;
  std::optional<SpanIndex> span = request.span;
  if (request.kind == Request::NextMatch || request.kind == Request::PreviousMatch) {
    span = scene_.search.step(store_, shown_.selected, request.kind == Request::NextMatch);
  }
  if (!span || !is_shown(span)) return;
  select(span);
  scroll_to(*span);
  const AxisRange times = times_of(*span);
  const double pixels = std::max<double>(lanes_rect_.width - name_width_, 1);
  if (request.kind == Request::Zoom && times.size() > 0) {
    zoom_to(times);
  } else if (times.size() > 0 && times.size() / axis_.range().size() * pixels < least_revealed) {
    const double around = times.size() * 5;
    axis_.show({times.low - around, times.high + around});
  } else {
    pan_to(*span);
  }
  request_refresh(ui_);
}

bool TimelineWidget::is_shown(std::optional<SpanIndex> span) const {
  return !span || (*span < store_.places.size() && store_.row_of(store_.places[*span]) != nullptr);
}

void TimelineWidget::select(std::optional<SpanIndex> span) {
  memory_.cursor.reset();
  if (std::exchange(shown_.selected, span) != span) response_.selection_changed = true;
}

void TimelineWidget::set_range(AxisRange range) {
  if (std::exchange(shown_.range, range) != range) response_.range_changed = true;
}

AxisRange TimelineWidget::times_of(SpanIndex span) const {
  const RowSpan& stored = store_.stored(span);
  return {stored.begin, store_.end_of(stored)};
}

void TimelineWidget::fold(const LaneEntry& entry, bool folded) {
  if (!entry.foldable || entry.folded == folded) return;
  std::vector<std::string>& closed = shown_.folds_.closed_groups;
  const std::string& group = store_.lanes[entry.lane].described.group;
  if (!entry.heading) {
    shown_.set_collapsed(entry.lane, folded);
  } else if (folded) {
    closed.push_back(group);
  } else {
    std::erase(closed, group);
  }
  lay_out();
  ui_.request_pass();
}

void TimelineWidget::scroll_to(double top, double height) {
  shown_.scroll_ = std::min(top, std::max(shown_.scroll_, top + height - lanes_rect_.height));
}

void TimelineWidget::scroll_to(SpanIndex span) {
  const SpanPlace& place = store_.places[span];
  const LaneLayout& layout = scene_.layout;
  if (layout.entry_of(place.lane)->heading) fold(*layout.entry_of(place.lane), false);
  if (!layout.entry_of(place.lane)->strip_of(place)) fold(*layout.entry_of(place.lane), false);
  const LaneEntry& entry = *layout.entry_of(place.lane);
  // With a row to spare on either side, the span's parent and children show too.
  const double pitch = layout.metrics().pitch;
  const double spare = std::clamp((lanes_rect_.height - pitch) / 2, 0.0, layout.metrics().line());
  scroll_to(layout.strip_top(entry, entry.strip_of(place).value_or(0)) - spare, pitch + 2 * spare);
}

void TimelineWidget::pan_to(SpanIndex span) {
  const AxisRange times = times_of(span);
  const AxisRange view = axis_.range();
  const double seen = std::min(times.high, view.high) - std::max(times.low, view.low);
  if (seen >= times.size() || seen >= view.size() / 4) return;
  const double margin = view.size() / 10;
  const double length = std::min(times.size(), view.size() - 2 * margin);
  axis_.reveal(times.low < view.low ? AxisRange{times.high - length - margin, times.high + margin}
                                    : AxisRange{times.low - margin, times.low + length + margin});
}

void TimelineWidget::zoom_to(AxisRange times) {
  const double margin = times.size() / 20;
  if (margin > 0) axis_.show({times.low - margin, times.high + margin});
}

}  // namespace detail

namespace {

/// Returns which span of `now` the span `index` of `old` has become.
std::optional<SpanIndex> find_again(const detail::SpanStore& old, SpanIndex index,
                                    const detail::SpanStore& now) {
  const auto lane_of = [](const detail::SpanStore& store, SpanIndex at) -> const std::string& {
    return store.lanes[store.places[at].lane].described.name;
  };
  const detail::RowSpan& span = old.stored(index);
  const auto is_namesake = [&](SpanIndex at) {
    return at < now.places.size() && now.name_of(now.stored(at)) == old.name_of(span) &&
           lane_of(now, at) == lane_of(old, index);
  };
  const auto is_same = [&](SpanIndex at) {
    return is_namesake(at) && now.stored(at).begin == span.begin;
  };
  if (is_same(index)) return index;
  for (SpanIndex at = 0; at < now.places.size(); ++at) {
    if (is_same(at)) return at;
  }
  // It has moved in time.
  if (is_namesake(index) && now.places.size() == old.places.size()) return index;
  return std::nullopt;
}

/// Declares a timeline whose TimelineState the program cannot reach, and so cannot put right when
/// other data takes the place of the old.
TimelineResponse with_own_state(Ui& ui, std::string_view name, const TimelineData& data,
                                const TimelineOptions& options) {
  auto& shown = state<TimelineState>(ui);
  const auto& old = state<detail::TimelineMemory>(ui).scene->store;
  const std::optional<SpanIndex> before = shown.selected;
  if (const auto now = detail::SpanStore::of(data); before && old && old != now) {
    shown.selected = find_again(*old, *before, *now);
  }
  const bool followed = shown.selected != before;
  TimelineResponse response = detail::TimelineWidget(ui, name, data, shown, options).declare();
  response.selection_changed = response.selection_changed || followed;
  return response;
}

/// The state of a timeline() that is given its spans in every pass.
struct ListedSpans {
  std::vector<TimelineSpan> spans;
  TimelineData data;

  void update(std::span<const TimelineSpan> now) {
    const auto same = [](const TimelineSpan& a, const TimelineSpan& b) {
      const auto equal = [](double x, double y) {
        return x == y || (std::isnan(x) && std::isnan(y));
      };
      return a.name == b.name && a.lane == b.lane && a.color == b.color &&
             equal(a.begin, b.begin) && a.end.has_value() == b.end.has_value() &&
             equal(a.end.value_or(0), b.end.value_or(0));
    };
    if (std::ranges::equal(spans, now, same)) return;
    spans.assign(now.begin(), now.end());
    data = {};
    detail::NameTable lanes;
    for (const TimelineSpan& span : spans) {
      const LaneIndex lane = lanes.intern(span.lane);
      if (lane == data.lane_count()) data.add_lane({.name = std::string(span.lane)});
      if (span.end) {
        data.add_span(lane, span.name, span.begin, *span.end, span.color);
      } else {
        data.add_marker(lane, span.name, span.begin, span.color);
      }
    }
  }
};

TimelineResponse timeline_box(Ui& ui, const TimelineOptions& options, CallSite site,
                              FunctionRef<TimelineResponse()> body) {
  TimelineResponse response;
  column(
      ui,
      {.key = options.key,
       .width = options.width,
       .height = options.height,
       .disabled = options.disabled},
      [&] { response = body(); }, site);
  return response;
}

}  // namespace

TimelineState::TimelineState() : axis({.scale = AxisScale::Duration, .limit_to_data = true}) {}
TimelineState::TimelineState(const TimelineState& other) = default;
TimelineState::TimelineState(TimelineState&& other) noexcept = default;
TimelineState& TimelineState::operator=(const TimelineState& other) = default;
TimelineState& TimelineState::operator=(TimelineState&& other) noexcept = default;
TimelineState::~TimelineState() = default;

void TimelineState::set_collapsed(LaneIndex lane, bool collapsed) {
  auto fold = std::ranges::lower_bound(folds_.lanes, lane, {}, &detail::LaneFolds::Fold::lane);
  if (fold == folds_.lanes.end() || fold->lane != lane) fold = folds_.lanes.insert(fold, {lane});
  fold->closed = collapsed;
}

TimelineResponse timeline(Ui& ui, std::string_view name, const TimelineData& data,
                          TimelineState& shown, const TimelineOptions& options, CallSite site) {
  return timeline_box(ui, options, site, [&] {
    return detail::TimelineWidget(ui, name, data, shown, options).declare();
  });
}

TimelineResponse timeline(Ui& ui, std::string_view name, const TimelineData& data,
                          const TimelineOptions& options, CallSite site) {
  return timeline_box(ui, options, site, [&] { return with_own_state(ui, name, data, options); });
}

TimelineResponse timeline(Ui& ui, std::string_view name, std::span<const TimelineSpan> spans,
                          const TimelineOptions& options, CallSite site) {
  return timeline_box(ui, options, site, [&] {
    auto& listed = state<ListedSpans>(ui);
    listed.update(spans);
    return with_own_state(ui, name, listed.data, options);
  });
}

}  // namespace zui
