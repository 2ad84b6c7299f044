#pragma once

#include <cstdint>

#include <zui/ui/ui.hpp>

namespace zui::detail {

/// Mixes `value` into `seed`. For one seed, different values never collide.
constexpr std::uint64_t combine(std::uint64_t seed, std::uint64_t value) {
  std::uint64_t mixed = (seed * 0xD6E8FEB86659FD93 + value) * 0x9E3779B97F4A7C15;
  mixed ^= mixed >> 32U;
  mixed *= 0xBF58476D1CE4E5B9;
  return mixed ^ (mixed >> 29U);
}

inline std::uint64_t hash_of(CallSite site) {
  const std::uint64_t place = std::uint64_t{site.line} << 12U ^ site.column;
  return reinterpret_cast<std::uintptr_t>(site.file) * 0x9E3779B97F4A7C15 + place;
}

}  // namespace zui::detail
