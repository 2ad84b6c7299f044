#pragma once

#include <optional>

#include <zui/ui/trace.hpp>

namespace zui::testing::detail {

struct Contrast {
  double ratio = 0;
  Color text{};
  Color backdrop{};
};

/// That of the glyph that stands out least from the boxes under it. There is none for text that is
/// out of view, in its own colours, or over an image or a filled shape of another kind.
std::optional<Contrast> least_contrast(const DrawList& list, const TracedText& text);

}  // namespace zui::testing::detail
