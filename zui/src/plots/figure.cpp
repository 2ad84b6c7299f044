#include "plots/figure.hpp"

#include <cmath>

#include "plots/axis_math.hpp"

namespace zui::detail {
namespace {

/// A stroke that would take more quads is rasterised.
constexpr float most_quads = 200'000;
constexpr Vec2 gap{std::numeric_limits<float>::quiet_NaN(), 0};

bool is_missing(Vec2d place) { return std::isnan(place.x + place.y); }

int whole_pixels(float width, float scale) {
  return static_cast<int>(std::clamp(width * scale + 0.25F, 1.0F, 32.0F));
}

/// Cuts a segment to `low` and `high` along one axis. Returns whether any of it is left.
bool cut(Vec2d& from, Vec2d& to, double Vec2d::* axis, double Vec2d::* other, double low,
         double high) {
  if (std::max(from.*axis, to.*axis) < low || std::min(from.*axis, to.*axis) > high) return false;
  for (const auto& [end, fixed] : {std::pair{&from, &to}, std::pair{&to, &from}}) {
    const double edge = std::clamp(end->*axis, low, high);
    if (edge == end->*axis) continue;
    // From the end that is nearer to the edge, where the digits are.
    const Vec2d base = std::abs(end->*axis - edge) < std::abs(fixed->*axis - edge) ? *end : *fixed;
    const double part = (edge - base.*axis) / (end->*axis - fixed->*axis);
    const auto [least, most] = std::minmax({end->*other, fixed->*other});
    end->*other = std::clamp(base.*other + (end->*other - fixed->*other) * part, least, most);
    end->*axis = edge;
  }
  return true;
}

bool cut_x(const Stage& stage, Vec2d& from, Vec2d& to) {
  return cut(from, to, &Vec2d::x, &Vec2d::y, stage.x.start - stage_margin,
             stage.x.end + stage_margin);
}

bool cut_y(const Stage& stage, Vec2d& from, Vec2d& to) {
  return cut(from, to, &Vec2d::y, &Vec2d::x, stage.y.end - stage_margin,
             stage.y.start + stage_margin);
}

/// Adds a line, or with `steps_end` steps, to `envelope`. What lies above or below the stage is
/// flattened onto its margin, so that a shade still reaches it.
void envelop(const Stage& stage, const KeptSamples& kept, std::optional<double> steps_end,
             Envelope& envelope) {
  envelope.reset(stage);
  const auto flat = [&](Vec2d at) {
    return Vec2d{at.x, std::clamp(at.y, stage.y.end - stage_margin, stage.y.start + stage_margin)}
        .as<float>();
  };
  const auto add = [&](Vec2d from, Vec2d to) {
    if (is_missing(from) || is_missing(to) || !cut_x(stage, from, to)) return;
    Vec2d enters = from;
    Vec2d leaves = to;
    if (!cut_y(stage, enters, leaves)) return envelope.add(flat(from), flat(to));
    if (enters != from) envelope.add(flat(from), flat(enters));
    envelope.add(flat(enters), flat(leaves));
    if (leaves != to) envelope.add(flat(leaves), flat(to));
  };
  Vec2d last{not_a_number, not_a_number};
  for (std::size_t at = 0; at < kept.size(); ++at) {
    const Vec2d next = stage.place(kept.xs[at], kept.ys[at]);
    const Vec2d corner = steps_end ? Vec2d{next.x, last.y} : last;
    if (steps_end) add(last, corner);
    add(is_missing(corner) ? next : corner, next);
    last = next;
  }
  if (steps_end) add(last, {std::max(last.x, stage.place(*steps_end, 1).x), last.y});
}

}  // namespace

AxisMap scaled(AxisMap map, float scale) {
  map.start *= scale;
  map.end *= scale;
  return map;
}

bool same_place(const AxisMap& a, const AxisMap& b) {
  return a.range == b.range && a.start == b.start && a.end == b.end && a.log == b.log;
}

Vec2d Stage::place(double x_value, double y_value) const {
  const auto along = [](const AxisMap& map, double value) {
    const auto held = [](double number) { return std::clamp(number, -axis_reach, axis_reach); };
    return has_place(value, floor_of(map.log)) ? held(map.pixel(held(value))) : not_a_number;
  };
  return {along(x, x_value), along(y, y_value)};
}

/// Adds segments to a path, and leaves out the points that lie on its way.
class Figure::Pen {
 public:
  Pen(std::vector<Vec2>& path, float scale) : path_(path), pixel_(1 / scale) {}

