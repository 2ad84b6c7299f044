#include "widgets/files/own_file_dialog.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "lists/list_controller.hpp"

namespace zui::detail {
namespace {

bool pressed(Ui& ui, Chord chord) {
  // A held key moves through the list, but climbs only one folder.
  const bool repeats = chord == Chord("up") || chord == Chord("down");
  return command(ui, {.shortcut = chord, .scope = CommandScope::Focus, .repeats = repeats});
}

void location_bar(Ui& ui, FileChooser& chooser, std::span<const std::string> recent_folders) {
  const IconButtonOptions up{.disabled = os::is_root(chooser.folder()), .shortcut = "alt+up"};
  row(ui, {.width = grow(), .gap = ui.theme().gutter}, [&] {
    if (icon_button(ui, Icon::ArrowUp, "Parent folder", up)) chooser.go_up();
    if (icon_button(ui, Icon::Home, "Home folder", {.shortcut = "alt+home"})) {
      chooser.go_to(os::home_folder());
    }
    menu(ui, "Recent places", {.disabled = recent_folders.empty()}, [&] {
      for (const std::string& folder : recent_folders) {
        if (menu_item(ui, folder, {.key = folder, .icon = Icon::Folder})) chooser.go_to(folder);
      }
    });
    box(ui, {.width = grow(), .padding = {4, 0}}, [&] {
      set_text(ui, chooser.folder(), {.overflow = Overflow::EllipsisMiddle});
      semantics(ui, {.role = Role::Label, .name = "Folder", .value = chooser.folder()});
    });
    if (checkbox(ui, "Hidden files", chooser.hidden_files)) chooser.apply_filters();
  });
}

/// The name takes what the others leave of the current box, until the user resizes it.
std::array<TableColumn, 3> file_columns(Ui& ui) {
  const float size = 6 * ui.theme().font_size;
  const float date = 11 * ui.theme().font_size;
  return {{{.name = "Name", .width = date, .hideable = false, .stretch = 1},
           {.name = "Size", .width = size, .align = Align::End},
           {.name = "Modified", .width = date}}};
}

/// Returns whether the user left by Escape.
bool name_row(Ui& ui, FileChooser& chooser, int& focus_passes) {
  const Response field = text_field(
      ui, "File name", chooser.name,
      {.label = LabelPlace::Hidden, .placeholder = chooser.placeholder(), .autofocus = true});
  if (focus_passes > 0) {
    --focus_passes;
    set_focus(ui, field.id);
    ui.request_pass();
  }
  if (field.changed) chooser.name_changed();
  if (field.clicked) chooser.accept();
  if (const std::string& filter_name = chooser.request().filter_name; !filter_name.empty()) {
    int filter = chooser.all_files ? 1 : 0;
    if (combo(ui, "File type", filter, {filter_name, "All files"},
              {.width = 2 * dialog_button_width + dialog_gap, .label = LabelPlace::Hidden})) {
      chooser.all_files = filter == 1;
      chooser.apply_filters();
    }
  }
  return field.cancelled;
}

/// Returns whether the user cancelled.
bool button_row(Ui& ui, FileChooser& chooser) {
  box(ui, {.width = grow(), .height = fit().at_least(ui.theme().row_height)}, [&] {
    if (chooser.error.empty()) return;
    set_text(ui, chooser.error, {.color = ui.theme().error, .overflow = Overflow::Wrap});
    semantics(ui, {.role = Role::Alert, .name = chooser.error});
  });
  const bool cancelled = button(ui, "Cancel", {.width = dialog_button_width}).clicked;
  const FileDialogMode mode = chooser.request().mode;
  const bool opens = mode == FileDialogMode::Open || chooser.would_enter();
  const ButtonOptions primary{.width = dialog_button_width, .kind = ButtonKind::Primary};
  if (mode == FileDialogMode::Folder) {
    if (button(ui, "Choose", primary)) chooser.choose_folder();
  } else if (button(ui, opens ? "Open" : "Save", primary)) {
    chooser.accept();
  }
  return cancelled;
}

void take_input(Ui& ui, FileChooser& chooser) {
  if (pressed(ui, "alt+up")) chooser.go_up();
  if (pressed(ui, "alt+home")) chooser.go_to(os::home_folder());
  const std::size_t count = chooser.list.count();
  const auto at = chooser.list.active();
  if (pressed(ui, "down") && count > 0) chooser.select(at ? std::min(*at + 1, count - 1) : 0);
  if (pressed(ui, "up") && count > 0)
    chooser.select(std::max<std::size_t>(at.value_or(count), 1) - 1);
  if (const auto dropped = take_dropped_files(ui); !dropped.empty()) chooser.take_dropped(dropped);
}

}  // namespace

void OwnFileDialog::listing(Ui& ui) {
  FileList& list = chooser.list;
  if (pressed(ui, "backspace")) chooser.go_up();
  ListOptions options{.single = !chooser.request().multiple};
  if (listed_folder_ != chooser.folder()) {
    listed_folder_ = chooser.folder();
    options.reveal = 0;
  }
  const auto active = list.active();
  if ((std::exchange(revealed_, active) != active || options.reveal) && active) {
    options.reveal = static_cast<RowIndex>(*active);
  }
  const auto item = [&](RowIndex index) {
    const auto row = static_cast<std::size_t>(index);
    return ListItem{.text = list.entry(row).name,
                    .icon = list.entry(row).folder ? Icon::Folder : Icon::File,
                    .selected = list.selected(row),
                    .active = list.active() == row};
  };
  const auto cell = [&](const TableCell& at) {
    const auto column = static_cast<FileColumn>(at.column);
    if (column == FileColumn::Name) {
      return row(ui, {.width = grow()}, [&] { item_content(ui, item(at.row)); });
    }
    const auto row = static_cast<std::size_t>(at.row);
    const FileList::Details& details = list.details(row);
    cell_text(ui, at, column == FileColumn::Size ? details.size_text : details.modified_text,
              {.color = text_color(ui.theme(), {.selected = list.selected(row), .muted = true})});
  };
  const TableResponse asked = table(ui, "Files", static_cast<RowIndex>(list.count()),
                                    file_columns(ui), layout_, options, {item, cell});
  if (asked.activated) {
    // Enter on one of several selected files takes them all.
    const auto row = static_cast<std::size_t>(*asked.activated);
    if (!list.selected(row) || list.entry(row).folder) chooser.select(row);
    chooser.accept();
  } else if (asked.action != SelectAction::None) {
    chooser.select(asked.action, static_cast<std::size_t>(asked.from),
                   static_cast<std::size_t>(asked.to));
    // Or Ctrl+A would scroll to the end.
    revealed_ = list.active();
  }
  if (asked.sort_changed) list.sort(layout_.sort.value_or(TableSort{}));
  if (list.count() > 0) return;
  box(ui, {}, [&] {
    set_floating(ui, {.anchor = {0.5F, 0.5F}, .pivot = {0.5F, 0.5F}, .passthrough = true});
    label(ui, "No files to show", {.color = ui.theme().muted_text});
  });
}

bool OwnFileDialog::show(Ui& ui, std::span<const std::string> recent_folders) {
  const Theme& theme = ui.theme();
  bool cancelled = false;
  column(ui, {.width = grow(), .height = grow(), .gap = dialog_gap}, [&] {
    take_input(ui, chooser);
    location_bar(ui, chooser, recent_folders);
    box(ui,
        {.width = grow(),
         .height = grow().at_least(4 * theme.row_height),
         .padding = {1, 4},
         .look = {theme.tab_strip, theme.line, theme.control_radius}},
        [&] { listing(ui); });
    row(ui, {.width = grow(), .gap = dialog_gap},
        [&] { cancelled = name_row(ui, chooser, focus_passes); });
    row(ui, {.width = grow(), .align_y = Align::End, .gap = dialog_gap},
        [&] { cancelled = button_row(ui, chooser) || cancelled; });
  });
  return cancelled;
}

}  // namespace zui::detail
