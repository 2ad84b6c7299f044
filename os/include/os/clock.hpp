#pragma once

#include <cstdint>
#include <ctime>
#include <optional>

namespace zui::os {

/// A time, in seconds since 1970, on the user's calendar. Unlike std::localtime, it is safe on any
/// thread. Nothing if the system has no such date.
std::optional<std::tm> local_time(std::int64_t seconds);

}  // namespace zui::os
