#pragma once

#include <zui/ui/ui.hpp>

namespace editor {

/// While `open`, a sheet of every shortcut and of what the pointer does.
void shortcuts_sheet(zui::Ui& ui, bool& open);

}  // namespace editor
