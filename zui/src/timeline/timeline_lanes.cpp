// The boxes in a timeline's lanes: names, custom lanes, the spans that scripts and screen readers
// can reach, and the card.

#include <algorithm>
#include <cmath>

#include <zui/ui/edits.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>

#include "timeline_widget.hpp"

namespace zui::detail {
namespace {

/// How many spans get a node in the semantic tree, besides the selected one.
constexpr std::size_t node_budget = 400;
constexpr std::size_t measured_names = 500;
constexpr float card_width = 420;
constexpr std::size_t longest_card_name = 600;

/// The custom lanes that the last pass declared.
struct DeclaredLanes {
  std::vector<LaneIndex> last;
  std::vector<LaneIndex> now;
};

BoxKey custom_key(LaneIndex lane) { return std::uint64_t{2} << 32U | lane; }

float name_indent(const Theme& theme, const LaneEntry& entry) {
  return theme.icon_size + 6 + (entry.grouped ? theme.gap : 0);
}

std::string_view name_of(const SpanStore& store, const LaneEntry& entry) {
  const TimelineLane& lane = store.lanes[entry.lane].described;
  return entry.heading ? lane.group : lane.name;
}

void card_row(Ui& ui, std::string_view name, std::string_view value) {
  row(ui, {.key = name}, [&] {
    semantics(ui, {.role = Role::Label, .name = name, .value = value});
    box(ui, {.width = ui.theme().label_width},
        [&] { set_text(ui, name, {.color = ui.theme().muted_text}); });
    box(ui, [&] { set_text(ui, value); });
  });
}

}  // namespace

float TimelineWidget::measure_names() const {
  const Theme& theme = ui_.theme();
  const std::span<const LaneEntry> entries = scene_.layout.entries();
  // Lanes that a closed group hides count too, so that closing it moves nothing sideways.
  float widest = 0;
  const std::size_t stride = store_.lanes.size() / measured_names + 1;
  for (std::size_t at = 0; at < store_.lanes.size(); at += stride) {
    const TimelineLane& lane = store_.lanes[at].described;
    if (lane.custom_height > 0 || (lane.name.empty() && entries.size() == 1)) continue;
    const float indent = name_indent(theme, {.grouped = !lane.group.empty()});
    widest = std::max(widest, indent + measure_text(ui_, lane.name).x + theme.field_padding + 1);
  }
  return std::ceil(widest);
}

void TimelineWidget::declare_entries() {
  scene_.find_strips(scene_.track.map);
  spare_nodes_ = node_budget;
  strips_left_ = scene_.strips.size();

  const LaneEntry* toggled = nullptr;
  std::span<const Strip> strips = scene_.strips;
  const double bottom = scene_.scroll + lanes_rect_.height;
  for (const LaneEntry& entry : scene_.layout.between(scene_.scroll, bottom)) {
    std::size_t own = 0;
    while (own < strips.size() && strips[own].entry == &entry) ++own;
    if (declare_heading(entry, strips.first(own))) toggled = &entry;
    strips = strips.subspan(own);
  }
  declare_custom_lanes();
  if (toggled != nullptr) fold(*toggled, !toggled->folded);
}

// They come after all that reads `strips`, since the program's code may change the rows.
void TimelineWidget::declare_custom_lanes() {
  auto& customs = state<DeclaredLanes>(ui_);
  customs.last.swap(customs.now);
  customs.now.clear();
  const double bottom = scene_.scroll + lanes_rect_.height;
  for (const LaneEntry& entry : scene_.layout.between(scene_.scroll, bottom)) {
    if (entry.custom && !entry.folded) {
      declare_custom_lane(entry);
      customs.now.push_back(entry.lane);
    }
  }
  for (const LaneIndex lane : customs.last) {
    const LaneEntry* entry = scene_.layout.entry_of(lane);
    if (entry == nullptr || std::ranges::count(customs.now, lane) > 0) continue;
    if (!end_edits(ui_, custom_key(lane))) continue;
    declare_custom_lane({.lane = lane, .top = bottom, .height = entry->height});
  }
}

void TimelineWidget::declare_custom_lane(const LaneEntry& entry) {
  const double line = scene_.layout.metrics().line();
  box(ui_,
      {.key = custom_key(entry.lane),
       .width = grow(),
       .height = static_cast<float>(std::max(entry.height - line - 1, 0.0))},
      [&] {
        set_floating(ui_, {.offset = {0, static_cast<float>(entry.top + line - scene_.scroll)}});
        options_.custom_lane(entry.lane);
      });
}

// A lane's name stays in view for as long as any of its rows does.
bool TimelineWidget::declare_heading(const LaneEntry& entry, std::span<const Strip> strips) {
  const Theme& theme = ui_.theme();
  const auto line = static_cast<float>(scene_.layout.metrics().line());
  const bool wide = entry.heading || entry.custom;
  const double end = entry.top - scene_.scroll + (wide ? line : entry.height);
  const auto top =
      static_cast<float>(std::min(std::max(entry.top - scene_.scroll, 0.0), end - line));
  const float height = static_cast<float>(std::min<double>(end, lanes_rect_.height + line)) - top;
  const float width =
      wide ? lanes_rect_.width : TimelineScene::span_area(scene_.track.map).x - lanes_rect_.x;
  const std::string_view name = name_of(store_, entry);

  const auto body = [&] {
    set_floating(ui_, {.offset = {0, top}});
    const Response response = entry.foldable ? interact(ui_, {.has_shortcut = true}) : Response{};
    if (response.pressed) set_focus(ui_, memory_.lanes_id);
    const bool current = &entry == cursor_entry();
    if (current && !shown_.selected) {
      set_look(ui_, {.background = theme.selected_row});
    } else if (response.hovered) {
      set_look(ui_, {.background = response.held ? theme.field_pressed : theme.field});
    }
    const float indent = name_indent(theme, entry);
    if (width > indent && entry.foldable) {
      paint(
          ui_,
          [](Painter& painter, Vec2 at, Icon arrow) {
            painter.icon(painter.rect().origin() + at, arrow, painter.theme().muted_text);
          },
          Vec2{indent - theme.icon_size / 2 - 2, line / 2},
          entry.folded ? Icon::ChevronRight : Icon::ChevronDown);
    }
    if (width > indent) {
      // Threads' names often differ only in their ends.
      const TextStyle style{.font = entry.heading ? FontId::Semibold : FontId::Regular,
                            .overflow = Overflow::EllipsisMiddle};
      box(ui_, {.width = grow(), .height = line, .padding = {indent, 0, theme.field_padding, 0}},
          [&] { set_text(ui_, name, style); });
      if (contains_pointer(ui_) &&
          measure_text(ui_, name, style).x > width - indent - theme.field_padding) {
        tooltip(ui_, name);
      }
    }
    for (const Strip& strip : strips) declare_spans(strip, lanes_rect_.origin() + Vec2{0, top});
    semantics(ui_, {.role = Role::TreeItem,
                    .name = name.empty() ? "Lane" : name,
                    .expanded = entry.foldable ? std::optional(!entry.folded) : std::nullopt});
    if (ui_.assisted()) {
      semantic_details(ui_,
                       {.current = current && !shown_.selected, .level = entry.grouped ? 2 : 1});
    }
    return response.clicked;
  };
  const BoxKey key = std::uint64_t{entry.heading} << 32U | entry.lane;
  return box(ui_, {.key = key, .width = width, .height = height - 1}, body);
}

// A strip with more spans than its share of the budget offers the long ones.
void TimelineWidget::declare_spans(const Strip& strip, Vec2 origin) {
  const std::size_t share = std::max<std::size_t>(spare_nodes_ / strips_left_--, 2);
  std::vector<std::uint32_t>& chosen = scene_.starts;
  chosen.clear();
  if (strip.shown.size() <= share) {
    for (std::uint32_t at = strip.shown.first; at < strip.shown.last; ++at) chosen.push_back(at);
  } else {
    const double least = scene_.track.map.range.size() / static_cast<double>(share);
    strip.row->find_runs(strip.shown, coarseness_for(least), chosen);
    chosen.pop_back();
    std::erase_if(chosen, [&](std::uint32_t at) {
      return strip.row->spans()[at].end - strip.row->spans()[at].begin < least;
    });
    if (const SpanPlace* place = shown_.selected ? &store_.places[*shown_.selected] : nullptr;
        place != nullptr && store_.row_of(*place) == strip.row &&
        place->position - strip.shown.first < strip.shown.size()) {
      const auto at = std::ranges::lower_bound(chosen, place->position);
      if (at == chosen.end() || *at != place->position) chosen.insert(at, place->position);
    }
  }
  spare_nodes_ -= std::min(spare_nodes_, chosen.size());
  for (const std::uint32_t position : chosen) declare_span(strip, position, origin);
}

void TimelineWidget::declare_span(const Strip& strip, std::uint32_t position, Vec2 origin) {
  const AxisMap& map = scene_.track.map;
  const RowSpan& span = strip.row->spans()[position];
  const Rect area = TimelineScene::span_area(map);
  const Rect rect = scene_.span_rect(map, span, strip.markers(), strip.y)
                        .intersect({area.x, strip.y, area.width, area.height});
  box(ui_, {.key = span.index, .width = rect.width, .height = rect.height}, [&] {
    set_floating(ui_, {.offset = rect.origin() - origin, .passthrough = true});
    if (ui_.assisted()) {
      // The pointer passes through to the lanes, so this is a screen reader's click.
      if (interact(ui_, {.has_shortcut = true}).clicked) shown_.reveal(span.index);
      const int lane_level = strip.entry->grouped ? 2 : 1;
      const int depth = strip.markers() ? 0 : static_cast<int>(strip.row_number);
      semantic_details(ui_, {.current = span.index == shown_.selected,
                             .level = lane_level + 1 + depth,
                             .position = position + 1,
                             .siblings = strip.row->size()});
    }
    const std::string_view name = store_.name_of(span);
    const AxisText value = strip.markers() ? axis_text(axis_.options, span.begin)
                           : span.end == unfinished
                               ? AxisText("unfinished")
                               : axis_length_text(axis_.options, span.end - span.begin);
    semantics(ui_, {.role = Role::TreeItem,
                    .name = !name.empty()     ? name
                            : strip.markers() ? "Marker"
                                              : "Span",
                    .value = value.view(),
                    .selected = span.index == shown_.selected});
  });
}

void TimelineWidget::declare_card() {
  const bool by_key = memory_.pointer_at_key && response_.focused && shown_.selected;
  const std::optional<SpanIndex> index = by_key ? shown_.selected : scene_.hovered;
  const AxisMap& map = scene_.track.map;
  const std::optional<Rect> rect = index ? scene_.span_rect(map, *index) : std::nullopt;
  if (!rect || pointer_captured(ui_)) return;
  Rect anchor = rect->intersect(TimelineScene::span_area(map));
  if (anchor.empty()) return;
  if (!by_key)
    anchor = {static_cast<float>(pointer_input(ui_).position.x), rect->y, 0, rect->height};

  const Theme& theme = ui_.theme();
  const RowSpan span = store_.stored(*index);
  const bool marker = store_.places[*index].row == SpanPlace::Marker;
  const auto content = [&] {
    set_floating(ui_, {.layer = Layer::Tooltip,
                       .anchor = {0, 1},
                       .offset = {by_key ? 0.0F : 12, by_key ? 4.0F : 12},
                       .passthrough = true});
    const std::string_view name = store_.name_of(span);
    semantics(ui_, {.role = Role::Tooltip, .name = name});
    if (!name.empty()) {
      const bool wraps = name.size() <= longest_card_name;
      box(ui_, [&] {
        set_text(
            ui_, name,
            {.font = FontId::Semibold, .overflow = wraps ? Overflow::Wrap : Overflow::Ellipsis});
      });
    }
    const double pixel = map.range.size() / map.length();
    const double length = span.end - span.begin;
    if (!marker) {
      card_row(
          ui_, "Duration",
          span.end == unfinished ? "unfinished" : axis_length_text(axis_.options, length).view());
    }
    const double resolution = length > 0 ? std::min(pixel, length / 10) : pixel;
    card_row(ui_, marker ? "Time" : "Start",
             axis_text(axis_.options, span.begin, resolution).view());
    const Positions merged = store_.row_of(store_.places[*index])
                                 ->within(span.begin - pixel / 2, span.begin + pixel / 2);
    if (length < pixel && merged.size() > 3)
      card_row(ui_, "Nearby", std::to_string(merged.size() - 1) + " more");
    options_.card(*index);
  };
  box(ui_, {.width = 0, .height = anchor.height}, [&] {
    set_floating(ui_, {.offset = anchor.origin() - lanes_rect_.origin(), .passthrough = true});
    column(ui_,
           {.key = *index,
            .width = fit().at_most(card_width),
            .gap = 2,
            .padding = {theme.field_padding, theme.gutter + 2},
            .look = {theme.popup, theme.line, theme.control_radius}},
           content);
  });
}

}  // namespace zui::detail
