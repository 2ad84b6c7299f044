#include "plots/heat_map.hpp"

#include <cmath>
#include <cstring>

#include "plots/axis_math.hpp"

namespace zui::detail {
namespace {

/// More blocks than this are drawn as an image.
constexpr std::size_t most_rects = 65'536;
constexpr double longest_side = 4096;

std::array<Color, 256> color_table(ColorMap map) {
  const std::span<const Color> stops = color_stops(map);
  std::array<Color, 256> table;
  for (std::size_t at = 0; at < table.size(); ++at) {
    const float place = static_cast<float>(at * (stops.size() - 1)) / 255;
    const std::size_t stop = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    table[at] = mix(stops[stop], stops[stop + 1], place - static_cast<float>(stop));
  }
  return table;
}

/// Widens each pair of `lows` and `highs` to hold its value, unless that is missing.
void widen(std::span<const double> values, double* lows, double* highs) {
  for (std::size_t at = 0; at < values.size(); ++at) {
    // An infinity times zero is NaN, which neither comparison takes.
    const double value = values[at] + (values[at] * 0);
    lows[at] = value < lows[at] ? value : lows[at];
    highs[at] = value > highs[at] ? value : highs[at];
  }
}

}  // namespace

std::span<const Color> color_stops(ColorMap map) {
  static constexpr std::array sequential{rgb(0x3B1159), rgb(0x40408A), rgb(0x2E6C92), rgb(0x20948C),
                                         rgb(0x3DBA74), rgb(0x98D846), rgb(0xFAE633)};
  static constexpr std::array diverging{rgb(0x2148A8), rgb(0x72A2E6), rgb(0xE4E4E4), rgb(0xEE8F6E),
                                        rgb(0xAD1B2B)};
  static constexpr std::array gray{rgb(0x000000), rgb(0xFFFFFF)};
  if (map == ColorMap::Diverging) return diverging;
  if (map == ColorMap::Gray) return gray;
  return sequential;
}

double HeatAxis::edge(std::size_t cell) const {
  return std::lerp(range.low, range.high, static_cast<double>(cell) / static_cast<double>(count));
}

std::size_t HeatAxis::cell_at(double value) const {
  const auto cells = static_cast<double>(count);
  return static_cast<std::size_t>(
      std::clamp((value - range.low) / range.size() * cells, 0.0, cells - 1));
}

Coverage HeatAxis::choose(const AxisMap& map, double margin, double least_pixels) {
  const double more = (map.end - map.start) * margin;
  const std::size_t begin = cell_at(map.value(map.start - more));
  const std::size_t end = cell_at(map.value(map.end + more)) + 1;
  const double in_view = map.range.size() / range.size() * static_cast<double>(count);
  const double wanted = std::max(in_view * least_pixels / map.length(),
                                 static_cast<double>(end - begin) / (longest_side - 2));
  pooled = static_cast<std::size_t>(std::clamp(std::ceil(wanted), 1.0, static_cast<double>(count)));
  // Blocks keep their cells during a pan, so nothing flickers.
  first = begin - begin % pooled;
  blocks = (end - first + pooled - 1) / pooled;
  Coverage coverage;
  if (first > 0) coverage.values.low = edge(first);
  if (start_of(blocks) < count) coverage.values.high = edge(start_of(blocks));
  if (pooled > 1) coverage.merged_by = map;
  return coverage;
}

void HeatMap::scan(const Samples& samples) {
  const std::size_t count = x.count * y.count;
  values = extent(samples, 0, count, -infinite);
  double seen = 0;
  mean_ = 0;
  for (std::size_t at = 0; at < count; at += (count / 4096) | 1U) {
    const double value = samples[at];
    if (std::isfinite(value))
      mean_ += (std::clamp(value, -axis_reach, axis_reach) - mean_) / ++seen;
  }
}

AxisRange HeatMap::color_range() const {
  AxisRange range = values;
  if (options.colors == ColorMap::Diverging && !range.empty()) range.add({-range.high, -range.low});
  if (options.min && std::isfinite(*options.min))
    range = {*options.min, std::max(range.high, *options.min)};
  if (options.max && std::isfinite(*options.max))
    range = {std::min(range.low, *options.max), *options.max};
  return widened({}, range);
}

std::size_t HeatMap::index_of(std::size_t column, std::size_t row) const {
  return (options.first_row_on_top ? y.count - 1 - row : row) * x.count + column;
}

std::array<Coverage, 2> HeatMap::reduce(Ui& ui, const Samples& samples, const Stage& stage,
                                        bool versioned) {
  // An image is evenly spaced, so a Log axis gets fewer and larger rectangles instead.
  const bool even = !stage.x.log && !stage.y.log;
  const double margin = versioned && even ? 0.25 : 0;
  const std::array coverage{x.choose(stage.x, margin, even ? 1 : 2),
                            y.choose(stage.y, margin, even ? 1 : 2)};
  pool(samples);
  textured_ = even && colors_.size() > most_rects;
  if (textured_) upload(ui, stage);
  return coverage;
}

void HeatMap::pool(const Samples& samples) {
  const std::array<Color, 256> table = color_table(options.colors);
  const AxisRange range = color_range();
  const double factor = 255 / range.size();
  const std::size_t width = x.start_of(x.blocks) - x.first;
  colors_.resize(x.blocks * y.blocks);
  Color* out = colors_.data();
  for (std::size_t band = 0; band < y.blocks; ++band) {
    lows_.assign(width, infinite);
    highs_.assign(width, -infinite);
    for (std::size_t row = y.start_of(band); row < y.start_of(band + 1); ++row) {
      const std::size_t begin = index_of(x.first, row);
      each_block(samples, begin, begin + width, [&](std::size_t at, std::span<const double> block) {
        widen(block, &lows_[at - begin], &highs_[at - begin]);
      });
    }
    for (std::size_t at = 0; at < width;) {
      AxisRange block;
      for (const std::size_t end = std::min(width, at + x.pooled); at < end; ++at) {
        block = {std::min(block.low, lows_[at]), std::max(block.high, highs_[at])};
      }
      const double value = block.high - mean_ >= mean_ - block.low ? block.high : block.low;
      const double shade = std::clamp((value - range.low) * factor, 0.0, 255.0);
      *out++ = block.empty() ? Color{} : table[static_cast<std::uint8_t>(std::lround(shade))];
    }
  }
}

void HeatMap::upload(Ui& ui, const Stage& stage) {
  // The image is filtered, so a block that is several pixels wide gets that many texels.
  const auto texels = [](const HeatAxis& axis, const AxisMap& map) {
    const double pixels = std::abs(map.pixel(axis.edge(axis.pooled)) - map.pixel(axis.edge(0)));
    const double most = std::max(1.0, longest_side / static_cast<double>(axis.blocks));
    return static_cast<std::size_t>(pixels > 1 ? std::min(pixels, most) : 1);
  };
  const std::array shape{x.blocks, texels(x, stage.x), texels(y, stage.y)};
  if (shape == uploaded_shape_ && colors_.size() == uploaded_.size() &&
      std::memcmp(colors_.data(), uploaded_.data(), colors_.size() * sizeof(Color)) == 0) {
    return;
  }
  uploaded_ = colors_;
  uploaded_shape_ = shape;
  const std::size_t width = x.blocks * shape[1];
  const std::size_t height = y.blocks * shape[2];
  Image image{.size = {static_cast<std::int32_t>(width), static_cast<std::int32_t>(height)}};
  image.pixels.resize(width * height * sizeof(Color));
  std::uint8_t* out = image.pixels.data();
  for (std::size_t row = height; row-- > 0;) {
    for (const Color& color : std::span(colors_).subspan(row / shape[2] * x.blocks, x.blocks)) {
      for (std::size_t copy = 0; copy < shape[1]; ++copy, out += sizeof(Color)) {
        std::memcpy(out, &color, sizeof(Color));
      }
    }
  }
  if (texture_.id() == TextureId::None) texture_ = Texture(ui);
  texture_.replace(std::move(image));
}

void HeatMap::draw(Painter& painter, const AxisMap& x_map, const AxisMap& y_map) const {
  if (textured_) {
    // The last block of each axis may have fewer cells than the others.
    const auto used = [](const HeatAxis& axis) {
      return static_cast<float>(axis.start_of(axis.blocks) - axis.first) /
             static_cast<float>(axis.blocks * axis.pooled);
    };
    const auto corner = [&](std::size_t column, std::size_t row) {
      return Vec2{x_map.clamped_pixel(x.edge(x.start_of(column)), 1e5),
                  y_map.clamped_pixel(y.edge(y.start_of(row)), 1e5)};
    };
    const Vec2 origin = corner(0, y.blocks);
    const Vec2 size = corner(x.blocks, 0) - origin;
    return painter.image({origin.x, origin.y, size.x, size.y}, texture_.id(), 0,
                         {0, 1 - used(y), used(x), used(y)});
  }
  // Whole pixels, so that neighbours meet with no seam.
  const auto snapped = [&](const AxisMap& map, const HeatAxis& axis, std::size_t block) {
    return std::round(map.clamped_pixel(axis.edge(axis.start_of(block))) * painter.scale()) /
           painter.scale();
  };
  for (std::size_t column = 0; column < x.blocks; ++column) {
    const float left = snapped(x_map, x, column);
    const float width = std::max(snapped(x_map, x, column + 1) - left, 1 / painter.scale());
    float bottom = snapped(y_map, y, 0);
    for (std::size_t row = 0; row < y.blocks; ++row) {
      const float top = snapped(y_map, y, row + 1);
      painter.fill({left, top, width, std::max(bottom - top, 1 / painter.scale())},
                   colors_[row * x.blocks + column]);
      bottom = top;
    }
  }
}

}  // namespace zui::detail
