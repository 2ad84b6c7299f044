#pragma once

#include <optional>

#include <zui/testing_gpu/gpu_harness.hpp>

#include "support/catch.hpp"

namespace zui::test {

/// With none, the test has been reported as skipped.
inline std::optional<testing::Gpu> find_gpu() {
  Result<testing::Gpu> gpu = testing::Gpu::create();
  if (gpu) return *gpu;
  skip(gpu.error().message);
  return std::nullopt;
}

}  // namespace zui::test
