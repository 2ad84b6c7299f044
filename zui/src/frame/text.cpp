#include "tree/text.hpp"

#include "frame/inlined.hpp"

namespace zui {

using namespace detail;

void set_text(Ui& ui, std::string_view text, const TextStyle& style) {
  inlined::set_text(ui, text, style);
}

void set_icon(Ui& ui, Icon icon, Color color, float size) {
  set_text(ui, core(ui).icons.of(icon),
           {color, size > 0 ? size : ui.theme().icon_size, FontId::Icons, Overflow::Clip});
}

Vec2 measure_text(Ui& ui, std::string_view text, const TextStyle& style) {
  Core& self = core(ui);
  const TextExtent extent =
      self.text.measure(text, sized_font(ui.theme(), style.font, style.size, ui.scale()));
  return {extent.width / ui.scale(), static_cast<float>(extent.metrics.line_height) / ui.scale()};
}

TextEngine& text_engine(Ui& ui) { return core(ui).text; }

void set_spans(Ui& ui, std::span<const TextSpan> spans, const TextStyle& style,
               TextRange selected) {
  Core& self = core(ui);
  Arena& bytes = self.tree.bytes;
  Node& node = self.current();
  node.set(Flag::Text | Flag::Spans);
  node.line = nullptr;
  node.set(Flag::HeightForWidth, style.overflow == Overflow::Wrap);
  node.text_color = style.color == Color{} ? ui.theme().text : style.color;
  node.font = style.font;
  node.font_pixels = sized_font(ui.theme(), style.font, style.size, ui.scale()).pixels;
  node.overflow = style.overflow;
  node.text = {bytes.size(), 0};
  for (const TextSpan& span : spans) node.text.size += bytes.add(span.text).size;

  bytes.add_value(SpansHeader{spans.size(), selected});
  std::size_t end = 0;
  for (const TextSpan& span : spans) {
    end += span.text.size();
    const SizedFont font = sized_font(ui.theme(), span.font.value_or(style.font),
                                      span.size > 0 ? span.size : style.size, ui.scale());
    const Color color = span.color == Color{} ? node.text_color : span.color;
    bytes.add_value(SpanLook{{end, font}, color, span.background, span.underline});
  }
  node.content = unwrapped_size(self.text, self.tree, node, ui.scale());
}

std::optional<TextPlace> detail::place_in_spans(Ui& ui, Id id, Vec2d point) {
  Core& self = core(ui);
  const Node* node = with_layout(self.shown, self.shown.find({id, self.current_index()}));
  if (node == nullptr || !node->has(Flag::Spans)) return std::nullopt;
  const Rect area = text_area(*node, to_pixels(node->rect, ui.scale()), ui.scale());
  const TextBlock block(self.text, self.shown, *node, area.width);
  return block.place_at(area, point.as<float>() * ui.scale());
}

}  // namespace zui
