#include "paint/text_block.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "core/core.hpp"
#include "paint/quad_writer.hpp"
#include "paint/text.hpp"

namespace zui::detail {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

// In the arena, the text of a node with spans is followed by a header and then their looks.
struct SpansHeader {
  std::size_t count = 0;
  TextRange selected{};
};

struct SpanLook {
  FontRun run{};
  Color color{};
  Color background{};
  bool underline = false;
};

/// The text of one node, broken into lines for a width in physical pixels.
class TextBlock {
 public:
  TextBlock(Core& self, const Tree& tree, const Node& node, float width)
      : engine_(self.text), bytes_(tree.bytes), node_(node), text_(tree.bytes.view(node.text)) {
    if (node.has(Flag::Spans))
      header_ = bytes_.read<SpansHeader>(node.text.offset + node.text.size);
    self.font_runs.clear();
    for (std::uint32_t run = 0; run == 0 || run < header_.count; ++run) {
      self.font_runs.push_back(look(run).run);
    }
    const bool wraps = node.overflow == Overflow::Wrap;
    lines_ = engine_.break_lines(
        text_, self.font_runs,
        {.width = wraps ? width + text_slack : unlimited, .single_line = !wraps});
  }

  std::span<const WrappedLine> lines() const { return lines_; }
  LineView view(const WrappedLine& line) const { return {engine_, text_, line}; }
  TextRange selected() const { return header_.selected; }

  SpanLook look(std::uint32_t run) const {
    if (header_.count == 0) return {{text_.size(), font_of(node_)}, node_.text_color};
    const auto past_text = static_cast<std::uint32_t>(sizeof(SpansHeader) + run * sizeof(SpanLook));
    return bytes_.read<SpanLook>(node_.text.offset + node_.text.size + past_text);
  }

  float height() const {
    std::int64_t sum = 0;
    for (const WrappedLine& line : lines_) sum += line.metrics.line_height;
    return static_cast<float>(sum);
  }

  std::int32_t top(const Rect& area) const {
    return to_pixel(area.y + offset_for(node_.align_y, std::max(0.0F, area.height - height())));
  }

  /// Start is the side where the line's paragraph starts, and that side shows if it is too wide.
  std::int32_t left(const Rect& area, const WrappedLine& line) const {
    const float spare = area.width - view(line).width();
    const Align align = node_.align_x == Align::Auto ? Align::Start : node_.align_x;
    const float indent = offset_for(align, std::max(0.0F, spare));
    return to_pixel(area.x + (line.right_to_left ? spare - indent : indent));
  }

 private:
  TextEngine& engine_;
  const Arena& bytes_;
  const Node& node_;
  std::string_view text_;
  SpansHeader header_;
  std::span<const WrappedLine> lines_;
};

void paint_line(const Core& self, QuadWriter& writer, const TextBlock& block, const LineView& view,
                PixelVec origin) {
  const FontMetrics metrics = view.line().metrics;
  const auto fill = [&](float left, float right, std::int32_t y, std::int32_t height, Color color) {
    writer.box({origin.x + to_pixel(left), origin.y + y, to_pixel(right - left), height}, color, 0);
  };
  view.for_each_piece([&](const TextPiece& piece, const TextLine& shaped, float left, float right) {
    fill(left, right, metrics.baseline - shaped.metrics.baseline, shaped.metrics.line_height,
         block.look(piece.run).background);
  });
  view.for_each_stretch(block.selected(), [&](float left, float right) {
    fill(left, right, 0, metrics.line_height, self.theme().active_row);
  });
  view.for_each_piece([&](const TextPiece& piece, const TextLine& shaped, float left, float right) {
    SpanLook look = block.look(piece.run);
    // A span's own colour was not chosen to be read on the selection's fill.
    if (piece.range.begin >= block.selected().begin && piece.range.end <= block.selected().end) {
      look.color = self.theme().text;
    }
    const std::int32_t drop = metrics.baseline - shaped.metrics.baseline;
    writer.glyphs(shaped, {origin.x + to_pixel(left), origin.y + drop}, look.color);
    if (!look.underline) return;
    const std::int32_t thickness = std::max(1, to_pixel(piece.font.pixels / 14));
    fill(left, right, metrics.baseline + thickness, thickness, look.color);
  });
}

/// Draws an ellipsis in place of the graphemes that do not fit, and clips those away.
void cut_with_ellipsis(Core& self, QuadWriter& writer, const Node& node, const LineView& view,
                       const Rect& area, PixelVec origin) {
  const TextLine& dots = self.text.shape("…", font_of(node));
  const bool on_left = view.line().right_to_left;
  const float limit = on_left ? area.x + dots.width : area.right() - dots.width;
  const auto cut = view.grapheme_at(limit - static_cast<float>(origin.x));
  if (!cut) return;
  const std::int32_t edge = origin.x + to_pixel(on_left ? cut->right : cut->left);
  const std::int32_t drop = view.line().metrics.baseline - dots.metrics.baseline;
  writer.glyphs(dots, {on_left ? edge - to_pixel(dots.width) : edge, origin.y + drop},
                node.text_color);
  const PixelRect clip = writer.clip;
  writer.clip = clip.intersect(on_left ? PixelRect{edge, clip.y, clip.right() - edge, clip.height}
                                       : PixelRect{clip.x, clip.y, edge - clip.x, clip.height});
}

}  // namespace