  void line(Vec2 from, Vec2 to) {
    if (!down_ || from != last_) {
      lift();
      down_ = true;
      fix(from);
    }
    // The slopes from the last fixed point that pass near all the points since form a cone.
    Vec2 way = to - fixed_;
    if (pending_ && !(to.x > last_.x && way.y >= least_ * way.x && way.y <= most_ * way.x)) {
      fix(last_);
      way = to - fixed_;
    }
    if (way.x > 0) {
      least_ = std::max(least_, (way.y - stroke_tolerance) / way.x);
      most_ = std::min(most_, (way.y + stroke_tolerance) / way.x);
    }
    last_ = to;
    pending_ = true;
    if (way.x <= 0 && std::abs(way.x) + std::abs(way.y) > 2 * stroke_tolerance) fix(to);
    if (way.x <= 0) pending_ = false;
  }

  void lift() {
    if (!std::exchange(down_, false)) return;
    fix(last_);
    path_.push_back(gap);
  }

 private:
  void fix(Vec2 point) {
    path_.push_back(point * pixel_);
    fixed_ = last_ = point;
    least_ = -std::numeric_limits<float>::infinity();
    most_ = -least_;
    pending_ = false;
  }

  std::vector<Vec2>& path_;
  float pixel_;
  Vec2 fixed_;
  Vec2 last_;
  float least_ = 0;
  float most_ = 0;
  bool down_ = false;
  bool pending_ = false;
};

void Figure::clear() {
  path_.clear();
  solid_.clear();
  shade_.clear();
  rounded_.clear();
}

void Figure::add_line(const Stage& stage, const KeptSamples& kept, float width, bool sorted) {
  path_width_ = width;
  envelope_.reset(stage);
  Pen pen(path_, stage.scale);
  const auto place = [&](std::size_t at) {
    return at < kept.size() ? stage.place(kept.xs[at], kept.ys[at]) : Vec2d{not_a_number, 0};
  };
  const auto add_if_alone = [&](std::size_t at, Vec2d point) {
    if (is_missing(point) || !is_missing(place(at - 1)) || !is_missing(place(at + 1))) return;
    if (!cut_x(stage, point, point) || !cut_y(stage, point, point)) return;
    const Vec2 center = point.as<float>() * (1 / stage.scale);
    rounded_.push_back(Rect{center.x, center.y, 0, 0}.inset(-1.25F * width));
    corners_ = 1.25F * width;
  };
  const auto add_with_care = [&](std::size_t first, std::size_t end) {
    for (std::size_t at = first; at < end; ++at) {
      Vec2d from = place(at);
      Vec2d to = place(at + 1);
      if (is_missing(from) || is_missing(to)) {
        add_if_alone(at, from);
      } else if (cut_x(stage, from, to) && cut_y(stage, from, to)) {
        pen.line(from.as<float>(), to.as<float>());
      }
    }
  };
  bool any_rough = false;
  Stretch part;
  for (std::size_t first = 0; first < kept.size(); first += Stretch::segments) {
    if (first + Stretch::segments >= kept.size() || !part.place(stage, kept, first)) {
      add_with_care(first, std::min(first + Stretch::segments, kept.size()));
    } else if (sorted && part.is_rough()) {
      any_rough = true;
      envelope_.add(part);
    } else {
      for (std::size_t at = 0, next = 0; at < Stretch::segments; at = next) {
        next = sorted ? part.straight_from(at) : at + 1;
        pen.line(part[at], part[next]);
      }
    }
  }
  pen.lift();
  if (any_rough) envelope_.trace(whole_pixels(width, stage.scale), stage.scale, solid_);
  if (!sorted) rasterize(stage, whole_pixels(width, stage.scale));
}

// A tangle, such as a million unsorted samples make, would take far more quads than it has pixels.
void Figure::rasterize(const Stage& stage, int thickness) {
  float quads = 0;
  for (std::size_t at = 1; at < path_.size(); ++at) {
    const Vec2 way = (path_[at] - path_[at - 1]) * stage.scale;
    if (!std::isnan(way.x)) quads += 1 + std::min(std::abs(way.x), std::abs(way.y)) / 24;
  }
  if (quads < most_quads) return;

  // Each word is a tile of 8 by 8 cells, so a line passes a full one in one step.
  const auto cell = static_cast<float>(thickness) / stage.scale;
  const Vec2 corner =
      Vec2d{stage.x.start - stage_margin - 8, stage.y.end - stage_margin - 8}.as<float>() *
      (1 / stage.scale);
  const auto tiles = [&](const AxisMap& map) {
    return static_cast<std::size_t>((map.length() + 2 * stage_margin + 16) / thickness / 8) + 1;
  };
  const std::size_t across = tiles(stage.x);
  mask_.assign(across * tiles(stage.y), 0);
  const auto tile_of = [&](std::size_t x, std::size_t y) -> std::uint64_t& {
    return mask_[y / 8 * across + x / 8];
  };
  const auto bit_of = [](std::size_t x, std::size_t y) {
    return std::uint64_t{1} << (y % 8 * 8 + x % 8);
  };
  for (std::size_t at = 1; at < path_.size(); ++at) {
    const Vec2 from = (path_[at - 1] - corner) * (1 / cell);
    const Vec2 way = (path_[at] - corner) * (1 / cell) - from;
    if (std::isnan(way.x)) continue;
    const float steps = std::max({std::abs(way.x), std::abs(way.y), 1.0F});
    const auto tile_at = [&](int step, std::uint64_t& bit) -> std::uint64_t& {
      const auto [x, y] = (from + way * (static_cast<float>(step) / steps)).as<std::uint32_t>();
      bit = bit_of(x, y);
      return tile_of(x, y);
    };
    const auto is_full = [&](int step) {
      std::uint64_t bit = 0;
      return tile_at(step, bit) == ~std::uint64_t{0};
    };
    for (int step = 0, last = static_cast<int>(steps); step <= last;) {
      std::uint64_t bit = 0;
      std::uint64_t& tile = tile_at(step, bit);
      tile |= bit;
      step += is_full(step) && step + 8 <= last && is_full(step + 8) ? 8 : 1;
    }
  }
  path_.clear();
  for (std::size_t y = 0; y < mask_.size() / across * 8; ++y) {
    bool in_run = false;
    for (std::size_t x = 0; x < across * 8; ++x) {
      const bool set = (tile_of(x, y) & bit_of(x, y)) != 0;
      if (set && in_run) solid_.back().width += cell;
      if (set && !in_run) {
        solid_.push_back({corner.x + static_cast<float>(x) * cell,
                          corner.y + static_cast<float>(y) * cell, cell, cell});
      }
      in_run = set;
    }
  }
}

void Figure::add_steps(const Stage& stage, const KeptSamples& kept, float width, double end) {
  envelop(stage, kept, end, envelope_);
  envelope_.trace(whole_pixels(width, stage.scale), stage.scale, solid_);
}

void Figure::add_shade(const Stage& stage, const KeptSamples& kept,
                       std::optional<double> steps_end) {
  envelop(stage, kept, steps_end, envelope_);
  envelope_.reach(stage.baseline());
  envelope_.trace(0, stage.scale, shade_);
}

void Figure::add_band(const Stage& stage, const KeptSamples& lows, const KeptSamples& highs) {
  envelop(stage, lows, {}, envelope_);
  envelop(stage, highs, {}, other_envelope_);
  envelope_.join(other_envelope_);
  envelope_.trace(0, stage.scale, shade_);
}

void Figure::add_dots(const Stage& stage, const KeptSamples& kept, float size) {
  const float pixels = std::max(1.0F, std::round(size * stage.scale));
  corners_ = size / 2;
  for (std::size_t at = 0; at < kept.size(); ++at) {
    Vec2d place = stage.place(kept.xs[at], kept.ys[at]);
    if (is_missing(place) || !cut_x(stage, place, place) || !cut_y(stage, place, place)) continue;
    const Vec2 corner = (place.as<float>() - Vec2{pixels, pixels} * 0.5F) * (1 / stage.scale);
    (pixels > 2 ? rounded_ : solid_)
        .push_back({corner.x, corner.y, pixels / stage.scale, pixels / stage.scale});
  }
}

void Figure::add_bars(const Stage& stage, const KeptSamples& kept, AxisRange slot) {
  const float base = stage.baseline();
  const float pixel = 1 / stage.scale;
  baseline_ = base * pixel;
  corners_ = {2, 2, 0, 0};
  for (std::size_t at = 0; at < kept.size(); ++at) {
    if (is_missing(stage.place(kept.xs[at], kept.ys[at])) || kept.ys[at] == 0) continue;
    const float left = stage.x.clamped_pixel(kept.xs[at] + slot.low);
    const float full = stage.x.clamped_pixel(kept.xs[at] + slot.high) - left;
    // Neighbours stay a pixel apart while they are wide enough to spare it.
    const float wide = std::max(1.0F, full > 4 ? full - 1 : full);
    const float height = std::max(1.0F, std::abs(stage.y.clamped_pixel(kept.ys[at]) - base));
    (wide * pixel > 12 ? rounded_ : solid_)
        .push_back({(left + (full - wide) / 2) * pixel,
                    (kept.ys[at] > 0 ? base - height : base) * pixel, wide * pixel,
                    height * pixel});
  }
}

void Figure::draw(Painter& painter, Color color) const {
  painter.fill_rects(shade_, color.faded(0.2F));
  painter.fill_rects(solid_, color);
  painter.polyline(path_, {color, path_width_});
  const auto [left, right, bottom_right, bottom_left] = corners_.radii;
  const Corners hanging{bottom_left, bottom_right, right, left};
  for (const Rect& rect : rounded_)
    painter.fill(rect, color, rect.y < baseline_ ? corners_ : hanging);
}

}  // namespace zui::detail
