#pragma once

#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/ui/ui.hpp>

/// @file
/// Each panel fills its parent, paints no background, and keeps its own state in its box. It reads
/// and edits nothing but the session, so any number of them may show the same one.

namespace zui {

class EditorSession;

/// Shows the scene's hierarchy as a tree named "Scene", which shows and changes the selection. It
/// has a filter, renaming, hide and lock toggles, and a context menu.
///
///     outliner_panel(ui, session);
void outliner_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// Edits the name, transform, mesh, light and camera of the selected entities, or the selected
/// grid. Each edit is one transaction. Scripts find its fields as "Position/X" and so on.
///
///     inspector_panel(ui, session);
void inspector_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// Like the panel above, with your own sections after the built-in ones. `sections` runs while
/// entities are selected, in a box that is recreated for each selection and disabled in Play mode.
///
///     inspector_panel(ui, session, [&] { inspector_section(ui, "Game", [&] { /* Fields. */ }); });
void inspector_panel(Ui& ui, EditorSession& session, FunctionRef<void()> sections,
                     CallSite site = CallSite::current());
/// Declares one of your sections of an inspector_panel(). Each needs a different title.
void inspector_section(Ui& ui, std::string_view title, FunctionRef<void()> body);

/// Edits the grid's settings, and has a button that selects the grid.
///
///     grid_panel(ui, session);
void grid_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// Lists the undo steps, oldest first. Choosing one undoes or redoes up to it.
///
///     history_panel(ui, session);
void history_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// Shows the session's log, wrapped, and scrolls to new messages.
///
///     messages_panel(ui, session);
void messages_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

}  // namespace zui
