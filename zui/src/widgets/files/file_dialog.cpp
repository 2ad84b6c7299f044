#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/semantics.hpp>
#include <zui/ui/state.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/choices.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/lists.hpp>
#include <zui/ui/widgets/menus.hpp>

#include "frame/edit_tracker.hpp"
#include "widgets/files/file_chooser.hpp"

namespace zui {
namespace {

using detail::FileChooser;

constexpr float button_width = 80;
constexpr float gap = 8;

struct Dialog {
  std::optional<FileChooser> chooser;
  /// What the list last showed, so that it scrolls only when that changes.
  std::string listed_folder;
  std::optional<std::size_t> revealed;
  std::string question;
};

bool pressed(Ui& ui, Chord chord) {
  // A held key moves through the list, but climbs only one folder.
  const bool repeats = chord == Chord("up") || chord == Chord("down");
  return command(ui, {.shortcut = chord, .scope = CommandScope::Focus, .repeats = repeats});
}

void location_bar(Ui& ui, FileChooser& chooser) {
  const IconButtonOptions up{.disabled = os::is_root(chooser.folder()), .shortcut = "alt+up"};
  row(ui, {.width = grow(), .gap = ui.theme().gutter}, [&] {
    if (icon_button(ui, Icon::ArrowUp, "Parent folder", up)) chooser.go_up();
    if (icon_button(ui, Icon::Home, "Home folder", {.shortcut = "alt+home"})) {
      chooser.go_to(os::home_folder());
    }
    box(ui, {.width = grow(), .padding = {4, 0}}, [&] {
      set_text(ui, chooser.folder(), {.overflow = Overflow::EllipsisMiddle});
      semantics(ui, {.role = Role::Label, .name = "Folder", .value = chooser.folder()});
    });
    if (checkbox(ui, "Hidden files", chooser.hidden_files)) chooser.apply_filters();
  });
}

void listing(Ui& ui, Dialog& dialog) {
  FileChooser& chooser = *dialog.chooser;
  if (pressed(ui, "backspace")) chooser.go_up();
  ListOptions options{.single = true};
  if (dialog.listed_folder != chooser.folder()) {
    dialog.listed_folder = chooser.folder();
    options.reveal = 0;
  }
  const auto selected = chooser.selected();
  if ((std::exchange(dialog.revealed, selected) != selected || options.reveal) && selected) {
    options.reveal = static_cast<RowIndex>(*selected);
  }
  const auto item = [&](RowIndex index) {
    const auto row = static_cast<std::size_t>(index);
    return ListItem{.text = chooser.entry(row).name,
                    .icon = chooser.entry(row).folder ? Icon::Folder : Icon::File,
                    .selected = selected == row,
                    .active = selected == row};
  };
  const ListResponse list =
      list_box(ui, "Files", static_cast<RowIndex>(chooser.count()), options, item);
  if (list.activated) {
    chooser.select(static_cast<std::size_t>(*list.activated));
    chooser.accept();
  } else if (list.action != SelectAction::None) {
    chooser.select(static_cast<std::size_t>(list.to));
  }
  if (chooser.count() > 0) return;
  box(ui, {}, [&] {
    set_floating(ui, {.anchor = {0.5F, 0.5F}, .pivot = {0.5F, 0.5F}, .passthrough = true});
    label(ui, "No files to show", {.color = ui.theme().muted_text});
  });
}

/// Returns whether the user left by Escape.
bool name_row(Ui& ui, FileChooser& chooser) {
  const Response field = text_field(
      ui, "File name", chooser.name,
      {.label = LabelPlace::Hidden, .placeholder = "File name or path", .autofocus = true});
  if (field.changed) chooser.name_changed();
  if (field.clicked) chooser.accept();
  if (!chooser.filter_name().empty()) {
    int filter = chooser.all_files ? 1 : 0;
    if (combo(ui, "File type", filter, {chooser.filter_name(), "All files"},
              {.width = 2 * button_width + gap, .label = LabelPlace::Hidden})) {
      chooser.all_files = filter == 1;
      chooser.apply_filters();
    }
  }
  return field.cancelled;
}

void ask_to_replace(Ui& ui, Dialog& dialog) {
  FileChooser& chooser = *dialog.chooser;
  if (!chooser.to_replace) return;
  if (dialog.question.empty()) {
    dialog.question = *chooser.to_replace + " already exists. Replacing it loses what it holds.";
  }
  bool asking = true;
  modal(ui, "Replace the file?", asking, {.width = 400}, [&] {
    label(ui, dialog.question, {.width = grow(), .overflow = Overflow::Wrap});
    row(ui, {.width = grow(), .align_x = Align::End, .gap = gap}, [&] {
      if (button(ui, "Keep it", {.width = button_width})) asking = false;
      if (button(ui, "Replace", {.width = button_width, .kind = ButtonKind::Primary})) {
        chooser.chosen = chooser.to_replace;
      }
    });
  });
  if (asking) return;
  chooser.to_replace.reset();
  dialog.question.clear();
}

void take_input(Ui& ui, FileChooser& chooser) {
  if (pressed(ui, "alt+up")) chooser.go_up();
  if (pressed(ui, "alt+home")) chooser.go_to(os::home_folder());
  const std::size_t count = chooser.count();
  const auto at = chooser.selected();
  if (pressed(ui, "down") && count > 0) chooser.select(at ? std::min(*at + 1, count - 1) : 0);
  if (pressed(ui, "up") && count > 0)
    chooser.select(std::max<std::size_t>(at.value_or(count), 1) - 1);
  if (const auto dropped = take_dropped_files(ui); !dropped.empty()) {
    chooser.name = dropped.front();
    chooser.name_changed();
  }
}

/// Returns whether the user cancelled.
bool dialog_body(Ui& ui, Dialog& dialog, FileDialogMode mode) {
  const Theme& theme = ui.theme();
  FileChooser& chooser = *dialog.chooser;
  bool cancelled = false;
  take_input(ui, chooser);
  location_bar(ui, chooser);
  box(ui,
      {.width = grow(),
       .height = grow().at_least(3 * theme.row_height),
       .padding = {1, 4},
       .look = {theme.tab_strip, theme.line, theme.control_radius}},
      [&] { listing(ui, dialog); });
  row(ui, {.width = grow(), .gap = gap}, [&] { cancelled = name_row(ui, chooser); });
  row(ui, {.width = grow(), .align_y = Align::End, .gap = gap}, [&] {
    box(ui, {.width = grow(), .height = fit().at_least(theme.row_height)}, [&] {
      if (chooser.error.empty()) return;
      set_text(ui, chooser.error, {.color = theme.error, .overflow = Overflow::Wrap});
      semantics(ui, {.role = Role::Alert, .name = chooser.error});
    });
    if (button(ui, "Cancel", {.width = button_width})) cancelled = true;
    const auto selected = chooser.selected();
    const bool opens =
        mode == FileDialogMode::Open || (selected && chooser.entry(*selected).folder);
    const ButtonOptions primary{.width = button_width, .kind = ButtonKind::Primary};
    if (mode == FileDialogMode::Folder) {
      if (button(ui, "Choose", primary)) chooser.choose_folder();
    } else if (button(ui, opens ? "Open" : "Save", primary)) {
      chooser.accept();
    }
  });
  ask_to_replace(ui, dialog);
  return cancelled;
}

}  // namespace

std::optional<std::string> file_dialog(Ui& ui, std::string_view title, bool& open,
                                       const FileDialogOptions& options, CallSite site) {
  std::optional<std::string> chosen;
  const auto body = [&] {
    state<detail::PrivateEdits>(ui);
    auto& dialog = state<Dialog>(ui);
    if (!dialog.chooser) dialog.chooser.emplace(options);
    const bool cancelled = column(ui, {.width = grow(), .height = grow(), .gap = gap},
                                  [&] { return dialog_body(ui, dialog, options.mode); });
    chosen = std::exchange(dialog.chooser->chosen, std::nullopt);
    if (chosen || cancelled) open = false;
  };
  modal(ui, title, open, {.width = 640, .height = 464}, body, site);
  return chosen;
}

}  // namespace zui
