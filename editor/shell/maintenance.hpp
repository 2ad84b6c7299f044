#pragma once

#include <zui/gltf/maintenance.hpp>
#include <zui/ui/widgets/display.hpp>

#include "document.hpp"

namespace editor {

/// Keeps the textures as their files have them, and offers "Remove unused data".
class AssetMaintenance {
 public:
  /// Both must outlive it.
  AssetMaintenance(zui::EditorSession& session, const Document& document)
      : session_(session), document_(document) {}

  /// Call it once in each pass, before the scene is drawn.
  void declare(zui::Ui& ui, zui::Toasts& toasts);

  /// As it starts, it looks at the files in each pass, so that a script sees a change at once.
  zui::gltf::TextureWatcher textures;

 private:
  zui::EditorSession& session_;
  const Document& document_;
};

}  // namespace editor
