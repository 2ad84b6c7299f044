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
        pieces_.push_back(piece);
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
