#pragma once

#include <string_view>

#include <zui/base/function_ref.hpp>
#include <zui/ui/ui.hpp>

// Each panel fills its parent, paints no background, and keeps its own state in its box. It reads
// and edits nothing but the session, so any number of them may show the same one.

namespace zui {

class EditorSession;

/// The scene's hierarchy as a tree named "Scene", in step with the selection both ways, with a
/// filter, renaming, hide and lock toggles, and a context menu.
void outliner_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// The name, transform, mesh, light and camera of the selected entities, or the selected grid's
/// settings. Each gesture is one transaction. Scripts find "Position/X", "Rotation/Y" and so on.
void inspector_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// The same, with your own sections after the built-in ones. `sections` runs while entities are
/// selected, in a box that is new for each selection and disabled in Play mode.
void inspector_panel(Ui& ui, EditorSession& session, FunctionRef<void()> sections,
                     CallSite site = CallSite::current());
/// One of those, which looks like the built-in ones. Titles must differ.
void inspector_section(Ui& ui, std::string_view title, FunctionRef<void()> body);

/// The grid's settings, and a button that selects it.
void grid_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// The undo steps, oldest first. Choosing one undoes or redoes up to it.
void history_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// The session's log, wrapped, and following its end.
void messages_panel(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

}  // namespace zui
