#include "record.hpp"

#include <iomanip>
#include <sstream>

#include <zui/base/lines.hpp>

#include "format/fields.hpp"
#include "format/uri.hpp"
#include "source.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view record_heading = "zui-autosave 1";

/// Visits the JSON and the resource of each buffer and image that is a file.
template <class AnySource, class Visit>
void for_each_file(AnySource& source, Visit visit) {
  const auto walk = [&](std::string_view table, auto& resources) {
    for (std::size_t i = 0; i < resources.size(); ++i) {
      if (resources[i].origin != Resource::Origin::File) continue;
      visit(source.json.items(table)[i], resources[i]);
    }
  };
  walk("buffers", source.buffers);
  walk("images", source.images);
}

}  // namespace

RecoveryRecord record_of(const Document& document) {
  const DocumentState& state = document.state();
  const Source& source = *state.source;
  RecoveryRecord record{state.path,    state.stamp,   state.image_paths, source.path,
                        source.folder, source.binary, source.shown_scene};
  for_each_file(source, [&](const Json& json, const Resource& resource) {
    record.files.push_back({std::string(text_at(json, "uri")), resource.path});
  });
  return record;
}

Document bring_home(const Document& copy, const RecoveryRecord& record) {
  const auto source = std::make_shared<Source>(*copy.state().source);
  // If a copied file has gone, the rest cannot be told apart, and a save brings them all along.
  if (record_of(copy).files.size() >= record.files.size()) {
    source->path = record.source_path;
    source->folder = record.source_folder;
    std::span<const RecoveryRecord::File> files = record.files;
    for_each_file(*source, [&](Json& json, Resource& resource) {
      if (files.empty()) {
        // It was imported since, so a file of that name at home is a stranger. With a path that
        // leads nowhere, a save finds it a free name.
        resource.path = "/dev/null/" + std::string(file_name_of(resource.path));
        return;
      }
      json["uri"] = files.front().uri;
      resource.path = files.front().path;
      files = files.subspan(1);
    });
  }
  return Document(std::make_shared<DocumentState>(
      DocumentState{source, record.path, record.stamp, record.image_paths}));
}

std::string flags_of(const Scene& scene) {
  std::string flags;
  for (const EntityId entity : scene.entities()) {
    flags +=
        static_cast<char>('0' + (scene.hidden(entity) ? 1 : 0) + (scene.locked(entity) ? 2 : 0));
  }
  return flags;
}

void set_flags(Scene& scene, std::string_view flags) {
  for (const EntityId entity : scene.entities()) {
    scene.set_hidden(entity, flags.starts_with('1') || flags.starts_with('3'));
    scene.set_locked(entity, flags.starts_with('2') || flags.starts_with('3'));
    if (!flags.empty()) flags.remove_prefix(1);
  }
  scene.update();
}

// Not JSON, since a path need not be UTF-8.
std::string to_text(const RecoveryRecord& record) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  const FileStamp& stamp = record.stamp;
  text << record_heading << '\n'
       << std::quoted(record.path) << '\n'
       << stamp.inode << ' ' << stamp.size << ' ' << stamp.modified_seconds << ' '
       << stamp.modified_nanoseconds << '\n'
       << std::quoted(record.source_path) << ' ' << std::quoted(record.source_folder) << ' '
       << record.binary << '\n';
  if (record.shown_scene) text << "scene " << *record.shown_scene << '\n';
  for (const std::string& path : record.image_paths) text << "image " << std::quoted(path) << '\n';
  for (const auto& [uri, path] : record.files) {
    text << "file " << std::quoted(uri) << ' ' << std::quoted(path) << '\n';
  }
  text << "end\n";
  return text.str();
}

std::optional<RecoveryRecord> parse_record(const std::string& text) {
  std::string_view rest = text;
  if (take_line(rest) != record_heading) return std::nullopt;
  std::istringstream words{std::string(rest)};
  words.imbue(std::locale::classic());
  std::string word;
  RecoveryRecord record;
  FileStamp& stamp = record.stamp;
  words >> std::quoted(record.path) >> stamp.inode >> stamp.size >> stamp.modified_seconds >>
      stamp.modified_nanoseconds >> std::quoted(record.source_path) >>
      std::quoted(record.source_folder) >> record.binary;
  while (words >> word) {
    if (word == "end") return record;
    if (word == "scene") words >> record.shown_scene.emplace();
    if (word == "image") words >> std::quoted(record.image_paths.emplace_back());
    if (word != "file") continue;
    RecoveryRecord::File& file = record.files.emplace_back();
    words >> std::quoted(file.uri) >> std::quoted(file.path);
  }
  return std::nullopt;
}

}  // namespace zui::gltf::detail
