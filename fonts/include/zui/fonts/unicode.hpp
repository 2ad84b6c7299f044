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

/// The bytes from `begin` up to, and without, `end`.
struct TextRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  constexpr std::string_view of(std::string_view text) const {
    return text.substr(begin, end - begin);
  }
  friend constexpr bool operator==(TextRange, TextRange) = default;
};

/// The first boundary of a grapheme (what a reader calls one character) after `offset`, or the end.
std::size_t next_grapheme(std::string_view text, std::size_t offset);
/// The last boundary of a grapheme before `offset`, or 0.
std::size_t previous_grapheme(std::string_view text, std::size_t offset);

/// The first word boundary after `offset`, or the end. Words, runs of spaces and single marks of
/// punctuation all lie between boundaries.
std::size_t next_word_boundary(std::string_view text, std::size_t offset);
/// The last word boundary before `offset`, or 0.
std::size_t previous_word_boundary(std::string_view text, std::size_t offset);

/// Replaces `offsets` with every place where a grapheme ends, in rising order.
void grapheme_ends(std::string_view text, std::vector<std::size_t>& offsets);
/// Replaces `offsets` with every place where a line may end, in rising order. The last is the end.
void line_breaks(std::string_view text, std::vector<std::size_t>& offsets);

/// Replaces `folded` with `text` less its case and accents, so that "ECRAN" finds "Écran".
void fold_for_search(std::string_view text, std::string& folded);

/// The direction of a paragraph. Auto takes that of its first letter.
enum class TextDirection : std::uint8_t { Auto, LeftToRight, RightToLeft };

/// A stretch of text that runs one way.
struct BidiRun {
  TextRange range{};
  bool right_to_left = false;
};

/// Replaces `runs` with those of one line, as they stand from left to right.
void visual_runs(std::string_view text, TextDirection direction, std::vector<BidiRun>& runs);

/// Likewise for all the `lines` of a paragraph, one after another. Directions are settled for the
/// whole paragraph, so where a line ends changes none.
void visual_runs(std::string_view paragraph, TextDirection direction,
                 std::span<const TextRange> lines, std::vector<BidiRun>& runs);

/// The direction of the first letter of `paragraph`, or left to right if it has none.
TextDirection first_direction(std::string_view paragraph);

/// Whether the letters on both sides of `offset` are written joined, as in Arabic.
bool letters_join(std::string_view text, std::size_t offset);

}  // namespace zui
