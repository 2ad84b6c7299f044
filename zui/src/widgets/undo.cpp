#include <zui/ui/interact.hpp>
#include <zui/ui/widgets/undo.hpp>

namespace zui::detail {

UndoRequest declare_undo(Ui& ui, bool can_undo, bool can_redo, const UndoOptions& options,
                         CallSite site) {
  const auto runs = [&](Command declared, bool possible) {
    declared.disabled = options.disabled || !possible;
    declared.scope = options.scope;
    declared.repeats = true;
    // A drag holds on to what it edits, and has a step of its own to finish.
    return command(ui, declared, site) && !pointer_captured(ui);
  };
  const bool undo = runs({"Undo", "ctrl+z", {}, Icon::Undo}, can_undo);
  const bool redo = runs({"Redo", "ctrl+shift+z", "ctrl+y", Icon::Redo}, can_redo);
  if (undo) return UndoRequest::Undo;
  return redo ? UndoRequest::Redo : UndoRequest::None;
}

}  // namespace zui::detail