Vec2 unwrapped_size(Core& self, const Node& node) {
  const TextBlock block(self, self.tree, node, unlimited);
  float width = 0;
  for (const WrappedLine& line : block.lines()) width = std::max(width, block.view(line).width());
  return {width / self.scale(), block.height() / self.scale()};
}

float text_height(Core& self, const Node& node, float width) {
  const float scale = self.window_scale * node.zoom;
  if (is_text_block(node)) return TextBlock(self, self.tree, node, width * scale).height() / scale;
  return static_cast<float>(self.text.metrics(font_of(node)).line_height) / scale;
}

void paint_text_block(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels) {
  const Rect area = text_area(node, pixels, self.scale());
  const TextBlock block(self, self.shown, node, area.width);
  const PixelRect outer = writer.clip;
  std::int32_t y = block.top(area);
  for (const WrappedLine& line : block.lines()) {
    const std::int32_t height = line.metrics.line_height;
    if (y - height > outer.bottom()) break;
    if (y + 2 * height >= outer.y) {
      const LineView view = block.view(line);
      const PixelVec origin{block.left(area, line), y};
      if (node.overflow != Overflow::Wrap && view.width() > area.width + text_slack) {
        writer.clip = outer.intersect(pixels);
        if (node.overflow != Overflow::Clip)
          cut_with_ellipsis(self, writer, node, view, area, origin);
      }
      paint_line(self, writer, block, view, origin);
    }
    y += height;
  }
  writer.clip = outer;
}

std::optional<TextPlace> place_in_spans(Ui& ui, Id id, Vec2d point) {
  Core& self = core(ui);
  const Node* node = self.shown.find({id, self.current_index()});
  if (node == nullptr || !node->has(Flag::Spans)) return std::nullopt;
  const Rect area = text_area(*node, to_pixels(node->rect, ui.scale()), ui.scale());
  const TextBlock block(self, self.shown, *node, area.width);
  const Vec2 at = point.as<float>() * ui.scale();
  const WrappedLine* line = block.lines().data();
  for (std::int32_t y = block.top(area); line != &block.lines().back(); ++line) {
    y += line->metrics.line_height;
    if (at.y < static_cast<float>(y)) break;
  }
  return block.view(*line).place_at(at.x - static_cast<float>(block.left(area, *line)));
}

}  // namespace zui::detail

void zui::set_spans(Ui& ui, std::span<const TextSpan> spans, const TextStyle& style,
                    TextRange selected) {
  using namespace detail;
  Core& self = core(ui);
  Arena& bytes = self.tree.bytes;
  Node& node = self.current();
  node.set(Flag::Text | Flag::Spans);
  node.line = nullptr;
  node.set(Flag::HeightForWidth, style.overflow == Overflow::Wrap);
  node.text_color = style.color == Color{} ? ui.theme().text : style.color;
  node.font = style.font;
  node.font_pixels = self.sized(style.font, style.size).pixels;
  node.overflow = style.overflow;
  node.text = {bytes.size(), 0};
  for (const TextSpan& span : spans) node.text.size += bytes.add(span.text).size;

  bytes.add_value(SpansHeader{spans.size(), selected});
  std::size_t end = 0;
  for (const TextSpan& span : spans) {
    end += span.text.size();
    const SizedFont font =
        self.sized(span.font.value_or(style.font), span.size > 0 ? span.size : style.size);
    const Color color = span.color == Color{} ? node.text_color : span.color;
    bytes.add_value(SpanLook{{end, font}, color, span.background, span.underline});
  }
  node.content = unwrapped_size(self, node);
}
