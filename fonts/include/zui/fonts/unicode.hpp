#pragma once

// Unicode's boundaries and directions in UTF-8 text. Offsets are in bytes. Any bytes are accepted,
// and an invalid sequence counts as U+FFFD. Only the first 2 GiB of a text are examined.

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zui {

/// A half-open range of bytes in a text.
struct TextRange {
  std::size_t begin = 0;  ///< The offset of the first byte.
  std::size_t end = 0;    ///< The offset just past the last byte.

  constexpr std::string_view of(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
  friend constexpr bool operator==(TextRange, TextRange) = default;
};

/// Returns one code point in UTF-8.
std::string to_utf8(char32_t code);

/// Returns the next boundary of a grapheme (a user-perceived character) after `offset`, or the end.
std::size_t next_grapheme(std::string_view text, std::size_t offset);
/// Returns the last grapheme boundary before `offset`, or 0.
std::size_t previous_grapheme(std::string_view text, std::size_t offset);

/// Returns the next word boundary after `offset`, or the end. Boundaries lie around words, runs of
/// spaces and single punctuation marks.
std::size_t next_word_boundary(std::string_view text, std::size_t offset);
/// Returns the last word boundary before `offset`, or 0.
std::size_t previous_word_boundary(std::string_view text, std::size_t offset);

/// Fills `offsets` with the end of every grapheme, in ascending order.
void grapheme_ends(std::string_view text, std::vector<std::size_t>& offsets);
/// Fills `offsets` with every line break opportunity, in ascending order. The last is the end.
void line_breaks(std::string_view text, std::vector<std::size_t>& offsets);

/// Sets `folded` to `text` without case and accents, so that "ECRAN" finds "Écran".
void fold_for_search(std::string_view text, std::string& folded);

/// The direction of a paragraph. Auto uses the direction of its first letter.
enum class TextDirection : std::uint8_t { Auto, LeftToRight, RightToLeft };

/// A run of text in one direction.
struct BidiRun {
  TextRange range{};           ///< The run's bytes.
  bool right_to_left = false;  ///< The run's direction.
};

/// Fills `runs` with the runs of one line, in visual order from left to right.
void visual_runs(std::string_view text, TextDirection direction, std::vector<BidiRun>& runs);

/// Fills `runs` with the runs of each of a paragraph's `lines` in turn. Directions are resolved for
/// the whole paragraph, so they do not depend on where lines break.
void visual_runs(std::string_view paragraph, TextDirection direction,
                 std::span<const TextRange> lines, std::vector<BidiRun>& runs);

/// Returns the direction of the first letter of `paragraph`, or left to right if it has none.
TextDirection first_direction(std::string_view paragraph);

/// Returns whether the letters on both sides of `offset` are written joined, as in Arabic.
bool letters_join(std::string_view text, std::size_t offset);

}  // namespace zui
