#include "viewer.hpp"

#include <fmt/ranges.h>

#include "browser_files.hpp"
#include "words.hpp"

namespace trace {

using namespace zui;

constexpr Icon zoom_icon{0xE8FF};

DockLayout Viewer::default_layout() {
  const DockNode zones = dock_tabs({"Summary", "Async"}, grow(1.25F));
  return {dock_row({dock_tabs({"Timeline"}, grow().at_least(270)),
                    dock_column({zones, dock_tabs({"Details"})}, Size(440).at_least(240))})};
}

void Viewer::take_loaded() {
  std::optional<Loader::Outcome> outcome = loader_.take();
  if (!outcome) return;
  if (!*outcome) {
    error_ = outcome->error().message;
    if (document_) toasts_.add(error_, {.kind = ToastKind::Error});
    return on_loaded(fail(error_));
  }
  document_ = std::move(**outcome);
  if (!document_->path.empty()) last_path_ = document_->absolute_path;
  ++generation_;
  timeline_ = {};
  description_ = {};
  for (DataTable& table : tables_) table.select(std::nullopt);
  toasts_.clear();
  for (const std::string& text : document_->trace.warnings)
    toasts_.add(text, {.kind = ToastKind::Warning});
  on_loaded({});
}

void Viewer::declare_commands(Ui& ui) {
  const auto runs = [&](std::string_view name, Chord shortcut, Icon icon, bool enabled = true) {
    return command(ui, {.name = name, .shortcut = shortcut, .icon = icon, .disabled = !enabled});
  };
  const bool is_open = document_ != nullptr;
  const bool found = timeline_.match_count() > 0;
  if (runs("Open…", "ctrl+o", Icon::FolderOpen)) choosing_file_ = !choose_file_in_browser();
  if (runs("Open the sample", {}, Icon::None)) open("");
  if (runs("Reload", "ctrl+r", Icon::Reset, is_open)) open(document_->path);
  if (runs("Cancel opening", "escape", Icon::Close, busy())) loader_.cancel();
  if (runs("Find", "ctrl+f", Icon::Search, is_open)) {
    show_panel(layout_, "Timeline");
    focus_search_ = true;
  }
  if (runs("Next match", "f3", Icon::ChevronDown, found)) timeline_.next_match();
  if (runs("Previous match", "shift+f3", Icon::ChevronUp, found)) timeline_.previous_match();
  if (runs("Clear the search", "escape", Icon::Close, !search_.empty() && !busy())) search_.clear();
  if (runs("Zoom to the selection", "ctrl+e", zoom_icon, timeline_.selected.has_value()))
    timeline_.zoom_to(*timeline_.selected);
  if (runs("Show the whole trace", "ctrl+shift+e", Icon::Frame, is_open)) timeline_.axis.fit();
  if (runs("Reset the layout", {}, Icon::None)) layout_ = default_layout();
  if (runs("Command palette", "ctrl+p", Icon::Search)) palette_open_ = true;
}

void Viewer::top_bar(Ui& ui) const {
  const auto items = [&](std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names)
      name.empty() ? menu_separator(ui) : command_item(ui, name);
  };
  row(ui, {.width = grow(), .height = 40, .gap = 8, .padding = {4, 0}}, [&] {
    row(ui, {.width = grow().at_least(110)}, [&] {
      menu_bar(ui, [&] {
        menu(ui, "File", [&] { items({"Open…", "Open the sample", "Reload"}); });
        menu(ui, "View", [&] {
          items({"Find", "Next match", "Previous match", "", "Zoom to the selection",
                 "Show the whole trace", "", "Reset the layout", "Dark theme", "Light theme",
                 "System theme", "", "Command palette"});
        });
      });
    });
    label(ui, title(), {.overflow = Overflow::EllipsisMiddle});
    row(ui, {.width = grow().at_least(110), .align_x = Align::End, .gap = 4}, [&] {
      for (const char* name : {"Zoom to the selection", "Show the whole trace", "Open…", "Reload"})
        command_button(ui, name);
    });
  });
}

