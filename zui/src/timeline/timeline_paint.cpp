#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "timeline_scene.hpp"

namespace zui::detail {
namespace {

// Twelve hues of equal lightness and chroma in Oklab, for light text and for dark.
constexpr std::array deep_hues{rgb(0x924B4C), rgb(0x8E522E), rgb(0x7F5C15), rgb(0x5C6B26),
                               rgb(0x367245), rgb(0x007465), rgb(0x007181), rgb(0x256A94),
                               rgb(0x486199), rgb(0x635995), rgb(0x7B5085), rgb(0x8B4B6B)};
constexpr std::array pale_hues{rgb(0xF8A8A8), rgb(0xF3AF89), rgb(0xE1BA79), rgb(0xB9CA84),
                               rgb(0x94D3A1), rgb(0x76D5C3), rgb(0x70D2E3), rgb(0x87C9F8),
                               rgb(0xA3C0FF), rgb(0xC0B7FB), rgb(0xDDADE7), rgb(0xF0A8CA)};

/// A view in which more runs than this could show is drawn with longer cells.
constexpr double run_budget = 36'000;
/// Markers beyond this many in view are drawn as ticks.
constexpr std::size_t diamond_budget = 3000;
constexpr float least_label_ems = 2.75F;

/// Whether white has more contrast with a colour than black has.
bool is_dark(Color color) {
  static const std::array<float, 256> linear = [] {
    std::array<float, 256> levels{};
    for (std::size_t at = 0; at < levels.size(); ++at) {
      const float level = static_cast<float>(at) / 255;
      levels[at] = level <= 0.04045F ? level / 12.92F : std::pow((level + 0.055F) / 1.055F, 2.4F);
    }
    return levels;
  }();
  return 0.2126F * linear[color.r] + 0.7152F * linear[color.g] + 0.0722F * linear[color.b] < 0.179F;
}

/// The fills of spans or of markers.
class Fills {
 public:
  Fills(const Theme& theme, bool markers, bool searching)
      : background_(theme.panel), strength_(searching ? 0.3F : 1) {
    const bool dark = is_dark(theme.panel);
    const bool high_contrast = theme.field_border.a > 0;
    hues_ = dark == (markers || high_contrast) ? pale_hues : deep_hues;
    for (Color& hue : hues_) hue = mix(background_, hue, strength_);
    match = dark ? rgb(0xFFC24B) : rgb(0xE88600);
  }

  Color of(const SpanKind& kind) const {
    if (kind.color.a == 0) return hues_[kind.hash % hues_.size()];
    const auto [r, g, b, a] = kind.color;
    return mix(background_, {r, g, b, 255}, strength_ * static_cast<float>(a) / 255);
  }

  Color match;

 private:
  Color background_;
  float strength_;
  std::array<Color, deep_hues.size()> hues_{};
};

void draw_diamond(Painter& painter, Vec2 at, float radius, Color color) {
  const std::array corners{at + Vec2{0, -radius}, at + Vec2{radius, 0}, at + Vec2{0, radius},
                           at + Vec2{-radius, 0}};
  painter.polygon(corners, color);
}

/// Draws the strips in view. Horizontal places are whole physical pixels here.
class StripPainter {
 public:
  StripPainter(Painter& painter, TimelineScene& scene, const AxisMap& map)
      : painter_(painter),
        scene_(scene),
        store_(*scene.store),
        map_(map),
        area_(snap_to_pixels(TimelineScene::span_area(map), painter.scale())),
        unit_(1 / painter.scale()),
        per_time_(map.length() * painter.scale() / map.range.size()),
        origin_(map.start * painter.scale() + 0.5),
        gap_(std::max(1, static_cast<std::int32_t>(painter.scale()))),
        inset_(static_cast<std::int32_t>(4 * painter.scale())),
        height_(static_cast<float>(scene.layout.metrics().pitch) - logical(gap_)),
        text_size_(painter.theme().font_size - 1),
        least_label_(static_cast<std::int32_t>(least_label_ems * text_size_ * painter.scale())),
        span_fills_(painter.theme(), false, scene.search.active()),
        marker_fills_(painter.theme(), true, scene.search.active()) {}

