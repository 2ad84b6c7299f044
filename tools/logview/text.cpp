#include "text.hpp"

#include <algorithm>
#include <charconv>
#include <cstring>

#include <unicode/uchar.h>
#include <unicode/utf8.h>

namespace logview {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr char escape = '\x1B';

void append(std::string& utf8, UChar32 code) {
  std::size_t end = utf8.size();
  utf8.resize(end + static_cast<std::size_t>(U8_LENGTH(code)));
  U8_APPEND_UNSAFE(reinterpret_cast<std::uint8_t*>(utf8.data()), end,
                   static_cast<std::uint32_t>(code));
}

/// Reads one character and moves past it. It is negative for bytes that are not UTF-8.
UChar32 take_character(std::string_view& bytes) {
  const auto* units = reinterpret_cast<const std::uint8_t*>(bytes.data());
  std::size_t length = 0;
  UChar32 code = 0;
  U8_NEXT(units, length, bytes.size(), code);  // NOLINT(bugprone-inc-dec-in-conditions): ICU's own
  bytes.remove_prefix(length);
  return code;
}

/// The ink after a sequence such as "1;31".
Ink apply_colour_codes(std::string_view codes, Ink ink) {
  const auto take = [&] {
    int code = 0;
    std::from_chars(codes.data(), codes.data() + codes.size(), code);
    const std::size_t end = codes.find(';');
    codes.remove_prefix(end == npos ? codes.size() : end + 1);
    return code;
  };
  do {
    const int code = take();
    const int tens = code / 10;
    if (code == 38 || code == 48) {
      // A colour of 256, or of three channels, which the theme has no match for.
      for (int skipped = take() == 2 ? 3 : 1; skipped > 0; --skipped) take();
    }
    if (code == 0 || tens == 3 || tens == 9) ink = code % 10 < 7 ? Ink(code % 10) : Ink::Plain;
  } while (!codes.empty());
  return ink;
}

/// Moves past a terminal's "ESC [ parameters letter", and notes the colour that it sets.
void take_escape(std::string_view& bytes, Text& text) {
  const std::size_t last = std::min(bytes.find_first_not_of("0123456789;:?", 2), bytes.size());
  if (bytes.substr(last).starts_with('m')) {
    const Ink before = text.inks.empty() ? Ink::Plain : text.inks.back().ink;
    text.inks.push_back({text.utf8.size(), apply_colour_codes(bytes.substr(2, last - 2), before)});
  }
  const bool ended = last < bytes.size() && bytes[last] >= '@' && bytes[last] <= '~';
  bytes.remove_prefix(ended ? last + 1 : last);
}

/// Lower-cases ASCII eight bytes at a time. Returns whether that was all, with no escape.
bool fold_ascii(std::string_view text, std::string& folded) {
  constexpr std::uint64_t each = 0x0101010101010101;
  folded.assign(text).append(7, ' ');
  std::uint64_t unusual = 0;
  for (std::size_t at = 0; at < text.size(); at += 8) {
    std::uint64_t word = 0;
    std::memcpy(&word, &folded[at], 8);
    // Each sum carries into a byte's top bit from that letter on.
    const auto from = [word](std::uint64_t letter) { return word + (0x80 - letter) * each; };
    const std::uint64_t capitals = from('A') & ~from('Z' + 1) & (0x80 * each);
    unusual |= word | (from(escape) & ~from(escape + 1));
    word |= capitals >> 2U;
    std::memcpy(&folded[at], &word, 8);
  }
  folded.resize(text.size());
  return (unusual & (0x80 * each)) == 0;
}

/// Every letter keeps its length, so an offset into `folded` is one into `utf8`.
void fold(std::string_view utf8, std::string& folded) {
  folded.clear();
  while (!utf8.empty()) {
    const UChar32 code = take_character(utf8);
    if (code < 0) continue;
    const UChar32 lower = u_foldCase(code, U_FOLD_CASE_DEFAULT);
    append(folded, U8_LENGTH(lower) == U8_LENGTH(code) ? lower : code);
  }
}

}  // namespace

Format Format::of(std::string_view head) { return {head.starts_with("\xEF\xBB\xBF") ? 3U : 0U}; }

std::size_t line_end_length(std::string_view bytes) {
  for (const std::string_view end : {"\n", "\r\n", "\r\r\n", "\r"}) {
    if (bytes.starts_with(end)) return end.size();
  }
  return 0;
}

std::size_t LineEnds::next(std::size_t from) {
  if (feed_ < from) feed_ = bytes_.find('\n', from);
  if (return_ < from) return_ = bytes_.find('\r', from);
  return std::min(feed_, return_);
}

Text decode(std::string_view bytes) {
  Text text;
  text.utf8.reserve(bytes.size());
  while (!bytes.empty()) {
    if (bytes.starts_with("\x1B[")) {
      take_escape(bytes, text);
      continue;
    }
    // Control characters become their pictures, since a NUL would cut the clipboard short.
    const UChar32 read = take_character(bytes);
    const UChar32 code = read < 0 ? 0xFFFD : read;
    text.lossy = text.lossy || read < 0;
    append(text.utf8, code < ' ' && code != '\t' ? 0x2400 + code : code);
  }
  return text;
}

Finder::Finder(std::string_view wanted) { fold(wanted, wanted_); }

bool Finder::found_in(std::string_view bytes) {
  if (wanted_.empty()) return true;
  if (!fold_ascii(bytes, folded_)) {
    fold(decode(bytes).utf8, folded_);
  }
  return folded_.find(wanted_) != npos;
}

std::vector<std::size_t> Finder::matches(std::string_view utf8) {
  std::vector<std::size_t> starts;
  if (wanted_.empty()) return starts;
  if (!fold_ascii(utf8, folded_)) fold(utf8, folded_);
  for (auto at = folded_.find(wanted_); at != npos; at = folded_.find(wanted_, at + length())) {
    starts.push_back(at);
  }
  return starts;
}

}  // namespace logview
