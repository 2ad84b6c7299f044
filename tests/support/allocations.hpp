#pragma once

#include <cstddef>

namespace zui::test {

/// How often this thread has called operator new. A test that asks lists allocations.cpp among its
/// sources.
std::size_t allocation_count();

}  // namespace zui::test
