#include "tree/loops.hpp"

#include <algorithm>
#include <utility>

namespace zui::detail {
namespace {

/// A longer run of boxes from one call site is a loop, however unlike they are.
constexpr std::size_t max_helper_calls = 8;

template <class T>
std::span<const T> part(const std::vector<T>& all, Range range) {
  return std::span(all).subspan(range.begin, range.end - range.begin);
}

template <class T>
std::uint32_t end_of(const std::vector<T>& all) {
  return static_cast<std::uint32_t>(all.size());
}

bool written_before(CallSite a, CallSite b) { return a.file == b.file && a.line < b.line; }

/// How many of two items have words left after those that they share.
int words_left(std::span<const Word> a, std::span<const Word> b, bool names_only) {
  const auto counts = [&](const Word& word) { return !names_only || word.kind != WordKind::Value; };
  auto x = a.begin();
  auto y = b.begin();
  for (;; ++x, ++y) {
    x = std::find_if(x, a.end(), counts);
    y = std::find_if(y, b.end(), counts);
    const int left = static_cast<int>(x != a.end()) + static_cast<int>(y != b.end());
    if (left < 2 || x->text != y->text) return left;
  }
}

}  // namespace

std::span<const Node* const> Loop::boxes(std::size_t item) const {
  return part(boxes_, items_[item].boxes);
}

std::span<const Word> Loop::words(std::size_t item) const {
  return part(words_, items_[item].words);
}

std::span<const std::uint64_t> Loop::sites(std::size_t item) const {
  return part(sites_, items_[item].sites);
}

std::size_t Loop::item_of(const Node* node) const {
  const auto after = std::ranges::upper_bound(boxes_, node);
  if (after == boxes_.begin() || !after[-1]->contains(node)) return size();
  const auto box = static_cast<std::uint32_t>(after - boxes_.begin()) - 1;
  const auto end = [](const Item& item) { return item.boxes.end; };
  return static_cast<std::size_t>(std::ranges::upper_bound(items_, box, {}, end) - items_.begin());
}

void Loop::read(std::size_t item) {
  Item& own = items_[item];
  if (std::exchange(own.is_read, true)) return;
  own.words.begin = end_of(words_);
  own.sites.begin = end_of(sites_);
  reader_.restart();
  for (const Node* box : boxes(item)) reader_.read(*tree_, *box, words_);
  sites_.insert(sites_.end(), reader_.sites().begin(), reader_.sites().end());
  own.words.end = end_of(words_);
  own.sites.end = end_of(sites_);
}

void Loop::read_start(std::size_t item, WordReader& reader, std::vector<Word>& words) const {
  constexpr std::size_t first_boxes = 6;
  reader.restart(first_boxes);
  for (const Node* box : boxes(item)) reader.read(*tree_, *box, words);
}

bool Loop::shapes_differ(std::size_t item, const Loop& other, std::size_t other_item) const {
  const auto start_of = [](std::span<const Node* const> roots) {
    const auto size = static_cast<std::size_t>(roots.back() + roots.back()->span - roots.front());
    return std::span(roots.front(), std::min(size, WordReader::few_boxes));
  };
  const auto ours = start_of(boxes(item));
  const auto theirs = start_of(other.boxes(other_item));
  const auto has_text = [](const Node& box) { return box.has(Flag::Text); };
  if (std::ranges::any_of(ours, has_text) || std::ranges::any_of(theirs, has_text)) return false;
  const auto offset = [](const Tree& tree, const Node& box) {
    return box.has(Flag::Floats) ? tree.bytes.read<Floating>(box.floating).offset : Vec2{};
  };
  return !std::ranges::equal(ours, theirs, [&](const Node& a, const Node& b) {
    return a.width == b.width && a.height == b.height && a.look == b.look &&
           offset(*tree_, a) == offset(*other.tree_, b);
  });
}

std::string_view Loop::word(std::size_t item, std::uint64_t column) const {
  const auto all = words(item);
  const auto found = std::ranges::find(all, column, &Word::column);
  return found != all.end() ? found->text : std::string_view();
}

bool Loop::has_none_like(const Loop& other, std::size_t item, std::size_t except) {
  if (size() < 2 || size() > max_helper_calls) return false;
  const auto covers = [](auto all, auto some) {
    return std::ranges::all_of(some, [&](auto site) { return std::ranges::count(all, site) != 0; });
  };
  for (std::size_t at = 0; at < size(); ++at) {
    if (at == except) continue;
    read(at);
    if (covers(sites(at), other.sites(item)) || covers(other.sites(item), sites(at))) return false;
  }
  return true;
}

void Loop::start(const Tree& tree) {
  tree_ = &tree;
  boxes_.clear();
  items_.clear();
  words_.clear();
  reader_.forget();
  sites_.clear();
}

// A call site that comes round again starts an item. Boxes just before it that stand higher in the
// source, such as a heading under an `if`, are the start of that item and not the end of the last.
// But the call that ends the whole loop ends an item, as that of a helper written further up may.
void Loop::add(const Node& box, const Node& last) {
  const auto same_site = [&](const Node* other) {
    return hash_of(other->site) == hash_of(box.site);
  };
  std::uint32_t first = end_of(boxes_);
  if (items_.empty()) {
    items_.emplace_back();
  } else if (std::ranges::any_of(boxes(size() - 1), same_site)) {
    const auto leads = [&](CallSite site) {
      return written_before(site, box.site) && hash_of(site) != hash_of(last.site);
    };
    while (leads(boxes_[first - 1]->site)) --first;
    items_.back().boxes.end = first;
    items_.push_back({.boxes = {first}});
  }
  boxes_.push_back(&box);
  items_.back().boxes.end = end_of(boxes_);
}

LoopFinder::Site& LoopFinder::site_of(const Node& child) {
  const std::uint64_t hash = hash_of(child.site);
  const auto known = std::ranges::find(sites_, hash, &Site::hash);
  return known != sites_.end() ? *known
                               : sites_.emplace_back(Site{.hash = hash, .loop = sites_.size()});
}

void LoopFinder::survey(const Node& parent) {
  for (Site& site : sites_) site.first = site.last = nullptr;
  for_each_child(parent, [&](const Node& child) {
    if (child.has(Flag::Keyed)) return;
    Site& site = site_of(child);
    site.repeats = site.repeats || site.first != nullptr;
    if (site.first == nullptr) site.first = &child;
    site.last = &child;
  });

  repeating_.clear();
  for (std::size_t at = 0; at < sites_.size(); ++at) {
    if (sites_[at].first != sites_[at].last) repeating_.push_back(at);
  }
  const std::size_t count = repeating_.size();
  if (count < 2) return;
  // Two sites take turns if each has a box between two of the other's.
  within_.assign(count * count, false);
  for_each_child(parent, [&](const Node& child) {
    if (child.has(Flag::Keyed)) return;
    const auto index = static_cast<std::size_t>(&site_of(child) - sites_.data());
    const auto own = std::ranges::find(repeating_, index);
    if (own == repeating_.end()) return;
    const auto a = static_cast<std::size_t>(own - repeating_.begin());
    for (std::size_t b = 0; b < count; ++b) {
      const Site& other = sites_[repeating_[b]];
      if (&child <= other.first || &child >= other.last || within_[a * count + b]) continue;
      within_[a * count + b] = true;
      if (!within_[b * count + a]) continue;
      const std::size_t merged = other.loop;
      const std::size_t into = sites_[*own].loop;
      for (Site& site : sites_) site.loop = site.loop == merged ? into : site.loop;
    }
  });
}

std::size_t LoopFinder::find(const Node& before, const Node& after) {
  sites_.clear();
  survey(before);
  if (&after != &before) survey(after);
  loops_.clear();
  for (const Site& site : sites_) {
    if (site.repeats && std::ranges::count(loops_, site.loop) == 0) loops_.push_back(site.loop);
  }
  return loops_.size();
}

void LoopFinder::cut(std::size_t loop, const Tree& tree, const Node& parent, Loop& items) {
  items.start(tree);
  const auto belongs = [&](const Node& child) {
    return !child.has(Flag::Keyed) && site_of(child).loop == loops_[loop];
  };
  const Node* last = nullptr;
  for_each_child(parent, [&](const Node& child) { last = belongs(child) ? &child : last; });
  for_each_child(parent, [&](const Node& child) {
    if (belongs(child)) items.add(child, *last);
  });
}

bool same_words(std::span<const Word> a, std::span<const Word> b, bool names_only) {
  return words_left(a, b, names_only) == 0;
}

bool start_alike(std::span<const Word> a, std::span<const Word> b) {
  return words_left(a, b, true) < 2;
}

}  // namespace zui::detail
