#pragma once

#include <optional>

#include <zui/ui/box.hpp>

namespace zui::detail {

/// Makes the current box scroll, and runs `body` for its content.
void scroll_content(Ui& ui, bool horizontal, FunctionRef<void()> body);

/// Where the pointer has dragged the current box's scroll_bar() to in this pass, if it has. Content
/// that is declared before its bar asks, so that it keeps up.
std::optional<double> dragged_bar(Ui& ui, Flow flow);

}  // namespace zui::detail
