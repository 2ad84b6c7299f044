#pragma once

#include <deque>
#include <future>
#include <memory>
#include <string>

#include <zui/editor_panels/assets.hpp>
#include <zui/gizmo/landing.hpp>
#include <zui/gltf/kit.hpp>

namespace editor {

/// Whether a tile is on its way from the Assets panel. Keys then leave the selection alone.
bool dragging_asset(zui::Ui& ui);

/// Puts other files into the scene: from the Assets panel, the desktop, the File menu or a script.
class KitCommands {
 public:
  /// The session must outlive it.
  explicit KitCommands(zui::EditorSession& session);
  KitCommands(const KitCommands&) = delete;
  KitCommands& operator=(const KitCommands&) = delete;
  ~KitCommands();

  /// Declares "Import…", and places the files that have been read. Call it once in each pass.
  void declare(zui::Ui& ui, const zui::gizmo::SceneViewport& view);
  /// The Assets panel, whose files go to the centre of `view` unless they are dragged.
  void panel(zui::Ui& ui, const zui::gizmo::SceneViewport& view);
  /// A box around `body`, which shows `view`, that takes assets and files that are dropped on it.
  /// `body` returns the viewport's ID: a drop gives it the focus, so keys act on the new piece.
  void drop_zone(zui::Ui& ui, const zui::gizmo::SceneViewport& view,
                 zui::FunctionRef<zui::Id()> body);

  /// Reads the file now, unless the scene has it already.
  zui::Result<zui::gltf::Kit> open(const std::string& path);
  /// Whether a file or a thumbnail is being read.
  bool busy() const { return !waiting_.empty() || browser.busy(); }

  zui::AssetBrowser browser;

 private:
  struct Request {
    std::string path;
    zui::gizmo::Landing landing;
    zui::Revision epoch = 0;
  };
  struct Reading {
    zui::gltf::Progress progress;
    std::future<zui::Result<zui::gltf::Kit>> kit;
  };

  void request(zui::Ui& ui, std::string path, const zui::gizmo::Landing& landing);
  /// The first request's file, once it is there.
  std::optional<zui::Result<zui::gltf::Kit>> next_kit();
  void place_what_is_ready(zui::Ui& ui);
  void show_progress(zui::Ui& ui);
  void turn_preview(zui::Ui& ui);

  zui::EditorSession& session_;
  std::deque<Request> waiting_;
  std::unique_ptr<Reading> reading_;
  bool choosing_ = false;
  /// Of the tile that is being dragged, anticlockwise from above.
  int quarter_turns_ = 0;
};

}  // namespace editor
