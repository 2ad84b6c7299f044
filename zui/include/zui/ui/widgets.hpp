#pragma once

// All that a panel needs: the primitives, and every widget but viewport() and the formatted
// label(). It leaves out Context and scene views, and so glm.

#include <zui/ui/box.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/dock_layout.hpp>
#include <zui/ui/drag_drop.hpp>
#include <zui/ui/edits.hpp>
#include <zui/ui/events.hpp>
#include <zui/ui/icon.hpp>
#include <zui/ui/interact.hpp>
#include <zui/ui/keys.hpp>
#include <zui/ui/paint.hpp>
#include <zui/ui/path.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/theme.hpp>
#include <zui/ui/ui.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/canvas.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/code_editor.hpp>
#include <zui/ui/widgets/color.hpp>
#include <zui/ui/widgets/containers.hpp>
#include <zui/ui/widgets/data_table.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/fields.hpp>
#include <zui/ui/widgets/go_to_line.hpp>
#include <zui/ui/widgets/grid.hpp>
#include <zui/ui/widgets/groups.hpp>
#include <zui/ui/widgets/key_selection.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>
#include <zui/ui/widgets/os_window.hpp>
#include <zui/ui/widgets/plots.hpp>
#include <zui/ui/widgets/row_selection.hpp>
#include <zui/ui/widgets/table.hpp>
#include <zui/ui/widgets/tabs.hpp>
#include <zui/ui/widgets/text.hpp>
#include <zui/ui/widgets/timeline.hpp>
#include <zui/ui/widgets/timeline_data.hpp>
#include <zui/ui/widgets/tree.hpp>
#include <zui/ui/widgets/tree_table.hpp>
#include <zui/ui/widgets/undo.hpp>
