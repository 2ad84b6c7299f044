#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "document.hpp"
#include "viewports.hpp"

namespace editor {

/// What the editor remembers outside any document: the recent files, the snap steps and the asset
/// folder, and for each file its cameras and what is hidden or locked. With no folder, it keeps
/// only the list.
class StoredSettings final : public Document::Observer {
 public:
  /// All must outlive it.
  StoredSettings(zui::EditorSession& session, Document& document, Viewports& viewports,
                 zui::AssetBrowser& assets);

  /// Call it before a file is opened.
  void use_folder(std::string folder);
  /// Writes it all once a change has come to rest, so that a crash loses little. For each pass.
  void declare(zui::Ui& ui);
  /// Writes it all. Call it before the program ends.
  void store();
  using Cameras = std::array<zui::Camera, 4>;
  Cameras cameras() const;
  /// The cameras as text, and back.
  std::string camera_lines() const;
  void recall_cameras(const std::string& lines);
  /// Newest first.
  std::span<const std::string> recent_files() const { return recent_; }

 private:
  /// An entity as the file has it. A save renumbers nodes, but keeps the tree's order.
  struct Filed {
    zui::EntityId entity;
    std::uint64_t name_hash = 0;
  };

  /// What declare() watches, besides the asset folder.
  struct Watched {
    Cameras cameras{};
    zui::gizmo::Snap snap{};
    zui::Revision flags = 0;

    friend bool operator==(const Watched&, const Watched&) = default;
  };

  void leaving() override { store(); }
  void opened(bool recovered) override;
  void saved(const zui::Scene& scene) override;

  void note_file(const zui::Scene& scene);
  std::string file_of_document() const;
  void recall_document(bool with_flags);
  const std::string& flag_lines();
  void write(const std::string& path, const std::string& lines);
  /// Another editor may have added to the list, so it is read again first.
  void store_general(const std::string& newest);

  zui::EditorSession& session_;
  Document& document_;
  Viewports& viewports_;
  zui::AssetBrowser& assets_;
  std::string folder_;
  std::vector<std::string> recent_;
  /// In tree order, as of the last open or save.
  std::vector<Filed> filed_;
  /// Finding these walks the scene, so they are kept with the revision that they are for.
  std::string flag_lines_;
  std::optional<zui::Revision> flag_lines_revision_;
  /// As of the last store, or of the start.
  std::string stored_assets_;
  std::string seen_assets_;
  std::optional<Watched> seen_;
  std::optional<zui::Seconds> store_at_;
  bool has_warned_ = false;
};

}  // namespace editor
