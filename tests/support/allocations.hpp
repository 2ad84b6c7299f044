#pragma once

#include <cstddef>

namespace zui::test {

/// How often this thread has called operator new. A test that asks lists allocations.cpp among its
/// sources.
std::size_t allocation_count();
/// How many bytes those calls have been given.
std::size_t allocated_bytes();
/// How many bytes all threads hold now.
std::size_t live_bytes();
/// The most that they have held since the last call.
std::size_t take_peak_bytes();

}  // namespace zui::test
