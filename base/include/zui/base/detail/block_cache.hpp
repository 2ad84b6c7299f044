#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <memory>
#include <new>
#include <utility>
#include <vector>

namespace zui::detail {

/// Keeps freed blocks of memory for the next requests, so that values which are built anew in every
/// frame allocate only in the first. All threads share it, and one that finds it in use goes to the
/// heap instead of waiting. (MinGW frees a thread's own variables before their destructors run.)
class BlockCache {
 public:
  static void* allocate(std::size_t bytes) {
    if (bytes > limit) return ::operator new(bytes);
    const std::size_t power = power_for(bytes);
    Block* block = nullptr;
    if (!busy.test_and_set(std::memory_order_acquire)) {
      block = first[power];
      if (block != nullptr) {
        first[power] = block->next;
        room += std::size_t{1} << power;
      }
      busy.clear(std::memory_order_release);
    }
    return block != nullptr ? block : ::operator new(std::size_t{1} << power);
  }

  static void deallocate(void* block, std::size_t bytes) noexcept {
    if (bytes <= limit && !busy.test_and_set(std::memory_order_acquire)) {
      const std::size_t power = power_for(bytes);
      if (std::size_t{1} << power <= room) {
        room -= std::size_t{1} << power;  // NOLINTNEXTLINE(cppcoreguidelines-owning-memory)
        first[power] = ::new (std::exchange(block, nullptr)) Block{first[power]};
      }
      busy.clear(std::memory_order_release);
    }
    if (block != nullptr) ::operator delete(block);
  }

 private:
  struct Block {
    Block* next;
  };

  /// The most bytes that are kept.
  static constexpr std::size_t limit = std::size_t{32} << 20U;

  static std::size_t power_for(std::size_t bytes) {
    return static_cast<std::size_t>(std::bit_width(std::max<std::size_t>(bytes, 64) - 1));
  }

  // None has a destructor, since other static objects free their blocks at exit.
  static inline std::atomic_flag busy{};
  static inline std::array<Block*, std::bit_width(limit)> first{};
  static inline std::size_t room = limit;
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
