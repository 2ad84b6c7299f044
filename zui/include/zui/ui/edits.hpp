#pragma once

#include <zui/ui/box.hpp>

// An edit ends in its widget's Response, so a widget must run once more before it goes. Tabs, dock
// panels, sections, popups and lists see to that. These do it for conditions of your own.

namespace zui {

/// Ends any edit inside the current box's child with `key`: typing is committed, and a drag is
/// restored. Returns true if there is one, and that child must then be declared in this pass.
///
///     if (visible || end_edits(ui, "speed")) slider(ui, "Speed", speed, {.key = "speed"});
bool end_edits(Ui& ui, BoxKey key);

/// Like the function above, for all of the current box's content.
///
///     box(ui, {}, [&] { if (visible || end_edits(ui)) slider(ui, "Speed", speed); });
bool end_edits(Ui& ui);

/// Returns true, once, if a widget inside the current box reported `began` and was then no longer
/// declared, as when its object is deleted. Treat it as `cancelled`; nothing was restored. If
/// nobody takes it, and no loop or key shows that an item went, it gives a diagnostic.
///
///     if (take_lost_edit(ui)) messages.add("The edit was interrupted");
bool take_lost_edit(Ui& ui);

}  // namespace zui
