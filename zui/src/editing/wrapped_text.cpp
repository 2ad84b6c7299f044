#include "editing/wrapped_text.hpp"

#include <algorithm>

#include "editing/text_input.hpp"

namespace zui::detail {
namespace {

/// A paragraph is cut near each multiple of this that it reaches this far past on both sides.
constexpr std::size_t grid_bytes = 2048;
/// How far a cut moves on to find a space.
constexpr std::size_t cut_reach = 128;
constexpr std::size_t longest_part = 4 * grid_bytes;
constexpr std::size_t npos = std::string_view::npos;

}  // namespace

WrappedText::WrappedText(TextEngine& engine, std::string_view text, SizedFont font, float width)
    : engine_(engine),
      text_(text),
      font_{.font = font},
      width_(width),
      row_height_(static_cast<float>(engine.metrics(font).line_height)) {}

std::optional<std::size_t> WrappedText::cut_at(std::size_t grid) const {
  if (grid < grid_bytes || grid + grid_bytes > text_.size()) return std::nullopt;
  if (text_.substr(grid - grid_bytes, 2 * grid_bytes).find('\n') != npos) return std::nullopt;
  if (const std::size_t space = text_.substr(grid, cut_reach).find(' '); space != npos) {
    return grid + space + 1;
  }
  const std::size_t from = on_character(text_, grid - cut_reach);
  return on_character(text_, from + next_grapheme(text_.substr(from, 2 * cut_reach), grid - from));
}

TextRange WrappedText::part_at(std::size_t offset) const {
  const std::size_t from = offset - std::min(offset, longest_part);
  const std::size_t line_end_before = TextRange{from, offset}.of(text_).rfind('\n');
  const std::size_t line_end = text_.substr(0, offset + longest_part).find('\n', offset);
  TextRange part{line_end_before == npos ? from : from + line_end_before + 1,
                 std::min({line_end, offset + longest_part, text_.size()})};
  for (std::size_t grid = part.begin / grid_bytes * grid_bytes; grid < part.end;
       grid += grid_bytes) {
    const auto cut = grid + cut_reach >= part.begin ? cut_at(grid) : std::nullopt;
    if (cut && *cut <= offset) part.begin = std::max(part.begin, *cut);
    if (cut && *cut > offset) part.end = *cut;
  }
  if (part.end == line_end && part.end > part.begin && text_[part.end - 1] == '\r') --part.end;
  return part;
}

WrappedText::Row WrappedText::row_holding(std::size_t offset) const {
  offset = std::min(offset, text_.size());
  Row row{part_at(offset)};
  const std::string_view part = row.part.of(text_);
  // Only a later part needs its paragraph's start, which may be far off; ASCII does without.
  const bool later = row.part.begin > 0 && text_[row.part.begin - 1] != '\n';
  const auto beyond_ascii = [](char c) { return static_cast<unsigned char>(c) >= 0x80; };
  const bool inherits = later && std::ranges::any_of(part, beyond_ascii);
  row.lines = engine_.break_lines(
      part, {&font_, 1}, {width_, inherits ? direction_at(text_, offset) : TextDirection::Auto});
  const auto begin = [](const WrappedLine& line) { return line.range.begin; };
  const auto after = std::ranges::upper_bound(row.lines, offset - row.part.begin, {}, begin);
  row.index = static_cast<std::size_t>(after - row.lines.begin()) - 1;
  return row;
}

WrappedText::Row WrappedText::row_at(TextPlace place) const {
  const Row row = row_holding(place.offset);
  Row above = row;
  const bool stays = place.upstream && place.offset == row.begin() && step(above, false) &&
                     above.end() == place.offset;
  return stays ? above : row;
}

bool WrappedText::step(Row& row, bool forward) const {
  if (forward ? row.index + 1 < row.lines.size() : row.index > 0) {
    row.index = forward ? row.index + 1 : row.index - 1;
    return true;
  }
  if (forward ? row.part.end == text_.size() : row.part.begin == 0) return false;
  const std::string_view rest = text_.substr(row.part.end);
  const std::size_t line_end = rest.starts_with("\r\n") ? 2 : (rest.starts_with('\n') ? 1 : 0);
  row = row_holding(forward ? row.part.end + line_end : row.part.begin - 1);
  return true;
}

LineView WrappedText::view(const Row& row) const {
  return {engine_, row.part.of(text_), row.lines[row.index]};
}

float WrappedText::left(const Row& row) const {
  return row.lines[row.index].right_to_left ? std::round(width_ - view(row).width()) : 0;
}

float WrappedText::x_of(const Row& row, TextPlace place) const {
  const std::size_t offset = std::clamp(place.offset, row.begin(), row.part.end) - row.part.begin;
  return std::clamp(left(row) + view(row).x_of({offset, place.upstream}), 0.0F, std::ceil(width_));
}

TextPlace WrappedText::place_at(const Row& row, float x) const {
  const TextPlace place = view(row).place_at(x - left(row));
  return {row.part.begin + place.offset, place.upstream};
}

}  // namespace zui::detail
