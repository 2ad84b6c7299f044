#include <algorithm>
#include <array>
#include <cstring>
#include <limits>
#include <memory>
#include <new>
#include <string>

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/unorm2.h>
#include <unicode/utext.h>
#include <unicode/utf16.h>
#include <unicode/utf8.h>

#include <zui/fonts/detail/fold_case.hpp>
#include <zui/fonts/unicode.hpp>

#include "utf8.hpp"

namespace zui {

using detail::is_ascii;

char32_t detail::decode_utf8(std::string_view text, std::size_t& offset) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const std::size_t size = text.size();
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes, offset, size, code);  // NOLINT(bugprone-inc-dec-in-conditions)
  return static_cast<char32_t>(code);
}

char32_t detail::fold_case(char32_t code) {
  return static_cast<char32_t>(u_foldCase(static_cast<UChar32>(code), U_FOLD_CASE_DEFAULT));
}

std::string to_utf8(char32_t code) {
  std::array<char, U8_MAX_LENGTH> bytes{};
  std::size_t size = 0;
  U8_APPEND_UNSAFE(bytes, size, code);
  return {bytes.data(), size};
}

namespace {

/// ICU counts in 32 bits.
std::string_view examined(std::string_view text) {
  return text.substr(0, std::numeric_limits<std::int32_t>::max());
}

/// With its data linked in and valid arguments, ICU fails only for lack of memory.
void check(UErrorCode status) {
  if (U_FAILURE(status)) throw std::bad_alloc();
}

class Boundaries {
 public:
  Boundaries(UBreakIteratorType type, std::string_view text) : text_(text) {
    UErrorCode status = U_ZERO_ERROR;
    iterator_.reset(ubrk_open(type, "", nullptr, 0, &status));
    UText utf8 = UTEXT_INITIALIZER;
    text = examined(text);
    utext_openUTF8(&utf8, text.data(), static_cast<std::int64_t>(text.size()), &status);
    check(status);
    ubrk_setUText(iterator_.get(), &utf8, &status);
    utext_close(&utf8);
    check(status);
  }

  std::size_t after(std::size_t offset) {
    const std::int32_t found = ubrk_following(iterator_.get(), index(offset));
    return found == UBRK_DONE ? text_.size() : static_cast<std::size_t>(found);
  }

  std::size_t before(std::size_t offset) {
    // ICU moves an offset inside a character to its start, and would skip a boundary there.
    const std::size_t start = detail::utf8_prefix(text_, offset).size();
    if (start < offset && ubrk_isBoundary(iterator_.get(), index(start)) != 0) {
      std::size_t end = start;
      detail::decode_utf8(text_, end);
      if (end >= offset) return start;
    }
    const std::int32_t found = ubrk_preceding(iterator_.get(), index(offset));
    return found == UBRK_DONE ? 0 : static_cast<std::size_t>(found);
  }

  void append_all(std::vector<std::size_t>& offsets) {
    for (auto at = ubrk_next(iterator_.get()); at != UBRK_DONE; at = ubrk_next(iterator_.get())) {
      offsets.push_back(static_cast<std::size_t>(at));
    }
  }

 private:
  std::int32_t index(std::size_t offset) const {
    return static_cast<std::int32_t>(std::min(offset, examined(text_).size()));
  }

