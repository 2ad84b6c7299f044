#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <zui/gltf/gltf.hpp>

#include "format/files.hpp"

namespace zui::gltf::detail {

/// What a document forgets when it is saved to another folder and opened from there.
struct RecoveryRecord {
  struct File {
    std::string uri{};
    std::string path{};
  };

  std::string path{};
  FileStamp stamp{};
  std::vector<std::string> image_paths{};
  std::string source_path{};
  std::string source_folder{};
  bool binary = false;
  std::optional<std::size_t> shown_scene{};
  /// The buffers and then the images that are files. A save keeps their order.
  std::vector<File> files{};
};

RecoveryRecord record_of(const Document& document);
/// `copy`, which was opened from another folder, as the document that it is a copy of.
Document bring_home(const Document& copy, const RecoveryRecord& record);

/// A digit for each entity in tree order, which a save keeps: 1 if it is hidden, plus 2 if locked.
std::string flags_of(const Scene& scene);
void set_flags(Scene& scene, std::string_view flags);

std::string to_text(const RecoveryRecord& record);
/// Nothing for text that is damaged or of another version.
std::optional<RecoveryRecord> parse_record(const std::string& text);

}  // namespace zui::gltf::detail
