// Paints a plot from what its pass kept.

#include <cmath>

#include "plots/plot_pass.hpp"

namespace zui {
namespace detail {
namespace {

class Picture {
 public:
  Picture(Painter& painter, PlotScene& scene)
      : painter_(painter),
        theme_(painter.theme()),
        scene_(scene),
        x_(scene.x.map.within(painter.rect())),
        y_{scene.y[0].map.within(painter.rect()), scene.y[1].map.within(painter.rect())},
        area_(Rectd{x_.start, y_[0].end, x_.length(), y_[0].length()}.as<float>()) {}

  void draw() {
    if (area_.empty()) return;
    draw_axis_grid(painter_, area_, x_, scene_.x_ticks);
    const std::size_t gridded = scene_.y_ticks[0].count == 0 && scene_.has_y2 ? 1 : 0;
    draw_axis_grid(painter_, area_, y_[gridded], scene_.y_ticks[gridded]);
    if (scene_.pick && scene_.series[scene_.pick->series].has_bars()) draw_slot();
    for (std::size_t at = 0; at < scene_.series.size(); ++at) draw_series(at);
    draw_cursor();
    for (const PlotMark& mark : scene_.marks) draw_mark(mark);
    if (!scene_.bare) draw_rulers();
    if (scene_.color_bar) draw_color_bar(scene_.series[*scene_.color_bar].heat);
  }

 private:
  /// The part of its X distance that each bar of a series covers, around its X value.
  AxisRange slot_of(std::size_t number) const {
    const PlotSeries& series = scene_.series[number];
    if (series.kind == SeriesKind::Histogram) return {-series.pitch / 2, series.pitch / 2};
    if (series.options.bar_width > 0)
      return {-series.options.bar_width / 2, series.options.bar_width / 2};
    double before = 0;
    double all = 0;
    for (std::size_t at = 0; at < scene_.series.size(); ++at) {
      const PlotSeries& other = scene_.series[at];
      if (other.hidden || other.kind != SeriesKind::Bars || other.options.bar_width > 0) continue;
      before += at < number ? 1 : 0;
      ++all;
    }
    const bool apart = series.pitch / x_.range.size() * x_.length() > 6;
    const double width = series.pitch * (apart ? 0.7 : 1) / all;
    return {(before - all / 2) * width, (before + 1 - all / 2) * width};
  }

  void build_figure(PlotSeries& series, const Stage& stage, AxisRange slot) const {
    const KeptSamples& kept = series.kept[0];
    const SeriesOptions& options = series.options;
    Figure& figure = series.figure;
    figure.clear();
    if (series.has_bars()) return figure.add_bars(stage, kept, slot);
    if (series.kind == SeriesKind::Points) return figure.add_dots(stage, kept, options.width);
    if (series.kind == SeriesKind::Band) {
      figure.add_band(stage, kept, series.kept[1]);
      for (const KeptSamples& edge : series.kept)
        figure.add_line(stage, edge, options.width / 2, series.scan.sorted);
      return;
    }
    const bool steps = series.kind == SeriesKind::Steps;
    const double end = series.scan.sorted ? scene_.x_data_end : -axis_reach;
    if (options.fill) figure.add_shade(stage, kept, steps ? std::optional(end) : std::nullopt);
    if (steps && series.scan.sorted) {
      figure.add_steps(stage, kept, options.width, end);
    } else {
      figure.add_line(stage, steps ? corners_of(kept, series.kept[1]) : kept, options.width,
                      series.scan.sorted);
    }
    const float marker = 3 + 2 * options.width;
    if (options.markers && static_cast<float>(kept.size()) * marker < area_.width) {
      figure.add_dots(stage, kept, marker);
    }
  }

  /// Unsorted steps as a line, since they may pass through a pixel column more than once.
  static const KeptSamples& corners_of(const KeptSamples& steps, KeptSamples& line) {
    line.clear();
    for (std::size_t at = 0; at < steps.size(); ++at) {
      if (at > 0) line.add(at, steps.xs[at], steps.ys[at - 1]);
      line.add(at, steps.xs[at], steps.ys[at]);
    }
    return line;
  }

