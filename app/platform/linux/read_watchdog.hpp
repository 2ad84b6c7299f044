#pragma once

#include <chrono>

#include <zui/base/function_ref.hpp>

namespace zui::detail {

/// Runs `body`, which may read a pipe that it keeps to itself. If one read() blocks for `patience`,
/// it gets a stray byte, later ones fail with EAGAIN, and this returns false. It needs /proc, and
/// without that waits as long as `body` does.
bool with_read_timeout(std::chrono::milliseconds patience, FunctionRef<void()> body);

}  // namespace zui::detail
