#pragma once

#include <string>
#include <vector>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/ui.hpp>

namespace zui::gizmo {

/// Returns the gizmo settings that all the session's viewports share. You can change them at any
/// time. Snap::grid_origin and Snap::grid_rotation are ignored in favour of the scene's grid.
Settings& settings_of(EditorSession& session);

/// Declares, for the whole window, the commands "Select tool" (Q), "Move tool" (W), "Rotate tool"
/// (E), "Scale tool" (R), "Transform tool" (T), "Local space" (X), "Snap" and "Play mode" (F5).
/// Call it once in each pass, however many viewports there are.
void tool_commands(Ui& ui, EditorSession& session);

/// A toolbar for the tool, space, pivot, snapping and Play. Its buttons run the tool_commands().
///
///     gizmo::tool_commands(ui, session);
///     gizmo::viewport_toolbar(ui, session);
void viewport_toolbar(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// What the user is doing in a session's viewports, for a status bar.
struct Status {
  std::string activity{};        ///< For example "Move Crate 2" or "Orbit". Empty when idle.
  std::vector<KeyHint> hints{};  ///< The keys that apply now.
};

Status status_of(EditorSession& session);

/// Shows status_of() as a row of text that fills the free width of a status bar.
///
///     gizmo::status_hints(ui, session);
void status_hints(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

}  // namespace zui::gizmo
