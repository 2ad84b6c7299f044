#pragma once

#include <cstddef>

namespace zui::test {

/// How often operator new has run. A test that calls it lists allocations.cpp among its sources.
std::size_t allocation_count();

}  // namespace zui::test
