#pragma once

namespace zui::detail {

/// Starts to load `address` into the cache, if the compiler can. It has no other effect.
inline void prefetch([[maybe_unused]] const void* address) {
#ifdef __GNUC__
  __builtin_prefetch(address);
#endif
}

}  // namespace zui::detail
