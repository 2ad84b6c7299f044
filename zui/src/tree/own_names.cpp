#include "tree/own_names.hpp"

#include <algorithm>
#include <array>
#include <functional>

#include "tree/hash.hpp"
#include "tree/words.hpp"

namespace zui::detail {
namespace {

/// So few controls may all differ by their state alone, as "Start" and "Stop" do.
constexpr std::size_t max_states = 32;

/// The first of an item's first few boxes to have a name, or else the item.
const Node* first_named(const Tree& tree, const Node* item) {
  constexpr std::uint32_t first_boxes = 4;
  for (const Node& box : std::span(item, std::min(item->span, first_boxes))) {
    if (box.has(Flag::OwnLayer | Flag::Secret) || box.role == Role::Cell) break;
    if (!name_of(tree, box).empty()) return &box;
  }
  return item;
}

/// A text that starts with a letter and has digits at most at its end, unlike "12 ms" or "CPU 9%".
bool is_name(std::string_view text) {
  const auto is_digit = [](char byte) { return byte >= '0' && byte <= '9'; };
  const auto digits = std::ranges::find_if(text, is_digit);
  return digits != text.begin() && std::all_of(digits, text.end(), is_digit) &&
         (digits == text.end() || digits[-1] == ' ' || digits[-1] == '#' || digits[-1] >= 'A');
}

}  // namespace

bool keep_own_names(const Tree& before, const Node& was, const Tree& tree, const Node& parent,
                    std::span<const std::uint8_t> is_held, std::vector<std::size_t>& names) {
  if (was.span != parent.span) return false;
  const auto first_box = [](const Node& box) { return std::array{&box}; };
  const bool same_texts =
      was.span <= WordReader::usual_boxes &&
      compare_texts(before, first_box(was), tree, first_box(parent)) == Likeness::Same;
  names.clear();
  const auto add = [&](const Node& item, std::string_view name) {
    names.push_back(std::hash<std::string_view>()(name) +
                    static_cast<std::size_t>(hash_of(item.site)));
  };
  bool in_control = false;
  for (const Node *old = &was + 1, *item = &parent + 1; was.contains(old);
       old += old->span, item += item->span) {
    if (old->id != item->id || old->span != item->span) return false;
    if (same_texts || old->has(Flag::Keyed)) continue;
    const Node& named = *first_named(before, old);
    const std::string_view name = name_of(before, named);
    const std::string_view now = name_of(tree, item[&named - old]);
    if (is_held[before.index_of(*old)] != 0) {
      if (name != now || !is_name(name) || named.role == Role::Cell) return false;
      in_control = in_control || (named.has(Flag::Interactive) && named.role != Role::ScrollArea);
    }
    if (!name.empty()) add(*item, name);
    if (now != name) add(*item, now);
  }
  std::ranges::sort(names);
  return std::ranges::adjacent_find(names) == names.end() &&
         (!in_control || names.size() > max_states);
}

}  // namespace zui::detail
