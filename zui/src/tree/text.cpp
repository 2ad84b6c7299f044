#include "tree/text.hpp"

#include <limits>

namespace zui::detail {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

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