  void draw() {
    // Cells are about a pixel wide. On a logarithmic axis, that is where pixels are shortest.
    const double pixel = map_.value(map_.start + unit_) - map_.range.low;
    const Coarseness finest = coarseness_for(1.5 * (map_.log ? pixel : 1 / per_time_));
    Coarseness level = finest;
    while (level < coarsest && expected_runs(level) > run_budget) ++level;
    const auto marker_rows =
        static_cast<std::size_t>(std::ranges::count_if(scene_.strips, &Strip::markers));
    double spare = run_budget - expected_runs(level);
    for (const Strip& strip : scene_.strips) {
      const double expected = std::min<double>(strip.shown.size(), cells(level));
      gather(strip, strip.shown.size() > expected ? level : finest);
      // Where long spans and short ones take turns, a cell has two runs. The next level makes up
      // for it.
      spare -= static_cast<double>(scene_.runs.size()) - expected;
      if (spare < -run_budget / 50 && level < coarsest) {
        ++level;
        spare = run_budget;
      }
      if (strip.markers()) {
        draw_markers(strip,
                     scene_.runs.size() <= diamond_budget / marker_rows &&
                         logical(area_.width) >= 4.0F * static_cast<float>(scene_.runs.size()));
      } else {
        draw_spans(strip);
      }
    }
  }

 private:
  float logical(std::int32_t pixels) const { return static_cast<float>(pixels) * unit_; }

  std::int32_t pixel_of(double time) const {
    const double x = map_.log ? map_.pixel(time) * painter_.scale() + 0.5
                              : (time - map_.range.low) * per_time_ + origin_;
    return static_cast<std::int32_t>(std::min(std::max(left_limit_, x), right_limit_));
  }

  double cells(Coarseness level) const { return map_.range.size() / cell_length(level) + 1; }

  double expected_runs(Coarseness level) const {
    const double most = cells(level);
    double runs = 0;
    for (const Strip& strip : scene_.strips) runs += std::min<double>(strip.shown.size(), most);
    return runs;
  }

  /// Reads the runs' ends in a loop with no branch, so that their cache misses overlap. A run takes
  /// the colour of its last span, which tends to be a long one.
  void gather(const Strip& strip, Coarseness level) {
    strip.row->find_runs(strip.shown, level, scene_.starts);
    const std::uint32_t* start = scene_.starts.data();
    const RowSpan* const spans = strip.row->spans().data();
    scene_.runs.resize(scene_.starts.size() - 1);
    for (RowSpan& run : scene_.runs) {
      run = spans[start[1] - 1];
      run.begin = spans[*start++].begin;
    }
    const RowMatches& found = scene_.search.in_row(strip.entry->lane, strip.row_number);
    matches_ = found.count() > 0 ? &found : nullptr;
    matches_passed_ = found.count_before(strip.shown.first);
  }

  bool is_single(std::size_t run) const { return scene_.starts[run + 1] == scene_.starts[run] + 1; }

  /// Call it for each run in turn.
  Color fill_of(std::size_t run, const Fills& fills) {
    if (matches_ != nullptr) {
      const std::uint32_t passed = matches_->count_before(scene_.starts[run + 1]);
      if (std::exchange(matches_passed_, passed) != passed) return fills.match;
    }
    return fills.of(store_.kinds[scene_.runs[run].kind]);
  }

  void draw_label(const RowSpan& span, std::int32_t left, std::int32_t room, float y, Color color) {
    const std::string_view text = scene_.labels.fit(store_, store_.kinds[span.kind].name, room);
    if (text.empty()) return;
    painter_.text({logical(left), y + height_ / 2}, text, {color, text_size_}, {0, 0.5F});
  }

  void draw_spans(const Strip& strip) {
    std::int32_t taken = std::numeric_limits<std::int32_t>::min();
    for (std::size_t at = 0; at < scene_.runs.size(); ++at) {
      const RowSpan& run = scene_.runs[at];
      const std::int32_t begin = pixel_of(run.begin);
      std::int32_t right = std::max(pixel_of(store_.end_of(run)), begin + 1);
      // A span gives up its first pixel to one that has no other.
      const std::int32_t left = std::min(std::max(begin, taken), right - 1);
      right -= right - left > 3 * gap_ && is_single(at) ? gap_ : 0;
      taken = right;
      const Rect rect{logical(left), strip.y, logical(right - left), height_};
      const Color fill = fill_of(at, span_fills_);
      // The label stays in view while its span slides out.
      const std::int32_t from = std::max(left, area_.x);
      const std::int32_t room = std::min(right, area_.right()) - from;
      if (room < least_label_ || !is_single(at)) {
        painter_.fill(rect, fill);
        continue;
      }
      painter_.fill(rect, fill, 2);
      const bool dimmed = scene_.search.active() && fill != span_fills_.match;
      const Color ink =
          mix(is_dark(fill) ? rgb(0xFFFFFF) : rgb(0x000000), fill, dimmed ? 0.22F : 0);
      draw_label(run, from + inset_, room - inset_ - gap_, strip.y, ink);
    }
  }

