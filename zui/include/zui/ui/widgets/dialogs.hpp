#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include <zui/ui/ui.hpp>

namespace zui {

enum class FileDialogMode : std::uint8_t {
  Open,
  Save,
  Folder,  ///< Chooses the folder that is selected or typed, or else the one that is shown.
};

struct FileDialogOptions {
  FileDialogMode mode = FileDialogMode::Open;
  /// The folder that it opens in, or a file, which gives the folder and the name. Empty means the
  /// working folder. It is read when the dialog opens.
  std::string_view start{};
  /// The files to list, such as ".glb .gltf", in any case; empty for all. Saving adds the first to
  /// a name that has none of them.
  std::string_view extensions{};
};

/// While `open`, a modal for choosing a file. Its field takes a name or a typed or pasted path,
/// with "~", quotes or "file://", and saving asks before it replaces a file.
///
/// In the one pass in which the user chooses, it clears `open` and returns the absolute path, in
/// the file system's own bytes. It never changes a file.
std::optional<std::string> file_dialog(Ui& ui, std::string_view title, bool& open,
                                       const FileDialogOptions& options = {},
                                       CallSite site = CallSite::current());

/// While `open`, a search through every named command, with its shortcut. Choosing one runs it and
/// clears `open`. Declare it outside any disabled box, and give it a command of its own to open it.
void command_palette(Ui& ui, bool& open, CallSite site = CallSite::current());

}  // namespace zui
