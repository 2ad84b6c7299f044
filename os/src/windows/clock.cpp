#include "os/clock.hpp"

namespace zui::os {

std::optional<std::tm> local_time(std::int64_t seconds) {
  const auto time = static_cast<std::time_t>(seconds);
  std::tm parts{};
  return localtime_s(&parts, &time) == 0 ? std::optional(parts) : std::nullopt;
}

}  // namespace zui::os
