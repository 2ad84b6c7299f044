#pragma once

#include <memory>
#include <ranges>
#include <span>
#include <type_traits>
#include <utility>

#include <zui/base/detail/block_cache.hpp>

namespace zui::detail {

/// A span of `range`. A temporary container is first moved into `owner`, which keeps it alive.
template <class T, class Range>
std::span<const T> keep_range(Range&& range, std::shared_ptr<const void>& owner) {
  if constexpr (std::ranges::borrowed_range<Range>) {
    return range;
  } else if constexpr (std::is_array_v<Range>) {
    return keep_range<T>(CachedVector<T>(std::begin(range), std::end(range)), owner);
  } else {
    auto kept = make_cached<std::remove_cv_t<Range>>(std::forward<Range>(range));
    const std::span<const T> values = *kept;
    owner = std::move(kept);
    return values;
  }
}

/// A copy of a named container. A temporary one, or a span, is passed on as it is.
template <class Range>
decltype(auto) copy_if_named(Range&& range) {
  if constexpr (std::ranges::borrowed_range<std::remove_cvref_t<Range>> ||
                !std::is_lvalue_reference_v<Range>) {
    return std::forward<Range>(range);
  } else {
    return CachedVector<std::ranges::range_value_t<Range>>(std::begin(range), std::end(range));
  }
}

}  // namespace zui::detail
