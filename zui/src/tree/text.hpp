#pragma once

// A box's own text: its font, its lines and the room that they take. Layout and paint share it.

#include <algorithm>
#include <array>
#include <string_view>

#include "tree/line_view.hpp"
#include "tree/pixels.hpp"
#include "tree/tree.hpp"

namespace zui::detail {

/// An icon's code point as UTF-8.
class IconText {
 public:
  IconText() = default;
  explicit IconText(Icon icon);
  Icon icon() const { return icon_; }
  std::string_view view() const { return {bytes_.data(), size_}; }

 private:
  Icon icon_{};
  std::array<char, 4> bytes_{};
  std::size_t size_ = 0;
};

/// The texts of the icons that were used lately.
class IconTexts {
 public:
  /// It is valid until the next call.
  std::string_view of(Icon icon) {
    IconText& recent = recent_[static_cast<std::size_t>(icon) % recent_.size()];
    if (recent.icon() != icon) [[unlikely]]
      recent = IconText(icon);
    return recent.view();
  }

 private:
  std::array<IconText, 64> recent_{};
};

/// A `size` of zero is the theme's.
inline SizedFont sized_font(const Theme& theme, FontId font, float size, float scale) {
  return {font, (size > 0 ? size : theme.font_size) * scale};
}

/// For a TextLine or a TextExtent.
template <class Line>
Vec2 size_of(const Line& line, float scale) {
  return {line.width / scale, static_cast<float>(line.metrics.line_height) / scale};
}

/// Layout works in floats, so text that was given exactly its width may come back a little short.
inline constexpr float text_slack = 0.25F;

inline SizedFont font_of(const Node& node) { return {node.font, node.font_pixels}; }

/// How far in text starts that leaves `spare` unused. Auto centres it.
inline float offset_for(Align align, float spare) {
  if (align == Align::Start) return 0;
  return align == Align::End ? spare : spare / 2;
}

/// Inside the padding, in physical pixels.
inline Rect text_area(const Node& node, const PixelRect& pixels, float scale) {
  const Insets& pad = node.padding;
  const Rect outer = pixels.as<float>();
  return {outer.x + pad.left * scale, outer.y + pad.top * scale,
          (node.rect.width - pad.left - pad.right) * scale,
          outer.height - (pad.top + pad.bottom) * scale};
}

/// Whether the text wraps or has spans, and so needs a TextBlock.
inline bool is_text_block(const Node& node) {
  return node.overflow == Overflow::Wrap || node.has(Flag::Spans);
}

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
  TextBlock(TextEngine& engine, const Tree& tree, const Node& node, float width);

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

  /// The place nearest to `point`, when the text is drawn in `area`.
  TextPlace place_at(const Rect& area, Vec2 point) const;

 private:
  TextEngine& engine_;
  const Arena& bytes_;
  const Node& node_;
  std::string_view text_;
  SpansHeader header_;
  std::span<const WrappedLine> lines_;
};

/// The size of a block of text that has all the width it wants. `scale` includes the node's zoom.
Vec2 unwrapped_size(TextEngine& engine, const Tree& tree, const Node& node, float scale);

}  // namespace zui::detail
