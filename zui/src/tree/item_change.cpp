#include "tree/item_change.hpp"

#include <algorithm>
#include <array>

namespace zui::detail {

bool may_be_another(Loop& before, std::size_t was, Loop& after, std::size_t now) {
  // The item before the first is past the end, like the one after the last.
  const std::array<std::size_t, 3> steps{~std::size_t{0}, 0, 1};
  for (const std::size_t step : steps) {
    if (was + step < before.size()) before.read(was + step);
    if (now + step < after.size()) after.read(now + step);
  }
  const auto word_at = [](const Loop& loop, std::size_t item, const Word& like) {
    return item < loop.size() ? loop.word(item, like.column) : std::string_view();
  };
  const auto tells_apart = [&](const Word& word) {
    return std::ranges::any_of(steps, [&](std::size_t step) {
      return was + step < before.size() && word_at(before, was + step, word) != word.text;
    });
  };
  // A live number changes by itself, while one that names an item passes to the next place.
  const auto has_moved = [&](const Word& word) {
    return std::ranges::any_of(steps, [&](std::size_t step) {
      const std::string_view other_was = word_at(before, was + step, word);
      const std::string_view other_now = word_at(after, now + step, word);
      return step != 0 && other_was != other_now &&
             (other_now == word.text || other_was == word_at(after, now, word));
    });
  };

  const auto words = before.words(was);
  const bool keeps_a_name = std::ranges::any_of(words, [&](const Word& word) {
    return word_at(after, now, word) == word.text && tells_apart(word);
  });
  return std::ranges::any_of(words, [&](const Word& word) {
    if (word_at(after, now, word) == word.text || !tells_apart(word)) return false;
    if (word.kind != WordKind::Text) return !keeps_a_name && has_moved(word);
    return !keeps_a_name || std::ranges::any_of(words, [&](const Word& other) {
      return &other != &word && other.box == word.box && other.kind != WordKind::Value &&
             tells_apart(other);
    });
  });
}

}  // namespace zui::detail
