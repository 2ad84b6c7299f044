#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "document.hpp"
#include "settings_file.hpp"
#include "viewports.hpp"

namespace editor {

/// What the editor remembers outside any document: the recent files and the snap steps, and for
/// each file its cameras and what is hidden or locked. With no folder, it keeps only the list.
class Memory final : public Document::Observer {
 public:
  /// All must outlive it.
  Memory(zui::EditorSession& session, Document& document, Viewports& viewports);

  /// Call it before a file is opened.
  void use_folder(std::string folder);
  /// Writes it all. Call it before the program ends.
  void store();
  /// Newest first.
  std::span<const std::string> recent_files() const { return recent_; }

 private:
  /// An entity as the file has it. A save renumbers nodes, but keeps the tree's order.
  struct Filed {
    zui::EntityId entity;
    std::uint64_t name_hash = 0;
  };

  void leaving() override { store(); }
  void opened() override;
  void saved() override;

  void note_file();
  SettingsFile file_of_document() const;
  void recall_document();
  void write(const SettingsFile& file, const std::ostringstream& text);
  /// Another editor may have added to the list, so it is read again first.
  void store_general(const std::string& newest);

  zui::EditorSession& session_;
  Document& document_;
  Viewports& viewports_;
  std::string folder_;
  std::vector<std::string> recent_;
  /// In tree order, as of the last open or save.
  std::vector<Filed> filed_;
  bool has_warned_ = false;
};

}  // namespace editor
