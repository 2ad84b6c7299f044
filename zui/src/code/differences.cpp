#include "code/differences.hpp"

#include <algorithm>
#include <utility>

#include <zui/base/text.hpp>

#include "editing/text_edit.hpp"
#include "tree/hash.hpp"

namespace zui::detail {
namespace {

/// How often the lines between two matches are matched again, which bounds the time.
constexpr int matching_rounds = 4;

constexpr bool is_spacing(char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; }

std::size_t after_spacing(std::string_view text, TextRange range) {
  while (range.begin < range.end && is_spacing(text[range.begin])) ++range.begin;
  return range.begin;
}

/// The lines in a part of a text. A range of them is a TextRange of their indices.
class ComparedLines {
 public:
  struct Keyed {
    std::uint64_t key = 0;
    std::size_t line = 0;

    friend auto operator<=>(const Keyed&, const Keyed&) = default;
  };

  ComparedLines(std::string_view text, TextRange part) : starts_{part.begin} {
    for (std::string_view rest = part.of(text); !rest.empty();) {
      std::uint64_t key = 0;
      for (const char c : take_line(rest)) {
        if (!is_spacing(c)) key = combine(key, static_cast<unsigned char>(c));
      }
      keys_.push_back(key);
      starts_.push_back(part.end - rest.size());
    }
  }

  TextRange all() const { return {0, keys_.size()}; }
  TextRange bytes(TextRange lines) const { return {starts_[lines.begin], starts_[lines.end]}; }
  /// Lines that are alike but for blanks come together, and in their order.
  std::vector<Keyed> sorted(TextRange lines) const {
    std::vector<Keyed> keyed;
    keyed.reserve(lines.end - lines.begin);
    for (std::size_t line = lines.begin; line < lines.end; ++line) {
      keyed.push_back({keys_[line], line});
    }
    std::ranges::sort(keyed);
    return keyed;
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<std::uint64_t> keys_;
};

/// A line of the old text, and one of the new.
using LinePair = std::pair<std::size_t, std::size_t>;

/// Pairs off the lines that come equally often in both, in the old text's order.
std::vector<LinePair> alike_lines(std::span<const ComparedLines::Keyed> old,
                                  std::span<const ComparedLines::Keyed> fresh) {
  std::vector<LinePair> pairs;
  while (!old.empty()) {
    const std::uint64_t key = old.front().key;
    while (!fresh.empty() && fresh.front().key < key) fresh = fresh.subspan(1);
    const auto count = [&](auto lines) {
      const auto differs = [&](const auto& line) { return line.key != key; };
      return static_cast<std::size_t>(std::ranges::find_if(lines, differs) - lines.begin());
    };
    const std::size_t times = count(old);
    if (times == count(fresh)) {
      for (std::size_t at = 0; at < times; ++at) pairs.emplace_back(old[at].line, fresh[at].line);
    }
    old = old.subspan(times);
  }
  std::ranges::sort(pairs);
  return pairs;
}

/// As many of `pairs` as can be in the new text's order too: a longest increasing subsequence.
std::vector<LinePair> without_crossings(const std::vector<LinePair>& pairs) {
  // For each length, the least line that a sequence can end in; and each pair's place in its own.
  std::vector<std::size_t> ends;
  std::vector<std::size_t> places;
  for (const LinePair& pair : pairs) {
    const auto end = std::ranges::lower_bound(ends, pair.second);
    places.push_back(static_cast<std::size_t>(end - ends.begin()));
    end == ends.end() ? ends.emplace_back(pair.second) : * end = pair.second;
  }
  std::vector<LinePair> kept(ends.size());
  for (std::size_t at = pairs.size(), left = kept.size(); left > 0;) {
    if (places[--at] == left - 1) kept[--left] = pairs[at];
  }
  return kept;
}

struct Comparison {
  std::string_view old;
  std::string_view text;
  ComparedLines old_lines;
  ComparedLines new_lines;
  std::vector<Replacement> parts{};

  void add(TextRange from, TextRange to) {
    if (from.of(old) == to.of(text)) return;
    const TextRange own = difference(from.of(old), to.of(text));
    const std::size_t kept_after = from.end - from.begin - own.end;
    parts.push_back({{from.begin + own.begin, from.begin + own.end},
                     std::string(TextRange{to.begin + own.begin, to.end - kept_after}.of(text))});
  }

  /// Goes along both for as long as only their spacing differs.
  void add_by_characters(TextRange from, TextRange to) {
    if (from.of(old) == to.of(text)) return;
    while (true) {
      const std::size_t left = after_spacing(old, from);
      const std::size_t right = after_spacing(text, to);
      if (left == from.end || right == to.end || old[left] != text[right]) return add(from, to);
      add({from.begin, left}, {to.begin, right});
      from.begin = left + 1;
      to.begin = right + 1;
    }
  }

  void add_by_lines(TextRange from, TextRange to, int rounds) {
    const std::size_t count = from.end - from.begin;
    const std::size_t new_count = to.end - to.begin;
    if (rounds > 0 && count > 0 && new_count > 0 && count + new_count > 2) {
      const std::vector<LinePair> pairs =
          without_crossings(alike_lines(old_lines.sorted(from), new_lines.sorted(to)));
      for (const auto& [left, right] : pairs) {
        add_by_lines({from.begin, left}, {to.begin, right}, rounds - 1);
        add_by_lines({left, left + 1}, {right, right + 1}, 0);
        from.begin = left + 1;
        to.begin = right + 1;
      }
      return add_by_lines(from, to, pairs.empty() ? 0 : rounds - 1);
    }
    if (count != new_count) return add_by_characters(old_lines.bytes(from), new_lines.bytes(to));
    for (; from.begin < from.end; ++from.begin, ++to.begin) {
      add_by_characters(old_lines.bytes({from.begin, from.begin + 1}),
                        new_lines.bytes({to.begin, to.begin + 1}));
    }
  }
};

}  // namespace

std::vector<Replacement> differences(std::string_view old, std::string_view text) {
  const TextRange changed = difference(old, text);
  const std::size_t begin = old.substr(0, changed.begin).find_last_of("\r\n") + 1;
  std::string_view same_end = old.substr(changed.end);
  take_line(same_end);
  Comparison comparison{old,
                        text,
                        {old, {begin, old.size() - same_end.size()}},
                        {text, {begin, text.size() - same_end.size()}}};
  comparison.add_by_lines(comparison.old_lines.all(), comparison.new_lines.all(), matching_rounds);
  return std::move(comparison.parts);
}

}  // namespace zui::detail