  std::string_view text_;
  std::unique_ptr<UBreakIterator, decltype(&ubrk_close)> iterator_{nullptr, ubrk_close};
};

// The rules for ASCII. Each says whether there is a boundary between text[at - 1] and text[at].

constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_numeral(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_in_word(char c) { return is_letter(c) || is_numeral(c) || c == '_'; }

bool ends_ascii_grapheme(std::string_view text, std::size_t at) {
  return text[at - 1] != '\r' || text[at] != '\n';
}

/// Whether text[at] holds its neighbours together, as in "can't" and "3.14".
bool joins_word(std::string_view text, std::size_t at) {
  if (at == 0 || at + 1 >= text.size()) return false;
  const char c = text[at];
  const bool joins_both = c == '.' || c == '\'';
  if (is_letter(text[at - 1]) && is_letter(text[at + 1])) return joins_both;
  return is_numeral(text[at - 1]) && is_numeral(text[at + 1]) &&
         (joins_both || c == ',' || c == ';');
}

bool ends_ascii_word(std::string_view text, std::size_t at) {
  if (is_in_word(text[at - 1]) && is_in_word(text[at])) return false;
  if (text[at - 1] == ' ' && text[at] == ' ') return false;
  return ends_ascii_grapheme(text, at) && !joins_word(text, at - 1) && !joins_word(text, at);
}

bool may_end_ascii_line(std::string_view text, std::size_t at) {
  const char before = text[at - 1];
  const char after = text[at];
  if (before == '\n' || before == '\r') return ends_ascii_grapheme(text, at);
  if (before == ' ' || before == '\t') {
    return std::string_view(" \t\r\n!),./:;?]}").find(after) == std::string_view::npos;
  }
  return (before == '-' || before == '/') && is_letter(after) && at > 1 && is_in_word(text[at - 2]);
}

using AsciiRule = bool (*)(std::string_view, std::size_t);

/// No rule looks further than two characters to either side, except across non-ASCII ones.
bool is_ascii_around(std::string_view text, std::size_t at) {
  const std::size_t begin = at - std::min<std::size_t>(at, 2);
  return is_ascii(text.substr(begin, at + 2 - begin));
}

std::size_t next(std::string_view text, std::size_t offset, AsciiRule rule,
                 UBreakIteratorType type) {
  if (offset >= text.size()) return text.size();
  for (std::size_t at = offset + 1; at < text.size(); ++at) {
    if (!is_ascii_around(text, at)) return Boundaries(type, text).after(offset);
    if (rule(text, at)) return at;
  }
  return text.size();
}

std::size_t previous(std::string_view text, std::size_t offset, AsciiRule rule,
                     UBreakIteratorType type) {
  offset = std::min(offset, text.size());
  if (offset == 0) return 0;
  for (std::size_t at = offset - 1; at > 0; --at) {
    if (!is_ascii_around(text, at)) return Boundaries(type, text).before(offset);
    if (rule(text, at)) return at;
  }
  return 0;
}

bool is_plain(std::string_view text) {
  for (std::size_t at = 0; at < text.size();) {
    if (!detail::is_plain(detail::decode_utf8(text, at))) return false;
  }
  return true;
}

/// For text that is_plain(), where each character is a candidate.
void append_by_rule(std::string_view text, AsciiRule rule, std::vector<std::size_t>& offsets) {
  for (std::size_t at = 0; at < text.size();) {
    detail::decode_utf8(text, at);
    if (at == text.size() || rule(text, at)) offsets.push_back(at);
  }
}

/// ICU fails to give a closing bracket's direction to the marks on it. Left out of what ICU sees,
/// they stay with the bracket.
bool clings_to_bracket(const std::u16string& before, char32_t code) {
  if (before.empty()) return false;
  const UCharDirection kind = u_charDirection(static_cast<UChar32>(code));
  return (kind == U_DIR_NON_SPACING_MARK || kind == U_BOUNDARY_NEUTRAL) &&
         u_getIntPropertyValue(before.back(), UCHAR_BIDI_PAIRED_BRACKET_TYPE) == U_BPT_CLOSE;
}

struct Utf16 {
  std::u16string units;
  /// The byte offset of each unit, and of the end.
  std::vector<std::size_t> offsets;
};

Utf16 to_utf16(std::string_view text) {
  Utf16 result;
  result.units.reserve(text.size());
  result.offsets.reserve(text.size() + 1);
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t start = at;
    const char32_t code = detail::decode_utf8(text, at);
    if (clings_to_bracket(result.units, code)) continue;
    if (code > 0xFFFF) {
      result.units += {U16_LEAD(code), U16_TRAIL(code)};
    } else {
      // A line is one paragraph, whatever separators it holds.
      const bool separates = u_charDirection(static_cast<UChar32>(code)) == U_BLOCK_SEPARATOR;
      result.units += separates ? u' ' : static_cast<char16_t>(code);
    }
    result.offsets.resize(result.units.size(), start);
  }
  result.offsets.push_back(text.size());
  return result;
}

UBiDiLevel paragraph_level(TextDirection direction) {
  if (direction == TextDirection::Auto) return UBIDI_DEFAULT_LTR;
  return direction == TextDirection::RightToLeft ? 1 : 0;
}

using Bidi = std::unique_ptr<UBiDi, decltype(&ubidi_close)>;

/// `wide` must outlive the result.
Bidi resolve(const Utf16& wide, TextDirection direction) {
  Bidi bidi(ubidi_open(), ubidi_close);
  UErrorCode status = U_ZERO_ERROR;
  ubidi_setPara(bidi.get(), wide.units.data(), static_cast<std::int32_t>(wide.units.size()),
                paragraph_level(direction), nullptr, &status);
  check(status);
  return bidi;
}

/// `offsets` are the byte offsets of the line's units.
void append_runs(UBiDi* line, const std::size_t* offsets, std::vector<BidiRun>& runs) {
  UErrorCode status = U_ZERO_ERROR;
  const std::int32_t count = ubidi_countRuns(line, &status);
  check(status);
  for (std::int32_t i = 0; i < count; ++i) {
    std::int32_t start = 0;
    std::int32_t length = 0;
    const bool right_to_left = ubidi_getVisualRun(line, i, &start, &length) == UBIDI_RTL;
    runs.push_back({{offsets[start], offsets[start + length]}, right_to_left});
  }
}

/// That of the letter which starts the grapheme at `offset`.
UJoiningType joining_type(std::string_view text, std::size_t offset) {
  const auto code = static_cast<UChar32>(detail::decode_utf8(text, offset));
  return static_cast<UJoiningType>(u_getIntPropertyValue(code, UCHAR_JOINING_TYPE));
}

}  // namespace

