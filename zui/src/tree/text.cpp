#include "tree/text.hpp"

#include <limits>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

}  // namespace

IconText::IconText(Icon icon) {
  if (icon != Icon{})
    size_ = to_utf8(static_cast<char32_t>(icon)).copy(bytes_.data(), bytes_.size());
}

TextBlock::TextBlock(TextEngine& engine, const Tree& tree, const Node& node, float width)
    : engine_(engine), bytes_(tree.bytes), node_(node), text_(tree.bytes.view(node.text)) {
  if (node.has(Flag::Spans)) header_ = bytes_.read<SpansHeader>(node.text.offset + node.text.size);
  tree.font_runs.clear();
  for (std::uint32_t run = 0; run == 0 || run < header_.count; ++run) {
    tree.font_runs.push_back(look(run).run);
  }
  const bool wraps = node.overflow == Overflow::Wrap;
  lines_ =
      engine.break_lines(text_, tree.font_runs,
                         {.width = wraps ? width + text_slack : unlimited, .single_line = !wraps});
}

TextPlace TextBlock::place_at(const Rect& area, Vec2 point) const {
  const WrappedLine* line = lines_.data();
  for (std::int32_t y = top(area); line != &lines_.back(); ++line) {
    y += line->metrics.line_height;
    if (point.y < static_cast<float>(y)) break;
  }
  return view(*line).place_at(point.x - static_cast<float>(left(area, *line)));
}

Vec2 unwrapped_size(TextEngine& engine, const Tree& tree, const Node& node, float scale) {
  const TextBlock block(engine, tree, node, unlimited);
  float width = 0;
  for (const WrappedLine& line : block.lines()) width = std::max(width, block.view(line).width());
  return {width / scale, block.height() / scale};
}

}  // namespace zui::detail
