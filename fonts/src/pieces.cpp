#include "pieces.hpp"

namespace zui::detail {
namespace {

FontMetrics common_metrics(Shaper& shaper, SizedFont first, std::span<const TextPiece> pieces) {
  FontMetrics all = shaper.metrics(first);
  for (const TextPiece& piece : pieces) {
    const FontMetrics own = shaper.metrics(piece.font);
    const std::int32_t below =
        std::max(all.line_height - all.baseline, own.line_height - own.baseline);
    all.baseline = std::max(all.baseline, own.baseline);
    all.line_height = all.baseline + below;
  }
  return all;
}

/// Adds `piece` in parts that each lie within a line's reach, taking a byte to be an em at most.
void add_within_reach(std::vector<TextPiece>& pieces, std::string_view text, TextPiece piece) {
  const auto most =
      static_cast<std::size_t>(max_line_pixels / std::max<float>(1, piece.font.pixels));
  while (piece.range.end - piece.range.begin > most) {
    const std::string_view rest = piece.range.of(text);
    // After a space, no kerning or joining is lost.
    const std::size_t space = rest.substr(0, most).rfind(' ');
    const bool at_space = space != std::string_view::npos && space > most / 2;
    const std::size_t length = next_grapheme(rest, at_space ? space : most - 1);
    if (length >= rest.size()) break;
    TextPiece& part = pieces.emplace_back(piece);
    part.range.end = piece.range.begin += length;
    part.joins_after = piece.joins_before = false;
  }
  pieces.push_back(piece);
}

}  // namespace

void PiecedLines::add(Shaper& shaper, std::string_view text, std::span<const FontRun> fonts,
                      TextRange paragraph, TextDirection direction,
                      std::span<const TextRange> lines) {
  const auto in_text = [&](TextRange range) {
    return TextRange{paragraph.begin + range.begin, paragraph.begin + range.end};
  };
  if (direction == TextDirection::Auto) direction = first_direction(paragraph.of(text));
  std::vector<BidiRun> runs;
  visual_runs(paragraph.of(text), direction, lines, runs);

  auto run = runs.begin();
  for (const TextRange line : lines) {
    const std::size_t first = pieces_.size();
    for (; run != runs.end() && run->range.begin < line.end; ++run) {
      const auto start = std::ssize(pieces_);
      for_each_font(text, fonts, in_text(run->range), [&](TextPiece piece) {
        piece.right_to_left = run->right_to_left;
        add_within_reach(pieces_, text, piece);
      });
      if (run->right_to_left) std::reverse(pieces_.begin() + start, pieces_.end());
    }
    const SizedFont font = clamped(fonts[run_at(fonts, in_text(line).begin)].font);
    lines_.push_back({.range = in_text(line),
                      .metrics = common_metrics(shaper, font, std::span(pieces_).subspan(first)),
                      .right_to_left = direction == TextDirection::RightToLeft});
    ends_.push_back(pieces_.size());
  }
}

void PiecedLines::finish() {
  for (std::size_t line = 0, first = 0; line < lines_.size(); first = ends_[line++]) {
    lines_[line].pieces = std::span(pieces_).subspan(first, ends_[line] - first);
  }
  ends_ = {};
}

}  // namespace zui::detail