void Viewer::panels(Ui& ui) {
  remember_layout(ui, tables_[0], "zones");
  remember_layout(ui, tables_[1], "async-zones");
  const DockPanel all[]{{.name = "Timeline", .body = [&] { threads(ui); }, .closable = false},
                        {.name = "Summary", .body = [&] { zones(ui, false); }},
                        {.name = "Details", .body = [&] { details(ui); }},
                        {.name = "Async", .body = [&] { zones(ui, true); }}};
  dock_space(ui, layout_, std::span(all).first(document_->trace.async_zones.empty() ? 3 : 4));
}

void Viewer::progress(Ui& ui, float text_size, Size width) {
  label(ui, "Opening " + file_name(loader_.path()), {.size = text_size});
  progress_bar(ui, "Progress", loader_.progress(), {.width = width, .show_label = false});
  if (button(ui, "Cancel")) loader_.cancel();
}

void Viewer::welcome(Ui& ui) {
  const Theme& theme = ui.theme();
  const BoxOptions panel{.width = grow(),
                         .height = grow(),
                         .align_x = Align::Center,
                         .align_y = Align::Center,
                         .gap = 14,
                         .padding = 24,
                         .look = {.background = theme.panel, .radius = theme.panel_radius}};
  column(ui, panel, [&] {
    if (busy()) return progress(ui, 18, 280);
    label(ui, "Open a trace, or drop one here", {.size = 18});
    label(ui, "Chrome’s trace event JSON, as Chromium, Node and clang -ftime-trace write it",
          {.width = fit().at_most(520), .color = theme.muted_text, .overflow = Overflow::Wrap});
    row(ui, {.gap = 8}, [&] {
      if (button(ui, "Open a file…", {.icon = Icon::FolderOpen, .kind = ButtonKind::Primary}))
        run_command(ui, "Open…");
      if (button(ui, "Open the sample")) open("");
    });
    if (error_.empty()) return;
    selectable_text(ui, error_, {.width = fit().at_most(520), .color = theme.error});
  });
}

void Viewer::status_bar(Ui& ui) {
  const Theme& theme = ui.theme();
  row(ui, {.width = grow(), .height = 28, .gap = 16, .padding = {10, 0}}, [&] {
    if (!document_) return;
    const Trace& trace = document_->trace;
    const std::string count = counted(trace.event_count, "event");
    semantics(ui, {.role = Role::StatusBar, .name = "Status", .value = count});
    label(ui, count, {.size = 12});
    const bool sound = trace.warnings.empty();
    const auto notes = fmt::to_string(fmt::join(sound ? trace.remarks : trace.warnings, "  ·  "));
    const Color color = sound ? theme.muted_text : theme.warning;
    label(ui, notes, {.width = grow(), .color = color, .size = 12});
    tooltip(ui, notes);
    if (busy()) progress(ui, 12, 160);
  });
}

void Viewer::ask_for_file(Ui& ui) {
  auto path = file_dialog(ui, "Open a trace", choosing_file_, {.start = last_path_});
  if (const auto dropped = take_dropped_files(ui); !dropped.empty()) path = dropped.front();
  if (!path) return;
  open(*path);
  ui.request_pass();
}

void Viewer::show(Ui& ui) {
  remember_layout(ui, layout_);
  remember(ui, "last-trace", last_path_);
  if (ui.first_pass()) take_loaded();
  declare_commands(ui);
  column(ui, {.width = grow(), .height = grow(), .padding = {ui.theme().gutter, 0}}, [&] {
    top_bar(ui);
    document_ ? panels(ui) : welcome(ui);
    status_bar(ui);
  });
  ask_for_file(ui);
  command_palette(ui, palette_open_);
  toasts(ui, toasts_);
}

}  // namespace trace
