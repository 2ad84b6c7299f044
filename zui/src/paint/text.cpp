#include "paint/text.hpp"

#include "core/core.hpp"
#include "paint/text_block.hpp"

namespace zui::detail {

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

void paint_any_text(Core& self, QuadWriter& writer, const Node& node, const PixelRect& pixels) {
  if (is_text_block(node)) return paint_text_block(self, writer, node, pixels);
  const Rect area = text_area(node, pixels, self.scale());

  const std::string_view text = self.shown.bytes.view(node.text);
  const TextLine* line = &self.text.shape(text, font_of(node));
  const PixelRect outer = writer.clip;
  if (line->width > area.width + text_slack) {
    writer.clip = outer.intersect(pixels);
    if (node.overflow != Overflow::Clip) {
      const Ellipsis where = node.overflow == Overflow::Ellipsis ? Ellipsis::End : Ellipsis::Middle;
      line = &self.text.shape_within(text, font_of(node), area.width + text_slack, where);
    }
  }
  writer.glyphs(*line, line_origin(node, area, *line), node.text_color);
  writer.clip = outer;
}

}  // namespace zui::detail
