#include "paint/text.hpp"

#include <limits>

#include "core/core.hpp"
#include "paint/quad_writer.hpp"

namespace zui::detail {
namespace {

/// Layout works in floats, so text that was given exactly its width may come back a little short.
constexpr float slack = 0.25F;

SizedFont font_of(const Node& node) { return {node.font, node.font_pixels}; }

float offset_for(Align align, float spare) {
  if (align == Align::Start) return 0;
  return align == Align::End ? spare : spare / 2;
}

/// Inside the padding, in physical pixels.
Rect text_area(const Node& node, const PixelRect& pixels, float scale) {
  const Insets& pad = node.padding;
  const Rect outer = pixels.as<float>();
  return {outer.x + pad.left * scale, outer.y + pad.top * scale,
          (node.rect.width - pad.left - pad.right) * scale,
          outer.height - (pad.top + pad.bottom) * scale};
}

std::int32_t line_start(const Node& node, const Rect& area, const TextLine& line) {
  const Align align = node.align_x == Align::Auto ? Align::Start : node.align_x;
  return to_pixel(area.x + offset_for(align, std::max(0.0F, area.width - line.width)));
}

void paint_wrapped(Core& self, QuadWriter& writer, const Node& node, const Rect& area) {
  const std::string_view text = self.shown.bytes.view(node.text);
  const auto lines = self.text.wrap(text, font_of(node), area.width + slack);
  const std::int32_t step = self.text.metrics(font_of(node)).line_height;
  const float height = static_cast<float>(lines.size()) * static_cast<float>(step);
  std::int32_t y =
      to_pixel(area.y + offset_for(node.align_y, std::max(0.0F, area.height - height)));
  for (const TextRange range : lines) {
    if (y - step > writer.clip.bottom()) break;
    if (y + 2 * step >= writer.clip.y) {
      const TextLine& line = self.text.shape(range.of(text), font_of(node));
      writer.glyphs(line, {line_start(node, area, line), y}, node.text_color);
    }
    y += step;
  }
}

}  // namespace

IconText::IconText(Icon icon) {
  const auto code = static_cast<char32_t>(icon);
  if (code == 0) return;
  size_ = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
  constexpr std::array<char32_t, 5> lead{0, 0, 0xC0, 0xE0, 0xF0};
  for (std::size_t at = 0; at < size_; ++at) {
    const char32_t bits = code >> (6 * (size_ - 1 - at));
    bytes_[at] = static_cast<char>(at == 0 ? lead[size_] | bits : 0x80U | (bits & 0x3FU));
  }
}

Vec2 unwrapped_size(Core& self, std::string_view text, SizedFont font) {
  Vec2 size;
  for (const TextRange range : self.text.wrap(text, font, std::numeric_limits<float>::max())) {
    const Vec2 line = size_of(self.text.shape(range.of(text), font), self.scale());
    size = {std::max(size.x, line.x), size.y + line.y};
  }
  return size;
}

float text_height(Core& self, const Node& node, float width) {
  const float scale = self.window_scale * node.zoom;
  std::size_t lines = 1;
  if (node.overflow == Overflow::Wrap) {
    const std::string_view text = self.tree.bytes.view(node.text);
    lines = self.text.wrap(text, font_of(node), width * scale + slack).size();
  }
  const auto step = static_cast<float>(self.text.metrics(font_of(node)).line_height);
  return static_cast<float>(lines) * step / scale;
}

void paint_text(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels) {
  const Rect area = text_area(node, pixels, self.scale());
  if (node.overflow == Overflow::Wrap) return paint_wrapped(self, writer, node, area);

  const std::string_view text = self.shown.bytes.view(node.text);
  const TextLine* line = node.line != nullptr ? node.line : &self.text.shape(text, font_of(node));
  const PixelRect outer = writer.clip;
  if (line->width > area.width + slack) {
    writer.clip = outer.intersect(pixels);
    if (node.overflow != Overflow::Clip) {
      const Ellipsis where = node.overflow == Overflow::Ellipsis ? Ellipsis::End : Ellipsis::Middle;
      line = &self.text.shape_within(text, font_of(node), area.width + slack, where);
    }
  }
  const float spare = area.height - static_cast<float>(line->metrics.line_height);
  writer.glyphs(*line,
                {line_start(node, area, *line), to_pixel(area.y + offset_for(node.align_y, spare))},
                node.text_color);
  writer.clip = outer;
}

}  // namespace zui::detail
