#include "os/clock.hpp"

namespace zui::os {

std::optional<std::tm> local_time(std::int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  std::tm parts{};
  return localtime_r(&time, &parts) != nullptr ? std::optional(parts) : std::nullopt;
}

}  // namespace zui::os
