#pragma once

#include <functional>
#include <optional>
#include <string>

#include <zui/ui/ui.hpp>

#include "document.hpp"
#include "maintenance.hpp"
#include "outside_question.hpp"

namespace editor {

/// The File menu's commands, and the questions that keep them from losing anyone's work.
class FileCommands {
 public:
  /// Both must outlive it.
  FileCommands(zui::EditorSession& session, Document& document)
      : maintenance(session, document), session_(session), document_(document) {}

  /// Declares the commands and whichever dialog is open. Call it once in each pass.
  void declare(zui::Ui& ui);
  /// Opens a file that was dropped on the window. Call it after whatever else takes files.
  void open_dropped_file(zui::Ui& ui);
  /// The items of the File menu.
  void menu_items(zui::Ui& ui, std::span<const std::string> recent_files);

  /// Shows how far a save has come, if one is under way. It is for the status bar.
  void saving_status(zui::Ui& ui);

  /// Asks about unsaved edits, if there are any, and then sets should_quit().
  void request_quit();
  bool should_quit() const { return should_quit_; }

  AssetMaintenance maintenance;

 private:
  /// Runs `action` now, or once the edits are safe on the disk or given up.
  void leave_document(std::function<void()> action);
  void save();
  void save_to(const std::string& path, bool overwrite_changed);
  void start_chosen_save();
  void declare_commands(zui::Ui& ui);
  void recent_items(zui::Ui& ui, std::span<const std::string> paths);
  void choose_files(zui::Ui& ui);
  void ask_about_edits(zui::Ui& ui);
  void ask_about_overwriting(zui::Ui& ui);
  void show_progress(zui::Ui& ui);
  void wait_for_save(zui::Ui& ui);

  zui::EditorSession& session_;
  Document& document_;
  /// What waits for the answer to a question, or for a save.
  std::function<void()> waiting_;
  /// The save that the user has asked for, while a question holds it up.
  std::string chosen_path_;
  zui::gltf::SaveOptions chosen_options_;
  OutsideQuestion outside_;
  bool choosing_open_ = false;
  bool choosing_save_ = false;
  bool asking_about_edits_ = false;
  bool asking_about_overwriting_ = false;
  bool waiting_for_save_ = false;
  /// From when the save under way is worth showing.
  std::optional<zui::Seconds> slow_from_;
  bool should_quit_ = false;
};

}  // namespace editor
