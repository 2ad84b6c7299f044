// The file dialog, for opening and saving. It only chooses a path: this page changes no file.

#include <zui/ui/widgets/dialogs.hpp>

#include "page.hpp"

namespace gallery {

void files_page(Ui& ui) {
  struct Data {
    bool opening = false;
    bool saving = false;
    bool importing = false;
    std::string path = "scene.glb";
    std::vector<std::string> imported;
  };
  auto& data = state<Data>(ui);

  example(ui, "Open and save", [&] {
    row(ui, {.gap = 8}, [&] {
      if (button(ui, "Open a scene", {.icon = Icon::FolderOpen})) data.opening = true;
      if (button(ui, "Save as", {.icon = Icon::Save})) data.saving = true;
    });
    label(ui, data.path, {.font = FontId::Mono, .overflow = Overflow::EllipsisMiddle});
    note(ui, "The dialog is the desktop's own where there is one, and otherwise ZUI's.");
  });

  example(ui, "Several files", [&] {
    if (button(ui, "Choose files", {.icon = Icon::Add})) data.importing = true;
    for (const std::string& path : data.imported) {
      label(ui, path, {.font = FontId::Mono, .overflow = Overflow::EllipsisMiddle});
    }
  });

  FileDialogOptions options{.start = data.path, .extensions = ".glb .gltf"};
  auto chosen = file_dialog(ui, "Open scene", data.opening, options);
  options.mode = FileDialogMode::Save;
  if (auto path = file_dialog(ui, "Save scene", data.saving, options)) chosen = path;
  if (chosen) data.path = *chosen;
  if (auto paths = multi_file_dialog(ui, "Choose several files", data.importing); !paths.empty()) {
    data.imported = std::move(paths);
  }
}

}  // namespace gallery