  void draw_series(std::size_t number) {
    PlotSeries& series = scene_.series[number];
    if (series.hidden || series.x_data.empty()) return;
    const AxisMap& y = y_[series.axis()];
    if (series.kind == SeriesKind::HeatMap) {
      return painter_.clip(area_, [&] { series.heat.draw(painter_, x_, y); });
    }
    const Stage stage{scaled(x_, painter_.scale()), scaled(y, painter_.scale()), painter_.scale()};
    const SeriesOptions& options = series.options;
    const AxisRange slot = series.has_bars() ? slot_of(number) : AxisRange{};
    const std::array<double, 5> with{slot.low, slot.high, scene_.x_data_end, options.width,
                                     (options.fill ? 1.0 : 0) + (options.markers ? 2 : 0)};
    const std::optional<Stage> before = std::exchange(series.drawn_for, stage);
    if (std::exchange(series.drawn_with, with) != with || !before || before->scale != stage.scale ||
        !same_place(before->x, stage.x) || !same_place(before->y, stage.y)) {
      build_figure(series, stage, slot);
    }
    float opacity = scene_.highlighted && scene_.highlighted != number ? 0.25F : 1;
    // Histograms overlap, where bars stand side by side.
    if (series.kind == SeriesKind::Histogram && scene_.series.size() > 1) opacity *= 0.7F;
    const float overhang = series.has_bars() ? 0 : options.markers ? 4 : 1;
    painter_.clip(area_.inset(-overhang),
                  [&] { series.figure.draw(painter_, options.color.faded(opacity)); });
  }

  void draw_slot() {
    const double half = scene_.series[scene_.pick->series].pitch / 2;
    const float left = x_.clamped_pixel(scene_.pick->x - half, 0);
    const float width = std::max(1.0F, x_.clamped_pixel(scene_.pick->x + half, 0) - left);
    painter_.fill({left, area_.y, width, area_.height},
                  theme_.muted_text.faded(width > 3 ? 0.15F : 0.6F));
  }

  void draw_dot(Vec2 center, float radius, Color color) {
    painter_.circle(center, radius + 1.5F, theme_.tab_strip);
    painter_.circle(center, radius, color);
  }

  void draw_cursor() {
    const std::optional<PlotPick>& pick = scene_.pick;
    AxisTrack x = scene_.x;
    // A line goes through the readout's samples, or in linked widgets, straight through them all.
    const bool column = pick && pick->kind == PlotPick::Kind::Column;
    x.cursor.reset();
    if (column && !scene_.series[pick->series].has_bars()) x.cursor = pick->x;
    if (scene_.shares_cursor && (x.cursor || !pick)) x.cursor = scene_.x.cursor;
    const AxisRange& rows = scene_.y[0].zoom_box;
    if (!rows.empty()) {
      const AxisRange columns = x.zoom_box.empty() ? x_.range : x.zoom_box;
      const Vec2 corner{x_.clamped_pixel(columns.low, 0), y_[0].clamped_pixel(rows.high, 0)};
      const Rect box{corner.x, corner.y, x_.clamped_pixel(columns.high, 0) - corner.x,
                     y_[0].clamped_pixel(rows.low, 0) - corner.y};
      painter_.fill(box, theme_.focus_ring.faded(0.14F));
      return painter_.outline(box, {theme_.focus_ring});
    }
    draw_axis_cursor(painter_, area_, x);
    for (const PlotSeries& series : scene_.series) {
      if (!pick || !series.reading || series.has_bars() || series.hidden) continue;
      const auto dot = [&](double value) {
        const AxisMap& y = y_[series.axis()];
        if (!x_.range.contains(series.reading->x) || !y.range.contains(value)) return;
        draw_dot({x_.clamped_pixel(series.reading->x), y.clamped_pixel(value)}, 3.5F,
                 series.kind == SeriesKind::HeatMap ? theme_.text : series.options.color);
      };
      dot(series.reading->y);
      if (series.kind == SeriesKind::Band) dot(series.reading->other);
    }
  }

