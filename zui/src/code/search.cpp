#include "code/search.hpp"

#include <numeric>

#include <zui/base/text.hpp>
#include <zui/fonts/detail/decode_utf8.hpp>
#include <zui/fonts/detail/fold_case.hpp>

namespace zui::detail {
namespace {

/// How many bytes to either side decide whether a word ends.
constexpr std::size_t word_context = 32;

constexpr bool is_seven_bit(char c) { return static_cast<unsigned char>(c) < 0x80; }

/// Whether there is a word's edge before `at`. Beyond ASCII, that takes Unicode's rules.
bool is_word_edge(std::string_view text, std::size_t at) {
  if (at == 0 || at == text.size()) return true;
  if (!is_identifier_byte(text[at - 1]) || !is_identifier_byte(text[at])) return true;
  if (is_seven_bit(text[at - 1]) && is_seven_bit(text[at])) return false;
  const std::size_t begin = at - std::min(at, word_context);
  const std::string_view nearby = text.substr(begin, 2 * word_context);
  return next_word_boundary(nearby, previous_grapheme(nearby, at - begin)) == at - begin;
}

}  // namespace

bool CodeSearch::follow(const LineStore& text, const SearchQuery& query) {
  const bool another = query != query_;
  if (another || counts_.empty() || !text.remembers(revision_)) {
    query_ = query;
    counts_.assign(text.blocks().size(), unknown);
    uncounted_ = counts_.size();
    total_ = 0;
    cursor_.reset();
  } else {
    for (const LineStore::Change& change : text.changes_since(revision_)) {
      const auto [first, removed, added] = change.blocks;
      for (const std::uint32_t gone : std::span(counts_).subspan(first, removed)) {
        gone == unknown ? --uncounted_ : total_ -= gone;
      }
      follow_splice(counts_, change.blocks, unknown);
      if (uncounted_ == 0) cursor_ = first;
      uncounted_ += added;
    }
  }
  revision_ = text.revision();
  return another;
}

std::optional<std::size_t> CodeSearch::match_end(std::string_view text, std::size_t at) const {
  const std::string_view wanted = query_.text;
  if (query_.match_case) return at + wanted.size();
  for (std::size_t in = 0; in < wanted.size();) {
    if (at == text.size() || is_seven_bit(text[at]) != is_seven_bit(wanted[in]))
      return std::nullopt;
    if (is_seven_bit(wanted[in])) {
      if (lower_case(text[at++]) != lower_case(wanted[in++])) return std::nullopt;
      continue;
    }
    const TextRange starts{at, in};
    const char32_t code = fold_case(decode_utf8(text, at));
    if (code != fold_case(decode_utf8(wanted, in))) return std::nullopt;
    // All invalid bytes read as the same character.
    if (code == 0xFFFD &&
        TextRange{starts.begin, at}.of(text) != TextRange{starts.end, in}.of(wanted)) {
      return std::nullopt;
    }
  }
  return at;
}

void CodeSearch::for_each_match(std::string_view text, std::size_t from,
                                FunctionRef<bool(TextRange)> visit) const {
  if (query_.text.empty()) return;
  const char first = lower_case(query_.text.front());
  for (std::size_t at = from; at < text.size();) {
    if (query_.match_case) {
      at = text.find(query_.text, at);
    } else if (is_seven_bit(first)) {
      while (at < text.size() && lower_case(text[at]) != first) ++at;
    } else {
      while (at < text.size() && is_seven_bit(text[at])) ++at;
    }
    if (at >= text.size()) return;
    const std::optional<std::size_t> end = match_end(text, at);
    if (end && (!query_.whole_word || (is_word_edge(text, at) && is_word_edge(text, *end)))) {
      if (!visit({at, *end})) return;
      at = *end;
    } else if (is_seven_bit(text[at])) {
      ++at;
    } else {
      decode_utf8(text, at);
    }
  }
}

bool CodeSearch::is_match(const LineStore& text, TextRange range) const {
  // No letter grows to more than three times its bytes in another case.
  if (range.begin == range.end || range.end - range.begin > 3 * query_.text.size()) return false;
  const TextPart part = text.part_at(range.begin);
  bool same = false;
  const std::string_view nearby = part.text.substr(0, range.end - part.begin + word_context);
  for_each_match(nearby, range.begin - part.begin, [&](TextRange match) {
    same = range == TextRange{part.begin + match.begin, part.begin + match.end};
    return false;
  });
  return same;
}

void CodeSearch::count_block(const LineStore& text, std::size_t block) {
  std::uint32_t found = 0;
  for_each_match(text.blocks()[block].text, 0, [&](TextRange) { return ++found < unknown - 1; });
  counts_[block] = found;
  total_ += found;
  --uncounted_;
}

void CodeSearch::count(const LineStore& text, std::size_t offset, std::size_t bytes) {
  std::size_t block = cursor_.value_or(text.line_at(offset).block);
  for (; uncounted_ > 0 && bytes > 0; ++block) {
    if (block >= counts_.size()) block = 0;
    if (counts_[block] != unknown) continue;
    count_block(text, block);
    bytes -= std::min(bytes, text.blocks()[block].text.size());
  }
  cursor_ = block;
}

std::size_t CodeSearch::matches_before(const LineStore& text, std::size_t offset) const {
  const std::size_t block = text.line_at(offset).block;
  const auto above = std::span(counts_).first(block);
  std::size_t sum = std::accumulate(above.begin(), above.end(), std::size_t{0});
  offset -= text.offset_of(block);
  for_each_match(text.blocks()[block].text, 0, [&](TextRange match) {
    sum += match.begin < offset ? 1 : 0;
    return match.begin < offset;
  });
  return sum;
}

std::optional<TextRange> CodeSearch::next(const LineStore& text, std::size_t offset, bool forward,
                                          bool wait) {
  const std::size_t home = text.line_at(offset).block;
  const std::size_t blocks = counts_.size();
  // The block at `offset` comes twice: first for one side of it, and last for the other.
  for (std::size_t step = 0; step <= blocks; ++step) {
    const std::size_t block = (forward ? home + step : home + blocks - step) % blocks;
    if (counts_[block] == unknown && !wait) break;
    if (counts_[block] == unknown) count_block(text, block);
    if (counts_[block] == 0) continue;
    const std::size_t begin = text.offset_of(block);
    std::optional<TextRange> found;
    for_each_match(text.blocks()[block].text, 0, [&](TextRange match) {
      if (step > 0 || (begin + match.begin >= offset) == forward) {
        found = {begin + match.begin, begin + match.end};
      }
      return !(forward && found);
    });
    if (found) return found;
  }
  return std::nullopt;
}

}  // namespace zui::detail
