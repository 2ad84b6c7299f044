#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include <zui/ui/widgets/file_dialog_host.hpp>

#include "widgets/files/file_list.hpp"

namespace zui::detail {

/// What ZUI's own file dialog knows and decides, apart from its picture.
class FileChooser {
 public:
  /// If the request's folder cannot be read, it starts in the nearest that can, and says why.
  explicit FileChooser(FileRequest request);

  const FileRequest& request() const { return request_; }
  const std::string& folder() const { return list.folder(); }
  /// What the name's field shows while it is empty.
  const std::string& placeholder() const { return placeholder_; }
  /// Whether accept() would enter the selected folder.
  bool would_enter() const;

  /// If the folder cannot be read, it stays where it is and says why.
  bool go_to(const std::string& folder);
  void go_up();
  /// Call it after changing `all_files` or `hidden_files`.
  void apply_filters();
  void select(std::size_t row) { select(SelectAction::Replace, row, row); }
  void select(SelectAction action, std::size_t from, std::size_t to);
  /// Call it after changing `name`.
  void name_changed();
  /// Puts as many of the paths in `name` as may be chosen.
  void take_dropped(std::span<const std::string> paths);
  /// Acts on the selected rows or the name: enters a folder, or sets `chosen`, `to_replace` or
  /// `error`.
  void accept();
  /// Sets `chosen` to the selected folder, the named one, or else the one shown; or sets `error`.
  void choose_folder();

  FileList list;
  std::string name;
  bool all_files = false;
  bool hidden_files = false;
  std::string error;
  std::optional<std::string> to_replace;
  std::vector<std::string> chosen;

 private:
  bool saving() const { return request_.mode == FileDialogMode::Save; }
  void count_selection();
  Result<> accept_name();
  Result<> accept_path(std::string path);
  Result<> accept_files(std::vector<std::string> paths);

  FileRequest request_;
  /// How many of the selected rows are files.
  std::size_t selected_files_ = 0;
  std::string placeholder_;
};

}  // namespace zui::detail
