#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/ui/widgets/dialogs.hpp>

#include "widgets/files/paths.hpp"

namespace zui::detail {

/// What a file dialog knows and decides, apart from its picture.
class FileChooser {
 public:
  explicit FileChooser(const FileDialogOptions& options);

  const std::string& folder() const { return folder_; }
  /// The entries that pass the filters.
  std::size_t count() const { return shown_.size(); }
  const FolderEntry& entry(std::size_t row) const { return entries_[shown_[row]]; }
  std::optional<std::size_t> selected() const { return selected_; }
  /// The extensions as a user reads them; empty if there are none.
  const std::string& filter_name() const { return filter_name_; }

  /// If the folder cannot be read, it stays where it is and says why.
  bool go_to(const std::string& folder);
  void go_up();
  /// Call it after changing `all_files` or `hidden_files`.
  void apply_filters();
  void select(std::size_t row);
  /// Call it after changing `name`.
  void name_changed();
  /// Acts on the selected row or the name: enters a folder, or sets `chosen`, `to_replace` or
  /// `error`.
  void accept();
  /// Sets `chosen` to the selected folder, the named one, or else the one shown; or sets `error`.
  void choose_folder();

  std::string name;
  bool all_files = false;
  bool hidden_files = false;
  std::string error;
  std::optional<std::string> to_replace;
  std::optional<std::string> chosen;

 private:
  Result<std::string> named_path() const;
  Result<> accept_path(std::string path);

  bool saving_;
  bool wants_folder_;
  std::vector<std::string> extensions_;
  std::string filter_name_;
  /// The name that saving goes back to once a typed folder has been entered.
  std::string suggested_;
  std::string folder_;
  std::vector<FolderEntry> entries_;
  std::vector<std::size_t> shown_;
  std::optional<std::size_t> selected_;
};

}  // namespace zui::detail
