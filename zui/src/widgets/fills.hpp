#pragma once

#include <zui/ui/theme.hpp>

namespace zui::detail {

/// Theme::field or Theme::accent, as it looks under the pointer or while pressed.
Color hovered_fill(const Theme& theme, bool accent, bool pressed);

}  // namespace zui::detail
