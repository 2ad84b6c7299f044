#pragma once

// Sorting by keys that compare as bytes. No key is the start of another, so keys can be joined.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace zui::detail {

/// Adds a key for `text` in which a run of digits counts by its value: "a9" comes before "a10".
void append_natural_key(std::string_view text, std::string& key);
/// Adds a key for the number `nearest + rest`. `rest` is what a 64-bit integer loses as a double.
void append_number_key(double nearest, int rest, std::string& key);
/// Reverses the order of the keys that were added from `start` on.
void reverse_key(std::string& key, std::size_t start);

/// The keys of the items 0, 1, 2 and so on, which it sorts.
class SortKeys {
 public:
  void clear();
  /// Add an item's key to this, and then call end_key().
  std::string& bytes() { return bytes_; }
  void end_key() { ends_.push_back(bytes_.size()); }
  /// Fills `order` with the items. Those with equal keys keep their order.
  void sort(std::vector<std::uint32_t>& order);

 private:
  struct Entry {
    /// Eight bytes of the item's key.
    std::uint64_t part = 0;
    std::uint32_t item = 0;
    bool has_more = false;
  };
  /// Entries whose keys are equal up to `depth`.
  struct Ties {
    std::span<Entry> entries;
    std::size_t depth = 0;
  };

  void load(Entry& entry, std::size_t depth) const;

  std::string bytes_;
  std::vector<std::size_t> ends_;
  std::vector<Entry> entries_;
  std::vector<Ties> waiting_;
};

}  // namespace zui::detail
