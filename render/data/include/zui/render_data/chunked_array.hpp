#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace zui {

/// An immutable, copy-on-write array: successive versions share the chunks that did not change.
/// Copies are cheap, and safe to read on any thread. A Writer creates the versions.
template <class T>
class ChunkedArray {
 public:
  static constexpr std::size_t chunk_size = 128;
  class Writer;

  std::size_t size() const { return size_; }
  const T& operator[](std::size_t index) const {
    return chunk(index / chunk_size)->items[index % chunk_size];
  }
  /// Whether both arrays are the same version. It compares no elements.
  bool same_as(const ChunkedArray& other) const { return pages_ == other.pages_; }

  /// Calls `visit(first, count)` for each run of elements that may differ from `older`. The cost
  /// depends on how much changed, not on size().
  template <class Visit>
  void for_each_change(const ChunkedArray& older, Visit visit) const {
    constexpr std::size_t page_items = page_size * chunk_size;
    for (std::size_t first = 0; first < size_;) {
      const std::size_t count = size_ - first < chunk_size ? size_ - first : chunk_size;
      const std::size_t page = first / page_items;
      const bool existed = first + count <= older.size_;
      if (existed && (*pages_)[page] == (*older.pages_)[page]) {
        first = (page + 1) * page_items;
        continue;
      }
      if (!existed || chunk(first / chunk_size) != older.chunk(first / chunk_size)) {
        visit(first, count);
      }
      first += chunk_size;
    }
  }

 private:
  static constexpr std::size_t page_size = 128;

  // `version` says which of the writer's versions made a node, and so whether it may still write.
  struct Chunk {
    std::uint64_t version = 0;
    std::array<T, chunk_size> items{};
  };
  struct Page {
    std::uint64_t version = 0;
    std::array<std::shared_ptr<Chunk>, page_size> chunks{};
  };
  using Pages = std::vector<std::shared_ptr<Page>>;

  const Chunk* chunk(std::size_t index) const {
    return (*pages_)[index / page_size]->chunks[index % page_size].get();
  }

  std::shared_ptr<const Pages> pages_;
  std::size_t size_ = 0;
};

/// Builds the versions of a ChunkedArray. It copies a chunk on the first write after a publish().
template <class T>
class ChunkedArray<T>::Writer {
 public:
  Writer() = default;
  Writer(Writer&&) noexcept = default;
  Writer& operator=(Writer&&) noexcept = default;

  std::size_t size() const { return size_; }
  const T& operator[](std::size_t index) const {
    const std::size_t chunk = index / chunk_size;
    return pages_[chunk / page_size]->chunks[chunk % page_size]->items[index % chunk_size];
  }

  /// Returns the element at `index`, below size(), which is writable until the next publish().
  T& edit(std::size_t index) {
    const std::size_t chunk = index / chunk_size;
    changed_ = true;
    return own(own(pages_[chunk / page_size]).chunks[chunk % page_size]).items[index % chunk_size];
  }

  void push_back(T value) {
    if (size_ == pages_.size() * page_size * chunk_size) pages_.emplace_back();
    edit(size_++) = std::move(value);
  }

  /// Returns the current contents. With no write since the last call, it is the same version.
  const ChunkedArray& publish() {
    if (changed_) {
      published_.pages_ = std::make_shared<const Pages>(pages_);
      published_.size_ = size_;
      changed_ = false;
      ++version_;
    }
    return published_;
  }

 private:
  template <class Node>
  Node& own(std::shared_ptr<Node>& node) {
    if (!node || node->version != version_) {
      node = node ? std::make_shared<Node>(*node) : std::make_shared<Node>();
      node->version = version_;
    }
    return *node;
  }

  Pages pages_;
  std::size_t size_ = 0;
  std::uint64_t version_ = 0;
  bool changed_ = false;
  ChunkedArray published_;
};

}  // namespace zui
