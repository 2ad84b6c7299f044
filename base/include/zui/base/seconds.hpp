#pragma once

#include <chrono>

namespace zui {

/// A duration, or a time on the host's clock.
using Seconds = std::chrono::duration<double>;

}  // namespace zui
