#include <cmath>

#include <zui/gizmo/tools.hpp>
#include <zui/ui/box.hpp>
#include <zui/ui/semantics.hpp>

#include "viewport/shared.hpp"
#include "viewport/tool_table.hpp"

namespace zui::gizmo {

Settings& settings_of(EditorSession& session) {
  return session.attachment<detail::Shared>().settings;
}

void tool_commands(Ui& ui, EditorSession& session) {
  Settings& settings = settings_of(session);
  for (const detail::ToolCommand& entry : detail::tool_table) {
    const Command declared{.name = entry.name,
                           .shortcut = entry.shortcut,
                           .icon = entry.icon,
                           .checked = settings.tool == entry.tool};
    if (command(ui, declared)) settings.tool = entry.tool;
  }
  const bool local = settings.space == Space::Local;
  if (command(ui, {.name = "Local space", .shortcut = "x", .icon = Icon::Cube, .checked = local})) {
    settings.space = local ? Space::World : Space::Local;
  }
  if (command(ui, {.name = "Snap", .icon = Icon::Grid, .checked = settings.snap.enabled})) {
    settings.snap.enabled = !settings.snap.enabled;
  }
  const bool play = session.mode() == EditorMode::Play;
  if (command(ui, {.name = "Play mode", .shortcut = "f5", .icon = Icon::Play, .checked = play})) {
    session.set_mode(play ? EditorMode::Edit : EditorMode::Play);
  }
}

Status status_of(EditorSession& session) {
  Status status;
  if (const auto current = session.attachment<detail::Shared>().current.lock()) {
    status = current->status;
  }
  if (!status.hints.empty()) return status;
  if (session.mode() == EditorMode::Play) status.activity = "Playing";
  status.hints = {{"Click", "select"},
                  {"Alt+drag", "orbit"},
                  {"Alt+Shift+drag", "pan"},
                  {"Right button", "fly"},
                  {"F", "frame"}};
  return status;
}

void status_hints(Ui& ui, EditorSession& session, CallSite site) {
  const Status status = status_of(session);
  const Theme& theme = ui.theme();
  const auto text = [&](std::string_view shown, Color color, FontId font) {
    if (shown.empty()) return;
    const TextStyle style{.color = color, .size = theme.font_size - 1, .font = font};
    // A fixed width, so that a narrow bar loses its last hints rather than a part of each.
    box(ui, {.width = std::ceil(measure_text(ui, shown, style).x)},
        [&] { set_text(ui, shown, style); });
  };
  const auto content = [&] {
    std::string spoken = status.activity;
    text(status.activity, theme.text, FontId::Semibold);
    for (const KeyHint& hint : status.hints) {
      spoken.append(spoken.empty() ? "" : ", ").append(hint.key);
      spoken.append(hint.key.empty() ? "" : " ").append(hint.action);
      row(ui, {.gap = 4}, [&] {
        text(hint.key, theme.text, FontId::Regular);
        text(hint.action, theme.muted_text, FontId::Regular);
      });
    }
    semantics(ui, {.role = Role::Label, .name = "Hints", .value = spoken});
  };
  row(ui, {.width = grow(), .gap = 16, .clip = true}, content, site);
}

}  // namespace zui::gizmo