std::size_t next_grapheme(std::string_view text, std::size_t offset) {
  return next(text, offset, ends_ascii_grapheme, UBRK_CHARACTER);
}

std::size_t previous_grapheme(std::string_view text, std::size_t offset) {
  return previous(text, offset, ends_ascii_grapheme, UBRK_CHARACTER);
}

std::size_t next_word_boundary(std::string_view text, std::size_t offset) {
  return next(text, offset, ends_ascii_word, UBRK_WORD);
}

std::size_t previous_word_boundary(std::string_view text, std::size_t offset) {
  return previous(text, offset, ends_ascii_word, UBRK_WORD);
}

void grapheme_ends(std::string_view text, std::vector<std::size_t>& offsets) {
  offsets.clear();
  if (is_plain(text)) {
    append_by_rule(text, ends_ascii_grapheme, offsets);
  } else {
    Boundaries(UBRK_CHARACTER, text).append_all(offsets);
  }
}

void line_breaks(std::string_view text, std::vector<std::size_t>& offsets) {
  offsets.clear();
  if (is_ascii(text)) {
    append_by_rule(text, may_end_ascii_line, offsets);
  } else {
    Boundaries(UBRK_LINE, text).append_all(offsets);
  }
}

namespace {

/// Appends the ASCII that `text` begins with, in lower case, and returns its length. It takes eight
/// bytes at a time, since a filter folds a million names between two keys.
std::size_t append_lowered(std::string_view text, std::string& lowered) {
  constexpr std::uint64_t ones = 0x0101010101010101;
  constexpr std::uint64_t tops = ones << 7U;
  std::uint64_t eight = 0;
  std::size_t length = 0;
  for (; length + 8 <= text.size(); length += 8) {
    std::memcpy(&eight, &text[length], 8);
    if ((eight & tops) != 0) break;
  }
  while (length < text.size() && is_ascii(text[length])) ++length;

  std::size_t at = lowered.size();
  lowered.append(text.substr(0, length));
  for (; at + 8 <= lowered.size(); at += 8) {
    std::memcpy(&eight, &lowered[at], 8);
    // A sum sets the top bit of each byte from A on, and of each one past Z.
    eight |= ((eight + ones * (128 - 'A')) & ~(eight + ones * (127 - 'Z')) & tops) >> 2U;
    std::memcpy(&lowered[at], &eight, 8);
  }
  for (; at < lowered.size(); ++at) {
    if (lowered[at] >= 'A' && lowered[at] <= 'Z') lowered[at] += 'a' - 'A';
  }
  return length;
}

}  // namespace