  void draw_mark(const PlotMark& mark) {
    const AxisMap& y = y_[mark.axis];
    if ((mark.x && !x_.range.contains(*mark.x)) || (mark.y && !y.range.contains(*mark.y))) return;
    const Vec2 at{mark.x ? x_.clamped_pixel(*mark.x) : area_.right(),
                  mark.y ? y.clamped_pixel(*mark.y) : area_.y};
    if (mark.x && mark.y) {
      draw_dot(at, mark.active ? 5.5F : 4.5F, mark.color);
      if (!mark.active) return;
    } else {
      // On the middle of a pixel, where a thin line is crisp.
      const float scale = painter_.scale();
      const Vec2 end{(std::floor(at.x * scale) + 0.5F) / scale,
                     (std::floor(at.y * scale) + 0.5F) / scale};
      painter_.line(end, mark.x ? Vec2{end.x, area_.bottom()} : Vec2{area_.x, end.y},
                    {mark.color.faded(mark.movable ? 1 : 0.7F), mark.active ? 2.0F : 1,
                     mark.movable ? 0.0F : 4});
    }
    if (scene_.bare) return;
    const float reach = mark.x && mark.y ? 8 : 3;
    const bool left = at.x > area_.center().x;
    const bool below = at.y < area_.y + 2 * theme_.font_size;
    const Vec2 size = mark.text_size + Vec2{6, 0};
    const Rect tag{left ? at.x - reach - size.x : at.x + reach,
                   below ? at.y + reach : at.y - reach - size.y, size.x, size.y};
    if (!mark.text.empty()) painter_.fill(tag, theme_.tab_strip.faded(0.85F), 3);
    painter_.text(tag.center(), mark.text.view(), {.size = tick_style(theme_).size}, {0.5F, 0.5F});
  }

  void draw_rulers() {
    const Rect& box = painter_.rect();
    const TextStyle style = tick_style(theme_);
    draw_ruler(painter_, {box.x, area_.y, area_.x - box.x, area_.height}, y_[0], scene_.y_ticks[0],
               RulerSide::Left);
    const float above = area_.y - style.size / 2 - 2;
    painter_.text({box.x + plot_padding, above}, scene_.y_titles[0].view(), style, {0, 1});
    if (scene_.has_y2) {
      draw_ruler(painter_, {area_.right(), area_.y, scene_.y2_gutter, area_.height}, y_[1],
                 scene_.y_ticks[1], RulerSide::Right);
      painter_.text({box.right() - plot_padding, above}, scene_.y_titles[1].view(), style, {1, 1});
    }
    if (!scene_.x_ruler) return;
    const Rect strip{box.x + plot_padding, area_.bottom(), box.width - plot_padding - 2,
                     box.bottom() - area_.bottom()};
    draw_ruler(painter_, strip, x_, scene_.x_ticks, RulerSide::Bottom);
    painter_.text({area_.center().x, box.bottom() - 4}, scene_.x_title.view(), style, {0.5F, 1});
  }

  void draw_color_bar(const HeatMap& heat) {
    const std::span<const Color> stops = color_stops(heat.options.colors);
    const float left = area_.right() + scene_.y2_gutter + color_bar_room / 2;
    const float height = area_.height / static_cast<float>(stops.size() - 1);
    for (std::size_t at = 1; at < stops.size(); ++at) {
      const float top = area_.bottom() - static_cast<float>(at) * height;
      painter_.fill({left, top, color_bar_room / 2, height},
                    Gradient{{left, top}, {left, top + height}, stops[at], stops[at - 1]});
    }
    const AxisMap map{
        .range = heat.color_range(), .start = y_[0].start, .end = y_[0].end, .vertical = true};
    draw_ruler(painter_, {left + color_bar_room / 2, area_.y, 0, area_.height}, map,
               scene_.color_ticks, RulerSide::Right);
  }

  Painter& painter_;
  const Theme& theme_;
  PlotScene& scene_;
  AxisMap x_;
  std::array<AxisMap, 2> y_;
  Rect area_;
};

}  // namespace

void draw_plot(Painter& painter, PlotScene& scene) { Picture(painter, scene).draw(); }

}  // namespace detail

Color series_color(const Theme& theme, std::size_t index) {
  constexpr std::array on_dark{0x5B9DFFU, 0xFFA63DU, 0x56D17EU, 0xFF6B8BU,
                               0xC9A0FFU, 0x3FDDE6U, 0xEDE96BU, 0xB5ADA3U};
  constexpr std::array on_light{0x1B62D6U, 0xC75B00U, 0x1C8038U, 0xD0245EU,
                                0x8A2FB8U, 0x00838FU, 0x857500U, 0x4A4A52U};
  const bool light = theme.tab_strip.r + theme.tab_strip.g + theme.tab_strip.b > 3 * 128;
  return rgb((light ? on_light : on_dark)[index % on_dark.size()]);
}

}  // namespace zui
