#pragma once

#include <zui/ui/events.hpp>

namespace zui::detail {

/// How soon a press must follow another to count with it.
inline constexpr Seconds double_click_time{0.4};
/// A press that strays further than this is a drag, and no half of a double-click.
inline constexpr double click_reach = 4;

}  // namespace zui::detail
