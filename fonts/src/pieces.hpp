#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "shaper.hpp"

namespace zui::detail {

/// The index of the run that holds the byte at `offset`. The last one has no end.
inline std::size_t run_at(std::span<const FontRun> fonts, std::size_t offset) {
  const auto bounded = fonts.first(fonts.size() - 1);
  const auto found = std::ranges::upper_bound(bounded, offset, {}, &FontRun::end);
  return static_cast<std::size_t>(found - bounded.begin());
}

/// Splits `range` where its FontRun changes, and calls `visit` with each piece.
template <class Visit>
void for_each_font(std::string_view text, std::span<const FontRun> fonts, TextRange range,
                   Visit visit) {
  bool joined = false;
  for (std::size_t at = range.begin, run = run_at(fonts, at); at < range.end; ++run) {
    const std::size_t end =
        run + 1 < fonts.size() ? std::min(fonts[run].end, range.end) : range.end;
    if (end <= at) continue;
    const bool joins = end < range.end && letters_join(text, end);
    visit(TextPiece{.range = {at, end},
                    .font = clamped(fonts[run].font),
                    .run = static_cast<std::uint32_t>(run),
                    .joins_before = joined,
                    .joins_after = joins});
    joined = joins;
    at = end;
  }
}

/// Lines, and the pieces that they point to.
class PiecedLines {
 public:
  /// Adds the lines of one paragraph. Their offsets count from its start.
  void add(Shaper& shaper, std::string_view text, std::span<const FontRun> fonts,
           TextRange paragraph, TextDirection direction, std::span<const TextRange> lines);
  /// Gives the lines their pieces, now that these no longer move.
  void finish();

  std::span<const WrappedLine> lines() const { return lines_; }

 private:
  std::vector<WrappedLine> lines_;
  std::vector<TextPiece> pieces_;
  /// Where each line's pieces end.
  std::vector<std::size_t> ends_;
};

}  // namespace zui::detail
