#include "shell.hpp"

#include <algorithm>

#include <zui/editor_panels/panels.hpp>
#include <zui/gizmo/playback.hpp>
#include <zui/gizmo/tools.hpp>
#include <zui/ui/commands.hpp>
#include <zui/ui/dock.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "arrange_commands.hpp"
#include "edit_commands.hpp"
#include "help.hpp"

namespace editor {

using namespace zui;

namespace {

void command_items(Ui& ui, std::initializer_list<std::string_view> names) {
  for (const std::string_view name : names) command_item(ui, name);
}

/// These are a viewport's commands, and the editor may start with every viewport closed.
void viewport_items(Ui& ui, std::initializer_list<std::string_view> names) {
  if (find_command(ui, "Frame all")) return command_items(ui, names);
  for (const std::string_view name : names) menu_item(ui, name, {.disabled = true});
}

void view_menu_items(Ui& ui) {
  viewport_items(ui, {"Frame selection", "Frame all"});
  menu(ui, "Look from", {}, [&] {
    viewport_items(
        ui, {"Front view", "Back view", "Right view", "Left view", "Top view", "Bottom view"});
  });
  viewport_items(ui, {"Orthographic"});
  menu_separator(ui);
  command_items(ui, {"One viewport", "Four viewports"});
  menu(ui, "Panels", {}, [&] {
    command_items(ui, {"Show Scene 2", "Show Scene 3", "Show Scene 4"});
    menu_separator(ui);
    command_items(ui, {"Show Outliner", "Show Inspector", "Show Grid", "Show History",
                       "Show Messages", "Show Assets"});
  });
  command_item(ui, "Reset layout");
  menu_separator(ui);
  // These are the App's commands, so a shell in a test harness has none.
  menu(ui, "Appearance", {.disabled = !find_command(ui, "Dark theme")}, [&] {
    command_items(ui, {"Dark theme", "Light theme", "High-contrast theme", "System theme"});
    menu_separator(ui);
    command_items(ui, {"Larger interface", "Smaller interface", "Normal interface size"});
    menu_separator(ui);
    command_item(ui, "Reduce motion");
  });
  command_items(ui, {"Colour-blind handles", "Statistics"});
}

/// Looks like a search field, and opens the command palette.
bool palette_button(Ui& ui) {
  const Theme& theme = ui.theme();
  return row(ui, {.width = 220, .height = theme.row_height, .gap = 6, .padding = {8, 0}}, [&] {
    const Response response = interact(ui, {.focusable = true});
    set_look(ui, control_look(theme, response));
    semantics(ui, {.role = Role::Button, .name = "Commands"});
    icon(ui, Icon::Search);
    box(ui, {.width = grow()}, [&] { set_text(ui, "Commands", {.color = theme.muted_text}); });
    box(ui, {}, [&] { set_text(ui, "Ctrl+P", {.color = theme.muted_text}); });
    return response.clicked;
  });
}

bool small_palette_button(Ui& ui) {
  return icon_button(ui, Icon::Search, "Commands", {.shortcut = "ctrl+p"}).clicked;
}

}  // namespace

DockLayout Shell::default_layout() {
  return {dock_row(
      {dock_column({dock_tabs({"Outliner"}), dock_tabs({"History", "Messages", "Assets"}, 272)},
                   264),
       Viewports::default_node(), dock_tabs({"Inspector", "Grid"}, Size(320).at_least(250))})};
}

void Shell::view_commands(Ui& ui) {
  if (command(ui, {.name = "Reset layout", .icon = Icon::Reset})) layout = default_layout();
  gizmo::Palette& palette = gizmo::settings_of(session).palette;
  const bool color_blind = palette == gizmo::color_blind_palette;
  if (command(ui, {.name = "Colour-blind handles", .checked = color_blind})) {
    palette = color_blind ? gizmo::Palette() : gizmo::color_blind_palette;
  }
  if (command(ui, {.name = "Command palette", .shortcut = "ctrl+p", .icon = Icon::Search})) {
    palette_open_ = true;
  }
  if (command(ui, {.name = "Shortcuts", .shortcut = "f1"})) shortcuts_open_ = true;
}

void Shell::top_bar(Ui& ui) {
  // Two sides of one width keep the title in the middle, where there is room for that.
  constexpr float least_roomy_width = 860;
  const bool roomy = ui.window_size().x >= least_roomy_width;
  const Size side = roomy ? grow().at_least(300) : fit();
  row(ui, {.width = grow(), .height = 40, .gap = 8, .padding = {4, 0, 10, 0}}, [&] {
    row(ui, {.width = side}, [&] {
      menu_bar(ui, [&] {
        menu(ui, "File", {}, [&] { files.menu_items(ui, stored.recent_files()); });
        menu(ui, "Edit", {}, [&] { edit_menu_items(ui); });
        menu(ui, "Add", {}, [&] { add_menu_items(ui); });
        menu(ui, "Arrange", {}, [&] { arrange_menu_items(ui); });
        menu(ui, "View", {}, [&] { view_menu_items(ui); });
        menu(ui, "Help", {}, [&] { command_items(ui, {"Command palette", "Shortcuts"}); });
      });
    });
    row(ui, {.width = roomy ? fit() : grow(), .align_x = Align::Center, .gap = 6}, [&] {
      label(ui, document.name(), {.overflow = Overflow::EllipsisMiddle});
      if (session.dirty()) label(ui, "• edited", {.color = ui.theme().muted_text});
    });
    row(ui, {.width = side, .align_x = Align::End, .gap = 8}, [&] {
      command_button(ui, "Undo");
      command_button(ui, "Redo");
      if (roomy ? palette_button(ui) : small_palette_button(ui)) palette_open_ = true;
    });
  });
}

void Shell::panels(Ui& ui) {
  const auto scene = [&] { viewports.panel(ui, session, kit); };
  const auto first_scene = [&] {
    scene();
    statistics.show(ui);
  };
  dock_space(ui, layout,
             {{"Outliner", [&] { outliner_panel(ui, session); }},
              {"History", [&] { history_panel(ui, session); }},
              {"Messages", [&] { messages_panel(ui, session); }},
              {"Assets", [&] { kit.panel(ui, viewports.current()); }},
              {.name = "Scene", .body = first_scene, .closable = false, .unsaved = session.dirty()},
              {"Scene 2", scene},
              {"Scene 3", scene},
              {"Scene 4", scene},
              {"Inspector", [&] { inspector_panel(ui, session); }},
              {"Grid", [&] { grid_panel(ui, session); }}});
}

void Shell::status_bar(Ui& ui) {
  row(ui, {.width = grow(), .height = 26, .gap = 16, .padding = {10, 0}}, [&] {
    semantics(ui, {.role = Role::StatusBar, .name = "Status"});
    gizmo::status_hints(ui, session);
    files.saving_status(ui);
    const std::size_t selected = session.selection().entities().size();
    const std::size_t all = session.scene().size();
    const std::string count =
        selected > 0 ? std::to_string(selected) + " of " + std::to_string(all) + " selected"
                     : std::to_string(all) + (all == 1 ? " object" : " objects");
    label(ui, count, {.color = ui.theme().muted_text, .size = 12});
  });
}

// A file can bring dozens of warnings, which are one toast.
void Shell::announce_problems() {
  const std::span<const Message> messages = session.messages();
  const auto fresh = std::ranges::upper_bound(messages, announced_, {}, &Message::serial);
  const auto warnings =
      std::ranges::count(fresh, messages.end(), Severity::Warning, &Message::severity);
  for (const Message& message : std::span(fresh, messages.end())) {
    announced_ = message.serial;
    if (message.severity == Severity::Info) continue;
    if (on_problem) on_problem(message.text);
    if (message.severity == Severity::Error) {
      toasts_.add(message.text, {.kind = ToastKind::Error});
    } else if (warnings == 1) {
      toasts_.add(message.text, {.kind = ToastKind::Warning});
    }
  }
  if (warnings > 1) {
    toasts_.add(std::to_string(warnings) + " warnings are listed in Messages",
                {.kind = ToastKind::Warning});
  }
}

void Shell::show(Ui& ui) {
  viewports.declare(ui, layout);
  files.declare(ui);
  files.maintenance.declare(ui, toasts_);
  edit_commands(ui, session, viewports.current());
  arrange_commands(ui, session);
  gizmo::tool_commands(ui, session);
  gizmo::play_animations(ui, session);
  kit.declare(ui, viewports.current());
  view_commands(ui);
  statistics.declare(ui);
  column(ui, {.width = grow(), .height = grow(), .padding = {ui.theme().gutter, 0}}, [&] {
    top_bar(ui);
    viewports.shared_toolbar(ui, session);
    panels(ui);
    status_bar(ui);
  });
  files.open_dropped_file(ui);
  command_palette(ui, palette_open_);
  shortcuts_sheet(ui, shortcuts_open_);
  recovery.declare(ui);
  stored.declare(ui);
  announce_problems();
  toasts(ui, toasts_);
}

void Shell::end(bool keep_edits) {
  if (document.saving()) {
    document.finish_saving();
    announce_problems();
  }
  if (keep_edits && !files.should_quit()) {
    recovery.keep();
    announce_problems();
  } else {
    recovery.discard();
  }
  stored.store();
}

}  // namespace editor
