#include "file_commands.hpp"

#include <algorithm>

#include <zui/ui/commands.hpp>
#include <zui/ui/widgets/basic.hpp>
#include <zui/ui/widgets/dialogs.hpp>
#include <zui/ui/widgets/display.hpp>
#include <zui/ui/widgets/menus.hpp>

namespace editor {

using namespace zui;

namespace {

constexpr std::string_view extensions = ".glb .gltf";
constexpr Seconds progress_interval{0.03};
/// A save that is quicker than this shows no progress.
constexpr Seconds flash{0.15};

void buttons(Ui& ui, FunctionRef<void()> body) {
  row(ui, {.width = grow(), .align_x = Align::End, .gap = 8}, body);
}

}  // namespace

void FileCommands::leave_document(std::function<void()> action) {
  if (!session_.dirty() && !document_.saving()) return action();
  waiting_ = std::move(action);
  waiting_for_save_ = document_.saving();
  asking_about_edits_ = !waiting_for_save_;
}

void FileCommands::request_quit() {
  leave_document([this] { should_quit_ = true; });
}

void FileCommands::save() {
  const bool editing = session_.mode() == EditorMode::Edit;
  if (editing && document_.save_path().empty()) {
    choosing_save_ = true;
  } else if (editing && !document_.saving() && document_.file().changed_on_disk()) {
    asking_about_overwriting_ = true;
  } else {
    save_to({}, false);
  }
}

void FileCommands::save_to(const std::string& path, bool overwrite_changed) {
  chosen_path_ = path;
  chosen_options_ = {.overwrite_changed = overwrite_changed};
  std::vector<std::string> files = gltf::outside_files(document_.file(), session_.edited_scene(),
                                                       path.empty() ? document_.save_path() : path);
  if (files.empty() || session_.mode() == EditorMode::Play) return start_chosen_save();
  outside_.ask(std::move(files));
}

void FileCommands::start_chosen_save() {
  document_.start_saving(chosen_path_, chosen_options_);
  waiting_for_save_ = waiting_ != nullptr;
}

void FileCommands::declare_commands(Ui& ui) {
  if (command(ui, {.name = "New", .shortcut = "ctrl+n", .icon = Icon::File})) {
    leave_document([this] { document_.open_empty(); });
  }
  if (command(ui, {.name = "Open…", .shortcut = "ctrl+o", .icon = Icon::FolderOpen})) {
    leave_document([this] { choosing_open_ = true; });
  }
  if (command(ui, {.name = "Save", .shortcut = "ctrl+s", .icon = Icon::Save})) save();
  if (command(ui, {.name = "Save as…", .shortcut = "ctrl+shift+s"})) choosing_save_ = true;
  if (command(ui, {.name = "Quit", .shortcut = "ctrl+q"})) request_quit();
}

void FileCommands::open_dropped_file(Ui& ui) {
  if (const auto dropped = take_dropped_files(ui); !dropped.empty()) {
    leave_document([this, path = dropped.front()] { document_.start_opening(path); });
    ui.request_pass();
  }
}

// The folder is shown only where it tells two files apart.
void FileCommands::recent_items(Ui& ui, std::span<const std::string> paths) {
  for (const std::string& path : paths) {
    const std::string name = file_name(path);
    const bool unique = std::ranges::count(paths, name, file_name) == 1;
    if (!menu_item(ui, unique ? name : path, {.key = path})) continue;
    leave_document([this, path] { document_.start_opening(path); });
    ui.request_pass();
  }
}

void FileCommands::menu_items(Ui& ui, std::span<const std::string> recent_files) {
  command_item(ui, "New");
  command_item(ui, "Open…");
  menu(ui, "Open recent", {.disabled = recent_files.empty()},
       [&] { recent_items(ui, recent_files); });
  command_item(ui, "Import…");
  const gltf::Document& file = document_.file();
  if (const auto scenes = file.scene_names(); scenes.size() > 1) {
    menu(ui, "Scene", {}, [&] {
      for (std::size_t scene = 0; scene < scenes.size(); ++scene) {
        if (!menu_item(ui, scenes[scene], {.checked = file.shown_scene() == scene})) continue;
        leave_document([this, scene] { document_.start_opening(document_.file().path(), scene); });
      }
    });
  }
  menu_separator(ui);
  command_item(ui, "Save");
  command_item(ui, "Save as…");
  command_item(ui, "Remove unused data");
  menu_separator(ui);
  command_item(ui, "Quit");
}

void FileCommands::choose_files(Ui& ui) {
  const std::string& current = document_.file().path();
  if (const auto path = file_dialog(ui, "Open a scene", choosing_open_,
                                    {.start = current, .extensions = extensions})) {
    document_.start_opening(*path);
  }
  const std::string_view start = current.empty() ? std::string_view("Untitled.glb") : current;
  if (const auto path = file_dialog(ui, "Save the scene", choosing_save_,
                                    {FileDialogMode::Save, start, extensions})) {
    // The dialog has already asked about replacing it.
    save_to(*path, true);
  }
}

void FileCommands::ask_about_edits(Ui& ui) {
  modal(ui, "Save your changes?", asking_about_edits_, {}, [&] {
    label(ui, document_.name() + " has changes that are not saved.", {.overflow = Overflow::Wrap});
    buttons(ui, [&] {
      const bool keep = button(ui, "Save", {.kind = ButtonKind::Primary}).clicked;
      const bool discard = button(ui, "Discard").clicked;
      if (button(ui, "Cancel") || keep || discard) asking_about_edits_ = false;
      if (keep) {
        session_.set_mode(EditorMode::Edit);
        save();
      }
      if (discard) std::exchange(waiting_, nullptr)();
    });
  });
}

void FileCommands::ask_about_overwriting(Ui& ui) {
  modal(ui, "The file has changed", asking_about_overwriting_, {}, [&] {
    label(ui, "Another program has written " + document_.name() + " since you opened or saved it.",
          {.overflow = Overflow::Wrap});
    buttons(ui, [&] {
      const bool elsewhere = button(ui, "Save as…", {.kind = ButtonKind::Primary}).clicked;
      const bool overwrite = button(ui, "Overwrite").clicked;
      if (button(ui, "Cancel") || elsewhere || overwrite) asking_about_overwriting_ = false;
      if (elsewhere) choosing_save_ = true;
      if (overwrite) save_to({}, true);
    });
  });
}

// A modal, since edits made meanwhile would go with the scene that is about to be replaced.
void FileCommands::show_progress(Ui& ui) {
  bool open = document_.opening();
  if (!open) return;
  ui.wake_at(ui.now() + progress_interval);
  modal(ui, "Opening", open, {}, [&] {
    // Nothing is known until the JSON has been parsed.
    const double done = document_.progress();
    progress_bar(ui, document_.opening_name(), done > 0 ? std::optional(done) : std::nullopt);
    buttons(ui, [&] { open = !button(ui, "Cancel") && open; });
  });
  if (!open) document_.cancel_opening();
}

// Edits made before the wait began may not be in the save, so leaving is considered afresh.
void FileCommands::wait_for_save(Ui& ui) {
  if (!waiting_for_save_) return;
  if (!document_.saving()) {
    waiting_for_save_ = false;
    if (!document_.last_save_failed()) leave_document(std::exchange(waiting_, nullptr));
    return;
  }
  if (ui.now() < slow_from_.value_or(Seconds::max())) return;
  modal(ui, "Saving", waiting_for_save_, {}, [&] {
    progress_bar(ui, document_.saving_name(), document_.saving_progress());
    buttons(ui, [&] { waiting_for_save_ = !button(ui, "Keep editing") && waiting_for_save_; });
  });
}

void FileCommands::saving_status(Ui& ui) {
  if (!document_.saving()) return slow_from_.reset();
  // Drawing more often would take the processor from the save.
  ui.wake_at(ui.now() + flash);
  if (!slow_from_) slow_from_ = ui.now() + flash;
  if (ui.now() < *slow_from_) return;
  row(ui, {.gap = 8}, [&] {
    label(ui, "Saving", {.color = ui.theme().muted_text, .size = 12});
    progress_bar(ui, "Save progress", document_.saving_progress(),
                 {.width = 96, .show_label = false});
  });
}

void FileCommands::declare(Ui& ui) {
  document_.poll();
  wait_for_save(ui);
  declare_commands(ui);
  ask_about_edits(ui);
  ask_about_overwriting(ui);
  choose_files(ui);
  if (const std::optional<bool> copy = outside_.declare(ui)) {
    chosen_options_.copy_outside_files = *copy;
    start_chosen_save();
  }
  show_progress(ui);
  if (!outside_.is_open() && !asking_about_edits_ && !asking_about_overwriting_ &&
      !choosing_save_ && !waiting_for_save_) {
    waiting_ = nullptr;
  }
}

}  // namespace editor
