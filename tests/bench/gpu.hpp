#pragma once

#include <algorithm>
#include <stdexcept>
#include <vector>

#include <zui/render/device.hpp>

namespace zui::bench {

template <class T>
T value_of(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

/// The sample that `share` of them do not exceed.
inline double quantile(std::vector<double> samples, double share = 0.5) {
  std::ranges::sort(samples);
  return samples.at(static_cast<std::size_t>(share * static_cast<double>(samples.size() - 1)));
}

/// Prints the device's time for the `inspector` frame, as ZUI and as Dear ImGui draw it.
void compare_inspectors(const render::Device& device);
/// Prints the time of a hover that draws only what it changes, against one that draws everything.
void compare_redraws(const render::Device& device);

}  // namespace zui::bench
