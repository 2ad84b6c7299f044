#pragma once

// A code editor's colours. All come from the theme's, so a program's own theme needs no more.

#include <zui/ui/box.hpp>
#include <zui/ui/widgets/code_document.hpp>

namespace zui::detail {

Look code_editor_look(const Theme& theme, bool focused);
Color severity_color(const Theme& theme, CodeSeverity severity);
Color code_selection_fill(const Theme& theme);
inline Color current_line_fill(const Theme& theme) { return theme.text.faded(0.055F); }

}  // namespace zui::detail
