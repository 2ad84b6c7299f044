#include <algorithm>
#include <cmath>

#include "paint/paint_context.hpp"
#include "paint/quad_writer.hpp"

namespace zui {
namespace {

using detail::PathScratch;
using Edge = PathScratch::Edge;

/// A row of pixels is sampled on this many lines, and each line to this part of a pixel.
constexpr int lines_per_row = 16;
constexpr int parts_per_pixel = 256;
constexpr int full_coverage = lines_per_row * parts_per_pixel;

void add_edges(PathScratch& scratch, const PixelRect& clip) {
  const auto unusable = [](Vec2 p) { return !std::isfinite(p.x) || !std::isfinite(p.y); };
  std::erase_if(scratch.points, unusable);
  for (std::size_t at = 0; at < scratch.points.size(); ++at) {
    Vec2d top = scratch.points[at].as<double>();
    Vec2d bottom = scratch.points[(at + 1) % scratch.points.size()].as<double>();
    const int winding = top.y < bottom.y ? 1 : -1;
    if (winding < 0) std::swap(top, bottom);
    if (top.y == bottom.y || bottom.y <= clip.y || top.y >= clip.bottom()) continue;
    scratch.edges.push_back(
        {top.y, bottom.y, top.x, (bottom.x - top.x) / (bottom.y - top.y), winding});
  }
}

/// Turns edges into runs of pixels of equal coverage. Each pixel is drawn once, so there are no
/// seams, and the work follows the outline rather than the area.
class Scanner {
 public:
  Scanner(PathScratch& scratch, detail::QuadWriter& writer, FillRule rule)
      : scratch_(scratch), writer_(writer), clip_(writer.clip), rule_(rule) {}

  void fill(Color color) {
    std::ranges::sort(scratch_.edges, {}, &Edge::top);
    scratch_.active.clear();
    scratch_.steps.assign(static_cast<std::size_t>(clip_.width) + 2, 0);
    const double top = std::max<double>(clip_.y, scratch_.edges.front().top);
    for (auto row = static_cast<std::int32_t>(top); row < clip_.bottom(); ++row) {
      if (next_ == scratch_.edges.size() && scratch_.active.empty()) break;
      for (int line = 0; line < lines_per_row; ++line) sample(row + (line + 0.5) / lines_per_row);
      emit(row, color);
    }
  }

 private:
  void sample(double y) {
    auto& active = scratch_.active;
    for (; next_ < scratch_.edges.size() && scratch_.edges[next_].top <= y; ++next_) {
      active.push_back(scratch_.edges[next_]);
    }
    std::erase_if(active, [y](const Edge& edge) { return edge.bottom <= y; });
    for (Edge& edge : active) edge.x = edge.x_at_top + (y - edge.top) * edge.slope;
    if (!std::ranges::is_sorted(active, {}, &Edge::x)) std::ranges::sort(active, {}, &Edge::x);

    int winding = 0;
    bool inside = false;
    for (const Edge& edge : active) {
      winding += edge.winding;
      const bool now = rule_ == FillRule::NonZero ? winding != 0 : winding % 2 != 0;
      if (now != std::exchange(inside, now)) cross(edge.x, now ? 1 : -1);
    }
  }

  void cross(double x, int direction) {
    const double within = std::clamp<double>(x - clip_.x, 0, clip_.width);
    const auto parts = static_cast<std::uint32_t>(std::lround(within * parts_per_pixel));
    const std::uint32_t pixel = parts / parts_per_pixel;
    const auto part = static_cast<int>(parts % parts_per_pixel);
    step(pixel, direction * (parts_per_pixel - part));
    step(pixel + 1, direction * part);
  }

  void step(std::uint32_t pixel, int by) {
    if (by != 0 && scratch_.steps[pixel] == 0) scratch_.stepped.push_back(pixel);
    scratch_.steps[pixel] += by;
  }

  void emit(std::int32_t row, Color color) {
    std::ranges::sort(scratch_.stepped);
    int coverage = 0;
    std::int32_t start = 0;
    Color run{};
    for (const std::uint32_t pixel : scratch_.stepped) {
      coverage += std::exchange(scratch_.steps[pixel], 0);
      const auto alpha =
          static_cast<std::uint8_t>((color.a * coverage + full_coverage / 2) / full_coverage);
      if (alpha == run.a) continue;
      const auto end = static_cast<std::int32_t>(pixel);
      writer_.box({clip_.x + start, row, end - start, 1}, run, 0);
      start = end;
      run = {color.r, color.g, color.b, alpha};
    }
    scratch_.stepped.clear();
  }

  PathScratch& scratch_;
  detail::QuadWriter& writer_;
  PixelRect clip_;
  FillRule rule_;
  std::size_t next_ = 0;
};

}  // namespace

void Painter::fill(const Path& path, Color color, const PathPlacement& placement, FillRule rule) {
  if (color.a == 0 || writer().clip.empty()) return;
  PathScratch& scratch = context_.paths;
  scratch.edges.clear();
  detail::for_each_contour(path, placement, scale(), scratch.points,
                           [&](bool /*closed*/) { add_edges(scratch, writer().clip); });
  if (!scratch.edges.empty()) Scanner(scratch, writer(), rule).fill(color);
}

}  // namespace zui
