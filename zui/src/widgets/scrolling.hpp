#pragma once

#include <zui/ui/box.hpp>

namespace zui::detail {

/// Makes the current box scroll, and runs `body` for its content.
void scroll_content(Ui& ui, bool horizontal, FunctionRef<void()> body);

}  // namespace zui::detail
