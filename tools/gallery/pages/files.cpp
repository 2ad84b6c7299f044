// The file dialog, for opening and saving. It only chooses a path: this page changes no file.

#include <zui/ui/widgets/dialogs.hpp>

#include "page.hpp"

namespace gallery {

void files_page(Ui& ui) {
  struct Data {
    bool opening = false;
    bool saving = false;
    std::string path = "scene.glb";
  };
  auto& data = state<Data>(ui);

  example(ui, "Open and save", [&] {
    row(ui, {.gap = 8}, [&] {
      if (button(ui, "Open a scene", {.icon = Icon::FolderOpen})) data.opening = true;
      if (button(ui, "Save as", {.icon = Icon::Save})) data.saving = true;
    });
    label(ui, data.path, {.font = FontId::Mono, .overflow = Overflow::EllipsisMiddle});
    note(ui, "Type or paste a path, with ~, quotes or file://. Alt+Up goes to the parent folder.");
  });

  FileDialogOptions options{.start = data.path, .extensions = ".glb .gltf"};
  auto chosen = file_dialog(ui, "Open scene", data.opening, options);
  options.mode = FileDialogMode::Save;
  if (auto path = file_dialog(ui, "Save scene", data.saving, options)) chosen = path;
  if (chosen) data.path = *chosen;
}

}  // namespace gallery
