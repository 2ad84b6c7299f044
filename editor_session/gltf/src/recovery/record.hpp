#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include <zui/gltf/gltf.hpp>

#include "source.hpp"

namespace zui::gltf::detail {

/// What a buffer or an image was before an autosave gave it a file of its own.
struct Location {
  /// With no bytes.
  Resource resource{};
  /// Its "uri", if it had one. Of a data URI, only the media type.
  std::string uri{};
  /// It is one of the buffers among which the views of new data are spread.
  bool is_pack = false;
};

/// By table, index and the "uri" in the autosave, so those of two autosaves can be kept together.
using Locations = std::map<std::tuple<std::string, std::size_t, std::string>, Location>;

/// What a document forgets when it is autosaved and opened from there.
struct RecoveryRecord {
  struct File {
    std::string uri{};
    std::string path{};
  };

  /// With no source.
  DocumentState state{};
  std::string source_path{};
  std::string source_folder{};
  bool binary = false;
  std::optional<std::size_t> shown_scene{};
  /// An autosave still holds what only deleted objects used, which is not among these.
  std::optional<Unused> unused{};
  bool drops_unused_data = false;
  Locations locations{};
  /// What version 1 has in place of `locations`: the buffers and then the images that are files.
  std::optional<std::vector<File>> files{};
};

/// The part that holds for as long as the source is edited.
RecoveryRecord record_of(const Source& source);

/// A digit for each entity: 1 if it is hidden, plus 2 if locked. They are in the order of the node
/// numbers, which a save keeps, putting any nodes of its own last. Version 1 has tree order.
std::string flags_of(const Scene& scene);
void set_flags(Scene& scene, std::string_view flags, const RecoveryRecord& record);

std::string to_text(const RecoveryRecord& record);
/// Nothing for text that is damaged or of a newer version.
std::optional<RecoveryRecord> parse_record(const std::string& text);

}  // namespace zui::gltf::detail
