#pragma once

#include <string>
#include <vector>

#include <zui/editor_session/editor_session.hpp>
#include <zui/gizmo/gizmo.hpp>
#include <zui/ui/ui.hpp>

namespace zui::gizmo {

/// The tool, space, pivot, snapping and shear that all the session's viewports share. Change them
/// at any time. The grid's frame in `snap` is ignored: the scene's own grid stands in.
Settings& settings_of(EditorSession& session);

/// Declares, for the whole window, the commands "Select tool" (Q), "Move tool" (W), "Rotate tool"
/// (E), "Scale tool" (R), "Transform tool" (T), "Local space" (X), "Snap" and "Play mode" (F5).
/// Call it once in each pass, however many viewports there are.
void tool_commands(Ui& ui, EditorSession& session);

/// A row of tools, space, pivot, snapping and Play, to go above a viewport. Its tool buttons are
/// those of tool_commands().
void viewport_toolbar(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

/// What is happening in a session's viewports, and the keys that apply.
struct Status {
  /// "Move Crate 2" or "Orbit". It is empty when nothing is.
  std::string activity{};
  std::vector<KeyHint> hints{};
};

Status status_of(EditorSession& session);

/// status_of() as a row of text that takes the spare width of a status bar.
void status_hints(Ui& ui, EditorSession& session, CallSite site = CallSite::current());

}  // namespace zui::gizmo
