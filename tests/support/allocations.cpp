// Replaces the global allocator with one that counts.

#include "support/allocations.hpp"

#include <atomic>
#include <cstddef>
#include <cstdlib>
#include <new>

#include <malloc.h>

namespace {

std::size_t usable_size(void* memory) {
#ifdef _WIN32
  return memory == nullptr ? 0 : _msize(memory);
#else
  return malloc_usable_size(memory);
#endif
}

std::size_t& counter() {
  thread_local std::size_t count = 0;
  return count;
}

std::size_t& given() {
  thread_local std::size_t bytes = 0;
  return bytes;
}

std::atomic<std::size_t>& held() {
  static std::atomic<std::size_t> bytes = 0;
  return bytes;
}

std::atomic<std::size_t>& peak() {
  static std::atomic<std::size_t> bytes = 0;
  return bytes;
}

}  // namespace

namespace zui::test {
std::size_t allocation_count() { return counter(); }
std::size_t allocated_bytes() { return given(); }
std::size_t live_bytes() { return held(); }
std::size_t take_peak_bytes() { return peak().exchange(held()); }
}  // namespace zui::test

// NOLINTBEGIN(cppcoreguidelines-owning-memory): this is the allocator
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++counter();
  given() += size;
  void* memory = std::malloc(size == 0 ? 1 : size);
  const std::size_t usable = usable_size(memory);
  const std::size_t now = held().fetch_add(usable, std::memory_order_relaxed) + usable;
  if (now > peak().load(std::memory_order_relaxed)) peak().store(now, std::memory_order_relaxed);
  return memory;
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept {
  held().fetch_sub(usable_size(memory), std::memory_order_relaxed);
  std::free(memory);
}
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
// NOLINTEND(cppcoreguidelines-owning-memory)
