#include "tree/item_matcher.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

namespace zui::detail {
namespace {

/// Calls `visit` for each run of elements with an equal `key`.
template <class T, class Key, class Visit>
void for_each_run(std::span<T> all, Key key, Visit visit) {
  while (!all.empty()) {
    std::size_t size = 1;
    while (size < all.size() && key(all[size]) == key(all[0])) ++size;
    visit(all.first(size));
    all = all.subspan(size);
  }
}

bool may_name(const Word& word) {
  return word.kind != WordKind::Value && !word.box->has(Flag::Interactive);
}

bool has_digit(std::string_view word) {
  return word.find_first_of("0123456789") != std::string_view::npos;
}

}  // namespace

std::span<const std::size_t> ItemMatcher::match(Loop& before, Loop& after,
                                                std::span<const std::size_t> in_place,
                                                const RecentInput& input) {
  before_ = &before;
  after_ = &after;
  in_place_ = in_place;
  if (names_stay()) return in_place;

  for (Loop* loop : {&before, &after}) {
    for (std::size_t item = 0; item < loop->size(); ++item) loop->read(item);
  }
  input_ = input;
  used_item_ = before.item_of(input.box);
  origins_.assign(after.size(), none);
  taken_.assign(before.size(), false);
  splice_.reset();
  drafted_columns_.clear();
  rank_columns();
  // A draft hides the value that might tell its item from one that has come or gone.
  if (before.size() != after.size() && before.item_of(input.focused) < before.size() &&
      is_field(*input.focused) && input.focused->role != Role::TextField &&
      input.focused->has(Flag::TextInput)) {
    for (const Column& column : columns_) {
      if (column.is_value) drafted_columns_.push_back(column.id);
    }
    std::erase_if(columns_, [](const Column& column) { return column.is_value; });
  }

  // Or an item that takes the name of another could take that one's place as well.
  for (std::size_t item = 0; item < after.size() && before.size() == after.size(); ++item) {
    const std::size_t was = in_place[item];
    if (was != none && same_words(before.words(was), after.words(item))) pair(was, item);
  }
  if (input.edited && input.edit_in_place && before.size() != after.size()) pair_edited();
  entries_.clear();
  for (std::size_t item = 0; item < before.size(); ++item) entries_.push_back({item, false});
  for (std::size_t item = 0; item < after.size(); ++item) entries_.push_back({item, true});
  std::erase_if(entries_, [&](const Entry& entry) { return is_paired(entry); });
  refine(entries_, 0);
  return origins_;
}

// A column in which every item has a word of its own, and keeps it, scores the most that any can.
// Outside a control it also wins a tie with all that follow it, so those need not be read.
bool ItemMatcher::names_stay() {
  const std::size_t count = before_->size();
  if (count < 2 || count != after_->size()) return false;
  reader_.forget();
  first_words_.clear();
  item_starts_.clear();
  std::size_t unchanged = none;
  for (std::size_t item = 0; item < count; ++item) {
    if (in_place_[item] != item) return false;
    const std::size_t start = item_starts_.emplace_back(first_words_.size());
    before_->read_start(item, reader_, first_words_);
    const std::size_t middle = first_words_.size();
    after_->read_start(item, reader_, first_words_);
    const auto olds = std::span(first_words_).subspan(start, middle - start);
    const auto news = std::span(first_words_).subspan(middle);
    const auto same = [](const Word& a, const Word& b) {
      return a.column == b.column && a.text == b.text && may_name(a) == may_name(b);
    };
    const auto differing = std::ranges::mismatch(olds, news, same).in1;
    unchanged = std::min(unchanged, static_cast<std::size_t>(differing - olds.begin()));
  }
  for (std::size_t place = 0; place < unchanged; ++place) {
    names_.clear();
    const auto is_own_name = [&](std::size_t start) {
      const Word& word = first_words_[start + place];
      return word.column == first_words_[place].column && may_name(word) &&
             !names_.insert(Id{combine(0, BoxKey(word.text).hash())}, 0);
    };
    if (std::ranges::all_of(item_starts_, is_own_name)) return true;
  }
  return false;
}

// Filling in a blank row may add another, which looks just as the first did.
void ItemMatcher::pair_edited() {
  const auto place = std::ranges::find(in_place_, used_item_);
  if (place == in_place_.end()) return;
  const auto item = static_cast<std::size_t>(place - in_place_.begin());
  // Many items may have one number.
  if (input_.box->role == Role::TextField ||
      same_words(before_->words(used_item_), after_->words(item), true)) {
    pair(used_item_, item);
  }
}

void ItemMatcher::rank_columns() {
  cells_.clear();
  for (const Loop* loop : {before_, after_}) {
    for (std::size_t item = 0; item < loop->size(); ++item) {
      for (const Word& word : loop->words(item)) cells_.push_back({&word, loop == after_, item});
    }
  }
  std::ranges::sort(cells_, {},
                    [](const Cell& cell) { return std::pair(cell.word->column, cell.word->text); });
  columns_.clear();
  for_each_run(
      std::span(cells_), [](const Cell& cell) { return cell.word->column; },
      [&](std::span<const Cell> cells) { rank_column(cells); });
  // Where every item has a name of its own, values decide nothing.
  const bool named = std::ranges::any_of(columns_, &Column::names_all);
  std::ranges::sort(columns_, {}, [&](const Column& column) {
    return std::tuple(named && column.is_value, ~column.score, column.is_value, column.in_control,
                      column.place, column.id);
  });
}

// A column of text scores by its different words. A number names an item only if it stays the same,
// so a column of numbers scores by those that are in both trees.
void ItemMatcher::rank_column(std::span<const Cell> cells) {
  const Word& first = *cells.front().word;
  Column column{.id = first.column,
                .is_value = first.kind == WordKind::Value,
                .in_control = first.box->has(Flag::Interactive)};
  std::size_t old_words = 0;
  std::size_t new_words = 0;
  std::size_t shared_words = 0;
  std::size_t shared_items = 0;
  std::size_t old_items = 0;
  for_each_run(
      cells, [](const Cell& cell) { return cell.word->text; },
      [&](std::span<const Cell> same) {
        const auto now = static_cast<std::size_t>(std::ranges::count(same, true, &Cell::is_new));
        const std::size_t was = same.size() - now;
        old_words += was != 0 ? 1 : 0;
        new_words += now != 0 ? 1 : 0;
        shared_words += was != 0 && now != 0 ? 1 : 0;
        shared_items += std::min(was, now);
        old_items += was;
      });
  const bool is_text = std::ranges::all_of(
      cells, [](const Cell& cell) { return cell.word->kind == WordKind::Text; });
  column.names_all = !column.is_value && old_words == before_->size();
  column.score = is_text ? old_words + new_words : 2 * shared_words;
  for (const Cell& cell : cells) {
    const Word* start = (cell.is_new ? after_ : before_)->words(cell.item).data();
    column.place = std::max(column.place, cell.word - start);
  }

  const bool named_none =
      old_words == 1 && old_items == before_->size() && before_->size() == after_->size();
  const bool constant = old_words == 1 && new_words == 1 && shared_words == 1;
  if (old_words == 0 || new_words == 0 || named_none || constant) return;
  if (column.is_value) {
    const bool live = 2 * shared_items <= std::min(before_->size(), after_->size());
    if (live || (counts_items(column.id, *before_) && counts_items(column.id, *after_))) return;
  }
  columns_.push_back(column);
}

/// Whether a column numbers the items from 0 or 1, which says nothing of which is which.
bool ItemMatcher::counts_items(std::uint64_t column, const Loop& loop) const {
  const auto number = [&](std::size_t item) {
    const std::string_view word = loop.word(item, column);
    std::size_t value = none;
    std::from_chars(word.data(), word.data() + word.size(), value);
    return value;
  };
  const std::size_t first = number(0);
  for (std::size_t item = 1; item < loop.size(); ++item) {
    if (number(item) != first + item) return false;
  }
  return first <= 1;
}

/// Pairs items that agree in all columns before `column`.
void ItemMatcher::refine(std::span<Entry> entries, std::size_t column, bool values_differ) {
  const auto now = static_cast<std::size_t>(std::ranges::count(entries, true, &Entry::is_new));
  if (now == 0 || now == entries.size()) return;
  for (Entry& entry : entries) {
    const Loop& loop = entry.is_new ? *after_ : *before_;
    entry.word = column < columns_.size() ? loop.word(entry.item, columns_[column].id) : "";
  }
  std::ranges::sort(entries, {},
                    [](const Entry& e) { return std::tuple(e.word, e.is_new, e.item); });

  if (column == columns_.size()) {
    return pair_alike(entries.first(entries.size() - now), entries.last(now), values_differ);
  }
  for_each_run(
      entries, [](const Entry& entry) { return entry.word; },
      [&](std::span<Entry> same) {
        const bool unique = same.size() == 2 && same[1].is_new && !same[0].is_new;
        if (unique && !same[0].word.empty()) return pair(same[0].item, same[1].item);
        refine(same, column + 1, values_differ);
      });
  const auto left = std::ranges::partition(entries, [&](const Entry& e) { return is_paired(e); });
  if (columns_[column].is_value) return refine({left.begin(), left.end()}, column + 1, true);
  pair_renamed({left.begin(), left.end()}, columns_[column].id);
}

// No name tells these apart. They keep their places if they all can, and else their order.
void ItemMatcher::pair_alike(std::span<const Entry> olds, std::span<const Entry> news,
                             bool values_differ) {
  if (!values_differ && olds.size() != news.size() && before_->size() != after_->size() &&
      !before_->is_indexed()) {
    pair_beside_splice(olds, news);
    return pair_fewer_or_more(olds, news);
  }
  const auto stays = [&](const Entry& entry) {
    return std::ranges::binary_search(olds, in_place_[entry.item], {}, &Entry::item);
  };
  const std::size_t pairs = std::min(olds.size(), news.size());
  if (values_differ || static_cast<std::size_t>(std::ranges::count_if(news, stays)) == pairs) {
    for (const Entry& entry : news) {
      if (stays(entry)) pair(in_place_[entry.item], entry.item);
    }
    return;
  }
  for (std::size_t at = 0; at < pairs; ++at) pair(olds[at].item, news[at].item);
}

// What an item in use shows may come from its ID, which stays in its place for now.
bool ItemMatcher::may_be_same(std::size_t was, std::size_t now) const {
  if (!start_alike(before_->words(was), after_->words(now))) return false;
  const auto in_use = [&](std::size_t item) { return item != none && input_.in_use[item] != 0; };
  if (in_use(was) || in_use(in_place_[now])) return true;
  const auto same_value = [&](std::uint64_t column) {
    return before_->word(was, column) == after_->word(now, column);
  };
  return std::ranges::all_of(drafted_columns_, same_value) &&
         !before_->shapes_differ(was, *after_, now);
}

ItemMatcher::Splice ItemMatcher::find_splice() const {
  const std::size_t kept = std::min(before_->size(), after_->size());
  std::size_t front = 0;
  while (front < kept && may_be_same(front, front)) ++front;
  std::size_t back = 0;
  while (back < kept && may_be_same(before_->size() - 1 - back, after_->size() - 1 - back)) ++back;
  return front + back >= kept ? Splice{kept - back, front} : Splice{};
}

// The items around them may show on which side of the change these lie. Takes those from the spans.
void ItemMatcher::pair_beside_splice(std::span<const Entry>& olds, std::span<const Entry>& news) {
  if (!splice_) splice_ = find_splice();
  const auto [first_unsure, first_moved] = *splice_;
  for (; !olds.empty() && !news.empty(); olds = olds.subspan(1), news = news.subspan(1)) {
    const std::size_t was = olds.front().item;
    if (was != news.front().item || was >= first_unsure) break;
    pair(was, was);
  }
  while (!olds.empty() && !news.empty()) {
    const std::size_t was = olds.back().item;
    const std::size_t now = news.back().item;
    if (before_->size() - was != after_->size() - now || std::min(was, now) < first_moved) break;
    pair(was, now);
    olds = olds.first(olds.size() - 1);
    news = news.first(news.size() - 1);
  }
}

// Nothing shows which of these has come or gone, so what may be another item starts afresh.
void ItemMatcher::pair_fewer_or_more(std::span<const Entry> olds, std::span<const Entry> news) {
  if (olds.size() < news.size()) {
    // Nearly all new items come at the end. That is enough for state, but not for input. A section
    // has the focus just for having been closed.
    const bool keys_act = input_.focused != nullptr && input_.focused->role != Role::Section;
    const std::size_t focused = before_->item_of(keys_act ? input_.focused : nullptr);
    const std::size_t pressed = before_->item_of(input_.pressed);
    for (std::size_t at = 0; at < olds.size(); ++at) {
      const std::size_t item = olds[at].item;
      if (item == used_item_ || (item != pressed && item != focused)) pair(item, news[at].item);
    }
    return;
  }
  const auto used = std::ranges::find(olds, used_item_, &Entry::item);
  const bool removed_itself =
      olds.size() == news.size() + 1 && used != olds.end() &&
      (input_.box->role == Role::Button || input_.box->role == Role::MenuItem);
  if (!removed_itself) return;
  auto next = news.begin();
  for (const Entry& entry : olds) {
    if (entry.item != used_item_) pair(entry.item, next++->item);
  }
}

void ItemMatcher::pair_renamed(std::span<const Entry> entries, std::uint64_t column) {
  for (const Entry& entry : entries) {
    if (!entry.is_new) continue;
    // A list that is sorted by name moves the item that is being renamed.
    const bool sole_change = entries.size() == 2 && input_.edited && used_item_ < before_->size() &&
                             before_->size() == after_->size();
    const std::size_t from = sole_change ? used_item_ : in_place_[entry.item];
    if (from < taken_.size() && !taken_[from] && was_renamed(from, entry.item, column)) {
      pair(from, entry.item);
    }
  }
}

bool ItemMatcher::was_renamed(std::size_t from, std::size_t to, std::uint64_t column) const {
  const std::string_view was = before_->word(from, column);
  const std::string_view now = after_->word(to, column);
  const bool used = from == used_item_;
  if (used && (input_.edited || (has_digit(was) && has_digit(now)))) return true;
  // Programs retitle their tabs far more often than they swap one for another.
  const Node& box = *before_->boxes(from).front();
  const bool same_count = before_->size() == after_->size();
  if (same_count && (box.role == Role::Panel || box.has(Flag::Hidden))) return true;
  if (same_count && before_->has_none_like(*before_, from, from) &&
      before_->has_none_like(*after_, to, from))
    return true;
  const auto holds_it = [&](std::string_view text) { return text.find(now) != text.npos; };
  if (std::ranges::any_of(input_.typed, holds_it)) return true;
  // Words that items share, as in "Start" and "Stop", are states and not names.
  const auto items_with = [&](std::string_view word) {
    const auto key = [](const Cell& cell) { return std::pair(cell.word->column, cell.word->text); };
    const auto same = std::ranges::equal_range(cells_, std::pair(column, word), {}, key);
    return same.size() > 8 ? 2 : std::ranges::count(same, false, &Cell::is_new);
  };
  return same_count && items_with(now) > 0 && (used || items_with(was) > 1);
}

void ItemMatcher::pair(std::size_t from, std::size_t to) {
  origins_[to] = from;
  taken_[from] = true;
}

bool ItemMatcher::is_paired(const Entry& entry) const {
  return entry.is_new ? origins_[entry.item] != none : taken_[entry.item];
}

}  // namespace zui::detail
