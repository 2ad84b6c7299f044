#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/base/owned_text.hpp>
#include <zui/ui/ui.hpp>

namespace zui {

enum class FileDialogMode : std::uint8_t {
  Open,    ///< Chooses an existing file.
  Save,    ///< Chooses a file to write, and asks before replacing one.
  Folder,  ///< Chooses the selected or typed folder, or else the one that is shown.
};

/// Options for file_dialog() and multi_file_dialog().
struct FileDialogOptions {
  FileDialogMode mode = FileDialogMode::Open;  ///< What the user chooses.
  /// The folder to start in, or a file whose folder and name to start with. It is read when the
  /// dialog opens. Default: the working directory.
  OwnedText start{};
  /// The extensions to list, such as ".glb .gltf", ignoring case. Saving appends the first to a
  /// name that has none of them. Default: all files.
  OwnedText extensions{};
};

/// Shows a modal file chooser while `open` is true: the desktop's in an App that a person drives,
/// or else ZUI's own. Frames go on meanwhile. In the pass in which the user chooses, it clears
/// `open` and returns the absolute path, in the file system's own encoding. It never changes a
/// file.
///
///     if (auto path = file_dialog(ui, "Open scene", open, {.extensions = ".glb"})) name = *path;
std::optional<std::string> file_dialog(Ui& ui, std::string_view title, bool& open,
                                       const FileDialogOptions& options = {},
                                       CallSite site = CallSite::current());

/// A file_dialog() in which the user may choose several existing files. It returns their paths in
/// the pass in which the user chooses, and otherwise none. The mode must be FileDialogMode::Open.
///
///     for (const std::string& path : multi_file_dialog(ui, "Import", open)) names.push_back(path);
std::vector<std::string> multi_file_dialog(Ui& ui, std::string_view title, bool& open,
                                           const FileDialogOptions& options = {},
                                           CallSite site = CallSite::current());

/// Shows a searchable list of all named commands while `open` is true. Choosing one runs it and
/// clears `open`. Declare the palette outside any disabled box.
///
///     if (command(ui, {.shortcut = "ctrl+p"})) open = true;
///     command_palette(ui, open);
void command_palette(Ui& ui, bool& open, CallSite site = CallSite::current());

}  // namespace zui
