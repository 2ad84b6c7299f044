#pragma once

// Not for programs: how zui::App gives file_dialog() the desktop's dialogs and the recent folders.

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <zui/base/result.hpp>
#include <zui/ui/widgets/dialogs.hpp>

namespace zui::detail {

/// What a native dialog should ask the user.
struct FileRequest {
  std::string title{};
  FileDialogMode mode = FileDialogMode::Open;
  bool multiple = false;
  /// The folder to start in, which is absolute.
  std::string folder{};
  /// The name to suggest for saving, or empty.
  std::string name{};
  /// Each with its dot, in lower case. Empty for all files.
  std::vector<std::string> extensions{};
  /// The extensions as a user reads them.
  std::string filter_name{};
};

/// One of the desktop's file dialogs. Destroying it closes it.
class NativeFileDialog {
 public:
  /// Absolute paths or URIs, and none if the user cancelled. An error if it could not be shown.
  using Answer = Result<std::vector<std::string>>;

  virtual ~NativeFileDialog() = default;
  /// Nothing while the user is choosing. It never waits, and has a frame run when that changes.
  virtual std::optional<Answer> answer() = 0;
};

/// What all file dialogs of one Context share.
struct FileDialogHost {
  static constexpr std::size_t max_recent_folders = 10;

  /// Returns null where the desktop has no dialog. Without it, ZUI's own is always used.
  std::function<std::unique_ptr<NativeFileDialog>(const FileRequest&)> open_native{};
  /// Where the user has chosen something, the latest first.
  std::vector<std::string> recent_folders{};
  /// Alive while ZUI's own dialog stands in for one that failed.
  std::weak_ptr<void> fallback{};
};

FileDialogHost& file_dialog_host(Ui& ui);

}  // namespace zui::detail