  void draw_markers(const Strip& strip, bool diamonds) {
    const auto reach = static_cast<std::int32_t>((marker_radius + 3) * painter_.scale());
    for (std::size_t at = 0; at < scene_.runs.size(); ++at) {
      const RowSpan& run = scene_.runs[at];
      const std::int32_t x = pixel_of(run.begin);
      const std::int32_t last = pixel_of(run.end);
      const Color fill = fill_of(at, marker_fills_);
      const Vec2 center{logical(x) + unit_ / 2, strip.y + height_ / 2};
      if (!diamonds) {
        painter_.fill(
            {logical(x), center.y - marker_radius, logical(last - x + gap_), 2 * marker_radius},
            fill);
        continue;
      }
      draw_diamond(painter_, center, marker_radius, fill);
      const std::int32_t next =
          at + 1 < scene_.runs.size() ? pixel_of(scene_.runs[at + 1].begin) - reach : area_.right();
      const std::int32_t room = std::min(next, area_.right()) - x - reach;
      if (room >= least_label_ && is_single(at)) {
        draw_label(run, x + reach, room, strip.y, painter_.theme().muted_text);
      }
    }
  }

  Painter& painter_;
  TimelineScene& scene_;
  const SpanStore& store_;
  const AxisMap& map_;
  PixelRect area_;
  double left_limit_ = area_.x - 32;
  double right_limit_ = area_.right() + 32;
  float unit_;
  double per_time_;
  double origin_;
  std::int32_t gap_;
  std::int32_t inset_;
  float height_;
  float text_size_;
  std::int32_t least_label_;
  Fills span_fills_;
  Fills marker_fills_;
  const RowMatches* matches_ = nullptr;
  std::uint32_t matches_passed_ = 0;
};

void draw_entries(Painter& painter, const TimelineScene& scene, const Rect& area) {
  const Theme& theme = painter.theme();
  const Rect& box = painter.rect();
  for (const LaneEntry& entry : scene.layout.between(scene.scroll, scene.scroll + box.height)) {
    const double bottom = std::min(entry.top + entry.height - scene.scroll, box.height + 2.0);
    const float y = box.y + static_cast<float>(bottom);
    if (entry.heading) {
      const auto height = static_cast<float>(entry.height);
      painter.fill({box.x, y - height, box.width, height}, theme.tab_strip);
    } else if (area.x > box.x) {
      const float top = box.y + static_cast<float>(std::max(entry.top - scene.scroll, 0.0));
      if (!entry.custom) painter.fill({area.x - 1, top, 1, y - top}, theme.line);
    }
    painter.fill({box.x, y - 1, box.width, 1}, theme.line);
  }
}

void draw_highlight(Painter& painter, const TimelineScene& scene, const AxisMap& map,
                    std::optional<SpanIndex> span, float width) {
  const std::optional<Rect> rect = span ? scene.span_rect(map, *span) : std::nullopt;
  if (!rect) return;
  const Stroke stroke{painter.theme().text, width};
  if (scene.store->places[*span].row != SpanPlace::Marker) {
    painter.outline(rect->inset(1 - width), stroke, 1 + width);
    if (width > 1 && rect->width > 6) painter.outline(rect->inset(1), {painter.theme().panel}, 1);
    return;
  }
  const Vec2 at = rect->center();
  const float radius = marker_radius + 2;
  const std::array corners{at + Vec2{0, -radius}, at + Vec2{radius, 0}, at + Vec2{0, radius},
                           at + Vec2{-radius, 0}, at + Vec2{0, -radius}};
  painter.polyline(corners, stroke);
}

}  // namespace

Rect TimelineScene::span_area(const AxisMap& map) {
  const float left = std::clamp(static_cast<float>(map.start) - lane_margin, map.box.x,
                                std::max(map.box.x, map.box.right()));
  return {left, map.box.y, map.box.right() - left, map.box.height};
}

void TimelineScene::find_strips(const AxisMap& map) {
  strips.clear();
  if (!(map.length() > 0)) return;
  const Rect area = span_area(map);
  const double bottom = scroll + area.height;
  for (const LaneEntry& entry : layout.between(scroll, bottom)) {
    const Positions in_view = layout.strips_between(entry, scroll, bottom);
    for (std::uint32_t strip = in_view.first; strip < in_view.last; ++strip) {
      const SpanRow* row = entry.row(*store, strip);
      if (row == nullptr) continue;
      const bool markers = entry.markers && strip == 0;
      const float reach = markers ? marker_radius : 0;
      const Positions shown =
          row->within(map.value(area.x - reach), map.value(area.right() + reach));
      if (shown.size() == 0) continue;
      strips.push_back({&entry, row, markers ? SpanPlace::Marker : strip - (entry.markers ? 1 : 0),
                        area.y + static_cast<float>(layout.strip_top(entry, strip) - scroll),
                        shown});
    }
  }
}

Rect TimelineScene::span_rect(const AxisMap& map, const RowSpan& span, bool marker, float y) const {
  const float margin =
      std::max(2 * lane_margin, map.box.right() - static_cast<float>(map.end)) + 16;
  const float left = map.clamped_pixel(span.begin, margin);
  const auto height = static_cast<float>(layout.metrics().pitch) - 1;
  if (marker) return {left + 0.5F - marker_radius, y, 2 * marker_radius, height};
  const float width = map.clamped_pixel(store->end_of(span), margin) - left;
  return width >= 3 ? Rect{left, y, width - 1, height} : Rect{left + width / 2 - 1, y, 2, height};
}

std::optional<Rect> TimelineScene::span_rect(const AxisMap& map, SpanIndex span) const {
  const SpanPlace& place = store->places[span];
  const LaneEntry* entry = layout.entry_of(place.lane);
  if (entry == nullptr || store->row_of(place) == nullptr) return {};
  const std::optional<std::uint32_t> strip = entry->strip_of(place);
  if (!strip) return {};
  const double y = layout.strip_top(*entry, *strip) - scroll;
  if (y + layout.metrics().pitch < 0 || y > map.box.height) return {};
  return span_rect(map, store->stored(span), place.row == SpanPlace::Marker,
                   map.box.y + static_cast<float>(y));
}

void draw_lanes(Painter& painter, TimelineScene& scene) {
  // A set_end() after the timeline() call has taken spans out of their rows.
  scene.store->arrange();
  const AxisMap map = scene.track.map.within(painter.rect());
  const Rect area = TimelineScene::span_area(map);
  painter.clip(painter.rect(), [&] {
    painter.clip(area, [&] { draw_axis_grid(painter, area, map, scene.ticks); });
    draw_entries(painter, scene, area);
    scene.find_strips(map);
    if (scene.strips.empty()) return;
    painter.clip(area, [&] {
      StripPainter(painter, scene, map).draw();
      if (scene.hovered != scene.selected) draw_highlight(painter, scene, map, scene.hovered, 1);
      draw_highlight(painter, scene, map, scene.selected, 2);
    });
  });
}

void draw_overlay(Painter& painter, const TimelineScene& scene) {
  const Theme& theme = painter.theme();
  const AxisMap map = scene.track.map.within(painter.rect());
  const Rect area = TimelineScene::span_area(map);
  painter.clip(area, [&] {
    draw_axis_cursor(painter, area, scene.track);
    if (!scene.range.empty()) {
      const float left = map.clamped_pixel(scene.range.low, 64);
      const float right = map.clamped_pixel(scene.range.high, 64);
      painter.fill({left, area.y, right - left, area.height}, theme.focus_ring.faded(0.12F));
      for (const float x : {left, right})
        painter.fill({x, area.y, 1, area.height}, theme.focus_ring);
    }
    if (scene.playhead) {
      const float x = map.clamped_pixel(*scene.playhead, 64);
      painter.fill({x - 0.5F, area.y, 2, area.height}, theme.accent);
    }
  });
}

}  // namespace zui::detail
