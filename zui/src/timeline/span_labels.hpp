#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <zui/fonts/text_engine.hpp>

#include "span_store.hpp"

namespace zui::detail {

/// Shortens names to fit their spans. A view has thousands, each with its own width, which is too
/// many for TextEngine::shape_within(): that keeps an answer for each width on the heap.
class SpanLabels {
 public:
  void use(TextEngine& engine, SizedFont font);
  void invalidate() { cuts_.clear(); }

  /// Returns as much of a name as fits in `room` physical pixels, until the next call. It is empty
  /// if no letter would be left before the ellipsis.
  std::string_view fit(const SpanStore& store, std::uint32_t name, std::int32_t room);

 private:
  struct Cut {
    std::uint32_t name = 0;
    std::int32_t room = -1;
    std::uint32_t length = 0;
  };

  std::size_t longest_fit(std::string_view text, float room);
  std::string_view with_ellipsis(std::string_view start);

  TextEngine* engine_ = nullptr;
  SizedFont font_;
  std::vector<Cut> cuts_;  ///< A cache, by hash.
  std::string shortened_;
};

}  // namespace zui::detail
