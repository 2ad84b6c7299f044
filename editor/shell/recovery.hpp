#pragma once

#include <optional>
#include <string>
#include <vector>

#include <zui/gltf/recovery.hpp>
#include <zui/ui/ui.hpp>

#include "document.hpp"
#include "stored_settings.hpp"

namespace editor {

/// Autosaves the document with its cameras, and offers what an editor that crashed left behind. It
/// does neither until it has a folder.
class Recovery {
 public:
  /// All must outlive it.
  Recovery(zui::EditorSession& session, Document& document, StoredSettings& stored)
      : session_(session), document_(document), stored_(stored) {}

  /// `offer` is for when a person is there to answer.
  void use_folder(const std::string& folder, bool offer);
  /// Call it in each pass, after whatever edits.
  void declare(zui::Ui& ui);
  /// For an end that the user did not ask for: leaves every edit for the next start.
  void keep();
  /// For a clean end.
  void discard() { autosaver_.discard(); }

 private:
  void note_cameras();
  void look_again(zui::Ui& ui);
  void offer(zui::Ui& ui);

  zui::EditorSession& session_;
  Document& document_;
  StoredSettings& stored_;
  std::optional<StoredSettings::Cameras> noted_;
  zui::gltf::Autosaver autosaver_;
  std::vector<zui::gltf::Autosave> offers_;
  /// The folder, while another look at it is to come.
  std::string unsettled_;
  zui::Seconds next_look_{0.5};
};

}  // namespace editor