void fold_for_search(std::string_view text, std::string& folded) {
  folded.clear();
  for (std::size_t at = 0; at < text.size();) {
    if (is_ascii(text[at])) {
      at += append_lowered(text.substr(at), folded);
      continue;
    }
    const auto whole = static_cast<UChar32>(detail::decode_utf8(text, at));
    UErrorCode status = U_ZERO_ERROR;
    std::array<UChar, 8> parts{};
    std::int32_t count = unorm2_getDecomposition(unorm2_getNFDInstance(&status), whole,
                                                 parts.data(), parts.size(), &status);
    check(status);
    if (count < 0) {
      count = 0;
      U16_APPEND_UNSAFE(parts, count, whole);
    }
    for (std::int32_t part = 0; part < count;) {
      UChar32 code = 0;
      U16_NEXT_UNSAFE(parts, part, code);
      if (ublock_getCode(code) == UBLOCK_COMBINING_DIACRITICAL_MARKS) continue;
      std::array<char, U8_MAX_LENGTH> bytes{};
      std::size_t size = 0;
      U8_APPEND_UNSAFE(bytes, size, u_foldCase(code, U_FOLD_CASE_DEFAULT));
      folded.append(bytes.data(), size);
    }
  }
}

void visual_runs(std::string_view text, TextDirection direction, std::vector<BidiRun>& runs) {
  runs.clear();
  if (text.empty()) return;
  if (direction != TextDirection::RightToLeft && is_plain(text)) {
    runs.push_back({.range = {0, text.size()}});
    return;
  }
  const Utf16 wide = to_utf16(examined(text));
  append_runs(resolve(wide, direction).get(), wide.offsets.data(), runs);
}

void visual_runs(std::string_view paragraph, TextDirection direction,
                 std::span<const TextRange> lines, std::vector<BidiRun>& runs) {
  runs.clear();
  if (direction != TextDirection::RightToLeft && is_plain(paragraph)) {
    for (const TextRange line : lines) {
      if (line.begin != line.end) runs.push_back({.range = line});
    }
    return;
  }
  const Utf16 wide = to_utf16(examined(paragraph));
  const auto unit_at = [&](std::size_t offset) {
    const auto found = std::ranges::lower_bound(wide.offsets, offset);
    return static_cast<std::int32_t>(found - wide.offsets.begin());
  };
  const Bidi whole = resolve(wide, direction);
  const Bidi part(ubidi_open(), ubidi_close);
  for (const TextRange line : lines) {
    const std::int32_t begin = unit_at(line.begin);
    const std::int32_t end = unit_at(line.end);
    if (begin == end) continue;
    UErrorCode status = U_ZERO_ERROR;
    ubidi_setLine(whole.get(), begin, end, part.get(), &status);
    check(status);
    append_runs(part.get(), wide.offsets.data() + begin, runs);
  }
}

TextDirection first_direction(std::string_view paragraph) {
  int isolates = 0;
  for (std::size_t at = 0; at < paragraph.size();) {
    const UCharDirection kind =
        u_charDirection(static_cast<UChar32>(detail::decode_utf8(paragraph, at)));
    if (kind >= U_FIRST_STRONG_ISOLATE && kind <= U_RIGHT_TO_LEFT_ISOLATE) ++isolates;
    if (kind == U_POP_DIRECTIONAL_ISOLATE && isolates > 0) --isolates;
    if (isolates > 0) continue;
    if (kind == U_LEFT_TO_RIGHT) break;
    if (kind == U_RIGHT_TO_LEFT || kind == U_RIGHT_TO_LEFT_ARABIC) {
      return TextDirection::RightToLeft;
    }
  }
  return TextDirection::LeftToRight;
}

bool letters_join(std::string_view text, std::size_t offset) {
  if (offset == 0 || offset >= text.size() || is_ascii(text[offset])) return false;
  const auto joins = [&](std::size_t at, UJoiningType one_sided) {
    const UJoiningType type = joining_type(text, at);
    return type == U_JT_DUAL_JOINING || type == U_JT_JOIN_CAUSING || type == one_sided;
  };
  if (!joins(offset, U_JT_RIGHT_JOINING)) return false;
  const std::size_t before = previous_grapheme(text, offset);
  return joins(before, U_JT_LEFT_JOINING) && !text.substr(0, offset).ends_with("\u200C");
}

}  // namespace zui
