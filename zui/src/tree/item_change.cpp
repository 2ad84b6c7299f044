#include "tree/item_change.hpp"

#include <algorithm>
#include <array>

namespace zui::detail {
namespace {

/// How far back an item's name is looked for, at each level.
constexpr int max_siblings = 4;
/// A field lies in a row with its label, which lies in the row of its item.
constexpr int levels_of_a_lone_item = 2;

const Node* previous_sibling(const Node& box) {
  const Node* parent = box.parent();
  for (const Node* at = &box - 1; at != parent; --at) {
    while (at->parent() != parent) at = at->parent();
    if (!at->has(Flag::Floats)) return at;
  }
  return nullptr;
}

/// The label that comes first among a box's children.
const Node* first_label(const Node& parent) {
  for (const Node* at = &parent + 1; parent.contains(at); at += at->span) {
    if (at->role == Role::Label || at->role == Role::Heading) return at;
  }
  return nullptr;
}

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
    if (word.kind != WordKind::Text) return !keeps_a_name && (word.is_bare || has_moved(word));
    return !keeps_a_name || std::ranges::any_of(words, [&](const Word& other) {
      return &other != &word && other.box == word.box && other.kind != WordKind::Value &&
             tells_apart(other);
    });
  });
}

}  // namespace

const Node* lone_item(const Node& box) {
  const Node* top = &box;
  for (int level = 0; level < levels_of_a_lone_item; ++level) {
    if (top->has(Flag::Keyed | Flag::OwnLayer) || top->parent()->parent() == nullptr) break;
    top = top->parent();
  }
  return top;
}

ItemPlace ItemChange::locate(const Tree& tree, const Node& box, bool name_known) {
  ItemPlace place;
  const auto is_late = [&](const Word& word) {
    return word.box > &box || (word.box == &box && !name_known);
  };
  for (const Node* at = &box; at->parent() != nullptr; at = at->parent()) {
    const Node& parent = *at->parent();
    if (at->has(Flag::Keyed) || !parent.has(Flag::HasLoop)) continue;
    for (std::size_t loop = 0, count = finder_.find(parent, parent); loop < count; ++loop) {
      finder_.cut(loop, tree, parent, items_);
      const std::size_t item = items_.item_of(at);
      if (item == items_.size() || items_.size() < 2) continue;
      const std::size_t beside = item > 0 ? item - 1 : 1;
      items_.read(item);
      items_.read(beside);
      if (items_.has_none_like(items_, item, item)) {
        place.odd_item = at;
        continue;
      }
      place.item = at;
      const auto words = items_.words(item);
      const auto telling = std::ranges::find_if(words, [&](const Word& word) {
        return word.kind != WordKind::Value && word.text != items_.word(beside, word.column);
      });
      place.nameless = place.nameless || telling == words.end();
      place.named_late = place.named_late || (telling != words.end() && is_late(*telling));
    }
  }
  if (place.item != nullptr) return place;

  // A loop may have had only one item so far.
  place.named_late = !name_known && !name_of(tree, box).empty();
  for (const Node *at = &box, *top = lone_item(box); !at->has(Flag::Keyed); at = at->parent()) {
    if (const Node* label = first_label(*at->parent())) {
      place.named_late = place.named_late || label > at;
      break;
    }
    if (at == top) break;
  }
  return place;
}

