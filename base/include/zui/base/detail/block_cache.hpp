#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace zui::detail {

/// Keeps a thread's freed blocks of memory for its next requests, so that values which are built
/// anew in every frame allocate only in the first. A block may be freed on any thread.
class BlockCache {
 public:
  static void* allocate(std::size_t bytes) {
    if (bytes > limit) return ::operator new(bytes);
    Lists& cache = lists();
    const std::size_t power = power_for(bytes);
    Block*& first = cache.first[power];
    if (first == nullptr) return ::operator new(std::size_t{1} << power);
    cache.room += std::size_t{1} << power;
    return std::exchange(first, first->next);
  }

  static void deallocate(void* block, std::size_t bytes) noexcept {
    Lists& cache = lists();
    const std::size_t power = power_for(bytes);
    if (bytes > limit || std::size_t{1} << power > cache.room) return ::operator delete(block);
    thread_local const Drain drain;
    cache.room -= std::size_t{1} << power;
    cache.first[power] = std::construct_at(static_cast<Block*>(block), Block{cache.first[power]});
  }

 private:
  /// The most bytes that one thread keeps.
  static constexpr std::size_t limit = std::size_t{32} << 20U;

  struct Block {
    Block* next = nullptr;
  };
  /// It has no destructor, since static objects free their blocks after their thread's Drain.
  struct Lists {
    std::array<Block*, std::bit_width(limit)> first{};
    std::size_t room = limit;
  };
  struct Drain {
    ~Drain() {
      lists().room = 0;
      for (Block*& first : lists().first) {
        while (first != nullptr) ::operator delete(std::exchange(first, first->next));
      }
    }
  };

  static Lists& lists() {
    thread_local Lists cache;
    return cache;
  }
  static std::size_t power_for(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width(std::max<std::size_t>(bytes, 64) - 1));
  }
};

/// A standard allocator over the BlockCache.
template <class T>
struct CachingAllocator {
  using value_type = T;

  CachingAllocator() = default;
  template <class Other>
  CachingAllocator(const CachingAllocator<Other>& /*other*/) {}

  T* allocate(std::size_t count) {
    if constexpr (alignof(T) > alignof(std::max_align_t))
      return std::allocator<T>().allocate(count);
    return static_cast<T*>(BlockCache::allocate(count * sizeof(T)));
  }
  void deallocate(T* block, std::size_t count) noexcept {
    if constexpr (alignof(T) > alignof(std::max_align_t)) {
      std::allocator<T>().deallocate(block, count);
    } else {
      BlockCache::deallocate(block, count * sizeof(T));
    }
  }

  friend bool operator==(CachingAllocator, CachingAllocator) { return true; }
};

template <class T>
using CachedVector = std::vector<T, CachingAllocator<T>>;

/// std::make_shared, over the BlockCache.
template <class T, class... Args>
std::shared_ptr<T> make_cached(Args&&... args) {
  return std::allocate_shared<T>(CachingAllocator<T>(), std::forward<Args>(args)...);
}

}  // namespace zui::detail
