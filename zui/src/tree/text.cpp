#include "tree/text.hpp"

#include <limits>

#include <zui/fonts/unicode.hpp>

namespace zui::detail {
namespace {

constexpr float unlimited = std::numeric_limits<float>::infinity();

/// Whether the text is surely one piece of one line: it has no line end, and no byte that can start
/// a right-to-left letter or a change of direction.
bool is_one_piece(std::string_view text, SizedFont font) {
  const auto doubtful = [](char byte) {
    const auto value = static_cast<std::uint8_t>(byte);
    return value < ' ' || (value >= 0xD6 && value <= 0xE2) || value >= 0xEF;
  };
  return static_cast<float>(text.size()) * std::max(font.pixels, 2.0F) < max_line_pixels &&
         std::ranges::count_if(text, doubtful) == 0;
}

}  // namespace

IconText::IconText(Icon icon) : icon_(icon) {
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
  const std::string_view text = tree.bytes.view(node.text);
  if (!node.has(Flag::Spans) && is_one_piece(text, font_of(node))) {
    return size_of(engine.measure(text, font_of(node)), scale);
  }
  const TextBlock block(engine, tree, node, unlimited);
  float width = 0;
  for (const WrappedLine& line : block.lines()) width = std::max(width, block.view(line).width());
  return {width / scale, block.height() / scale};
}

}  // namespace zui::detail
