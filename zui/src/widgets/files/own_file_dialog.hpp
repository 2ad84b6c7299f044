#pragma once

#include "widgets/files/file_chooser.hpp"

namespace zui::detail {

constexpr float dialog_button_width = 80;
constexpr float dialog_gap = 8;

/// The content of the file dialog that ZUI draws itself.
class OwnFileDialog {
 public:
  explicit OwnFileDialog(FileRequest request) : chooser(std::move(request)) {}

  /// Returns whether the user cancelled. What they choose is left in `chooser`.
  bool show(Ui& ui, std::span<const std::string> recent_folders);

  FileChooser chooser;
  /// For how many more passes the name's field claims the focus.
  int focus_passes = 0;

 private:
  void listing(Ui& ui);

  TableLayout layout_{.sort = TableSort{}};
  /// What the list last showed, so that it scrolls only when that changes.
  std::string listed_folder_;
  std::optional<std::size_t> revealed_;
};

}  // namespace zui::detail