// An open box may not have its name yet, so `named_levels` has a bit for each ancestor whose name
// counts.
std::uint64_t ItemChange::hash_before(const Tree& tree, const Node& box, const Node* top,
                                      std::string_view name, bool with_numbers,
                                      std::uint64_t& named_levels) {
  words_.clear();
  reader_.forget();
  reader_.restart();
  reader_.read_text(name, box, words_);
  std::uint64_t level = 1;
  for (const Node* at = &box; at->parent() != nullptr; at = at->parent(), level <<= 1U) {
    const Node* sibling = previous_sibling(*at);
    for (int count = 0; sibling != nullptr && count < max_siblings; ++count) {
      if (hash_of(sibling->site) == hash_of(at->site)) break;
      reader_.restart(WordReader::few_boxes);
      reader_.read(tree, *sibling, words_);
      sibling = previous_sibling(*sibling);
    }
    if (at == top) break;
    const Node& parent = *at->parent();
    reader_.restart(WordReader::few_boxes);
    if (parent.name.size == 0) named_levels &= ~level;
    if ((named_levels & level) != 0) reader_.read_text(name_of(tree, parent), parent, words_);
    if (const Node& first = (&parent)[1];
        &first != at && !first.has(Flag::Floats) && hash_of(first.site) != hash_of(at->site)) {
      reader_.read(tree, first, words_);
    }
  }
  return hash_words(with_numbers);
}

std::uint64_t ItemChange::hash_words(bool with_numbers) const {
  std::uint64_t hash = 0;
  for (const Word& word : words_) {
    if (word.kind == WordKind::Text || (with_numbers && word.kind == WordKind::Number)) {
      hash = combine(hash, BoxKey(word.text).hash());
    }
  }
  return hash;
}

bool ItemChange::names_differ(const Before& before, const Tree& tree, const Node& box,
                              std::string_view name, bool with_numbers) {
  const Node* top = &box;
  for (const Node* at = &before.box; at != before.top && top != nullptr; at = at->parent()) {
    top = top->parent();
  }
  const std::string_view old_name = name.empty() ? name : name_of(before.tree, before.box);
  std::uint64_t named_levels = ~std::uint64_t{0};
  const std::uint64_t now = hash_before(tree, box, top, name, with_numbers, named_levels);
  return now !=
         hash_before(before.tree, before.box, before.top, old_name, with_numbers, named_levels);
}

bool ItemChange::lone_label_changed(const Tree& before, const Node& was, const Tree& tree,
                                    const Node& box) {
  const auto hash = [&](const Tree& in, const Node& label) {
    words_.clear();
    reader_.forget();
    reader_.restart();
    reader_.read_box(in, label, words_);
    return hash_words(false);
  };
  const Node* top = lone_item(box);
  const Node* old_row = was.parent();
  for (const Node* at = &box; at != top; at = at->parent(), old_row = old_row->parent()) {
    const Node& row = *at->parent();
    const Node* label = first_label(row);
    const Node* old_label = first_label(*old_row);
    if (row.has(Flag::Keyed) || row.flow != Flow::Row) return false;
    if (label == nullptr || old_label == nullptr) continue;
    // A label that has come in front of it renames nothing.
    if (const Node* kept = tree.find(old_label->id)) label = kept;
    return hash(tree, *label) != hash(before, *old_label) &&
           locate(before, was, true).item == nullptr;
  }
  return false;
}

bool ItemChange::may_be_replaced(const Tree& before, const Node& was, const Tree& tree,
                                 const Node& box) {
  for (const Node *old = &was, *at = &box; old->parent() != nullptr;
       old = old->parent(), at = at->parent()) {
    // A key that is the same in every item, as that of a section's body is, names none.
    if (old->has(Flag::Keyed) && old->parent()->role != Role::Group) return false;
    if (old->has(Flag::Keyed) || !old->parent()->has(Flag::HasLoop)) continue;
    const std::size_t loops = finder_.find(*old->parent(), *at->parent());
    for (std::size_t loop = 0; loop < loops; ++loop) {
      finder_.cut(loop, before, *old->parent(), items_);
      finder_.cut(loop, tree, *at->parent(), new_items_);
      const std::size_t item = items_.item_of(old);
      const std::size_t now = new_items_.item_of(at);
      if (item == items_.size() || now == new_items_.size()) continue;
      // Only the innermost loop counts: the words of an item around it shift whenever it changes.
      return may_be_another(items_, item, new_items_, now) &&
             !items_.has_none_like(items_, item, item);
    }
  }
  return false;
}

}  // namespace zui::detail
