#pragma once

// Finds the unkeyed loops among a box's children, and cuts them into items.

#include <span>
#include <vector>

#include "tree/words.hpp"

namespace zui::detail {

/// One loop in one tree. An item is the siblings that one turn of the loop declared.
class Loop {
 public:
  std::size_t size() const { return items_.size(); }
  std::span<const Node* const> boxes(std::size_t item) const;
  Id id(std::size_t item) const { return boxes(item).front()->id; }
  /// Whether IDs go by an index of the program's, so that the loop may show only some of its items.
  bool is_indexed() const { return !boxes_.empty() && boxes_.front()->has(Flag::Indexed); }
  /// The item that holds `node`, or size().
  std::size_t item_of(const Node* node) const;

  /// Reads an item's words, which only then are known. It ends the life of earlier results.
  void read(std::size_t item);
  std::span<const Word> words(std::size_t item) const;
  /// Appends the words of an item's first few boxes.
  void read_start(std::size_t item, WordReader& reader, std::vector<Word>& words) const;
  /// Compares an item with the one at its place in another version of the loop.
  Likeness compare(std::size_t item, const Loop& other) const {
    return compare_texts(*tree_, boxes(item), *other.tree_, other.boxes(item));
  }
  /// Whether two items that show no text differ in the size, place or colour of their first boxes.
  bool shapes_differ(std::size_t item, const Loop& other, std::size_t other_item) const;
  /// The item's word in a column, or an empty one.
  std::string_view word(std::size_t item, std::uint64_t column) const;
  /// Whether a read item of `other` was made by other code than every item here but `except`, as
  /// are the two panes that one helper declares.
  bool has_none_like(const Loop& other, std::size_t item, std::size_t except);

 private:
  friend class LoopFinder;

  struct Item {
    Range boxes{};
    Range words{};
    Range sites{};
    bool is_read = false;
  };

  void start(const Tree& tree);
  void add(const Node& box, const Node& last);
  std::span<const std::uint64_t> sites(std::size_t item) const;

  const Tree* tree_ = nullptr;
  std::vector<const Node*> boxes_;
  std::vector<Item> items_;
  std::vector<Word> words_;
  std::vector<std::uint64_t> sites_;
  WordReader reader_;
};

/// Groups the call sites that repeat in a parent into loops: those whose boxes take turns.
class LoopFinder {
 public:
  /// Looks at two versions of one parent. Returns the number of loops.
  std::size_t find(const Node& before, const Node& after);
  /// Fills `items` with a loop's items in either version.
  void cut(std::size_t loop, const Tree& tree, const Node& parent, Loop& items);

 private:
  struct Site {
    std::uint64_t hash = 0;
    const Node* first = nullptr;
    const Node* last = nullptr;
    bool repeats = false;
    std::size_t loop = 0;
  };

  Site& site_of(const Node& child);
  void survey(const Node& parent);

  std::vector<Site> sites_;
  std::vector<std::size_t> repeating_;
  std::vector<bool> within_;
  std::vector<std::size_t> loops_;
};

/// Whether two items show the same words. With `names_only`, their values may differ.
bool same_words(std::span<const Word> a, std::span<const Word> b, bool names_only = false);
/// Whether the names of one item are the first of the other's, as when one section is closed.
bool start_alike(std::span<const Word> a, std::span<const Word> b);

}  // namespace zui::detail
