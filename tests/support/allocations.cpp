// Replaces the global allocator with one that counts.

#include "support/allocations.hpp"

#include <cstddef>
#include <cstdlib>
#include <new>

namespace {

std::size_t& counter() {
  thread_local std::size_t count = 0;
  return count;
}

}  // namespace

namespace zui::test {
std::size_t allocation_count() { return counter(); }
}  // namespace zui::test

// NOLINTBEGIN(cppcoreguidelines-owning-memory): this is the allocator
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++counter();
  return std::malloc(size == 0 ? 1 : size);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }
// NOLINTEND(cppcoreguidelines-owning-memory)
