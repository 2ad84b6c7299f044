#include "record.hpp"

#include <iomanip>
#include <sstream>

#include <zui/base/text.hpp>

#include "write/usage.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view record_heading = "zui-autosave 2";
constexpr std::string_view first_record_heading = "zui-autosave 1";

std::vector<EntityId> by_node_number(const Scene& scene) {
  std::vector<EntityId> entities;
  entities.reserve(scene.size());
  for (std::size_t node = 0; node < scene.node_count(); ++node) {
    if (const EntityId entity = scene.find(static_cast<NodeNumber>(node)))
      entities.push_back(entity);
  }
  return entities;
}

void write_stamp(std::ostream& text, const os::FileStamp& stamp) {
  text << stamp.inode << ' ' << stamp.size << ' ' << stamp.modified_seconds << ' '
       << stamp.modified_nanoseconds << '\n';
}

void read_stamp(std::istream& words, os::FileStamp& stamp) {
  words >> stamp.inode >> stamp.size >> stamp.modified_seconds >> stamp.modified_nanoseconds;
}

std::string read_quoted(std::istream& words) {
  std::string text;
  words >> std::quoted(text);
  return text;
}

void write_location(std::ostream& text, const Locations::value_type& entry) {
  const auto& [table, index, stored] = entry.first;
  const auto& [resource, uri, is_pack] = entry.second;
  text << "home " << table << ' ' << index << ' ' << std::quoted(stored) << ' ' << std::quoted(uri)
       << ' ' << is_pack << ' ' << static_cast<int>(resource.origin) << ' '
       << std::quoted(resource.path) << ' ' << std::quoted(resource.file) << ' ' << resource.outside
       << ' ' << resource.imported << ' ' << resource.changed << ' ';
  write_stamp(text, resource.stamp);
}

void read_location(std::istream& words, Locations& locations) {
  std::string table;
  std::size_t index = 0;
  words >> table >> index;
  auto& [resource, uri, is_pack] = locations[{table, index, read_quoted(words)}];
  unsigned origin = 0;
  words >> std::quoted(uri) >> is_pack >> origin >> std::quoted(resource.path) >>
      std::quoted(resource.file) >> resource.outside >> resource.imported >> resource.changed;
  read_stamp(words, resource.stamp);
  if (origin > static_cast<unsigned>(Resource::Origin::New))
    return words.setstate(std::ios::failbit);
  resource.origin = static_cast<Resource::Origin>(origin);
}

void write_state(std::ostream& text, const DocumentState& state) {
  const auto list = [&](std::string_view word, const auto& paths) {
    for (const std::string& path : paths) text << word << ' ' << std::quoted(path) << '\n';
  };
  list("image", state.image_paths);
  for (const auto& [file, copy] : state.imported_image_files) {
    text << "imported-image " << std::quoted(file) << ' ' << std::quoted(copy) << '\n';
  }
  if (state.files) text << "saved\n";
  if (state.files) list("uses", *state.files);
  list("copied", state.copied_outside);
  list("withheld", state.withheld_outside);
}

void read_state(const std::string& word, std::istream& words, DocumentState& state) {
  if (word == "image") state.image_paths.push_back(read_quoted(words));
  if (word == "imported-image") {
    std::string& copy = state.imported_image_files[read_quoted(words)];
    copy = read_quoted(words);
  }
  if (word == "saved") state.files.emplace();
  if (word == "uses" && state.files) state.files->insert(read_quoted(words));
  if (word == "copied") state.copied_outside.insert(read_quoted(words));
  if (word == "withheld") state.withheld_outside.insert(read_quoted(words));
}

}  // namespace

RecoveryRecord record_of(const Source& source) {
  return {.source_path = source.path,
          .source_folder = source.folder,
          .binary = source.binary,
          .shown_scene = source.shown_scene,
          .unused = unused_on_opening(source)};
}

std::string flags_of(const Scene& scene) {
  std::string flags;
  for (const EntityId entity : by_node_number(scene)) {
    flags +=
        static_cast<char>('0' + (scene.hidden(entity) ? 1 : 0) + (scene.locked(entity) ? 2 : 0));
  }
  return flags;
}

void set_flags(Scene& scene, std::string_view flags, const RecoveryRecord& record) {
  const bool in_tree_order = record.files.has_value();
  if (in_tree_order && flags.size() != scene.size()) return;
  for (const EntityId entity :
       in_tree_order ? scene.entities().to_vector() : by_node_number(scene)) {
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
  text << record_heading << '\n' << std::quoted(record.state.path) << '\n';
  write_stamp(text, record.state.stamp);
  text << std::quoted(record.source_path) << ' ' << std::quoted(record.source_folder) << ' '
       << record.binary << '\n';
  if (record.shown_scene) text << "scene " << *record.shown_scene << '\n';
  write_state(text, record.state);
  for (const auto& [table, indices] : record.unused.value_or(Unused())) {
    for (const std::size_t index : indices) text << "unused " << table << ' ' << index << '\n';
  }
  if (record.drops_unused_data) text << "drop-unused\n";
  for (const auto& entry : record.locations) write_location(text, entry);
  text << "end\n";
  return text.str();
}

std::optional<RecoveryRecord> parse_record(const std::string& text) {
  std::string_view rest = text;
  std::string word(take_line(rest));
  std::istringstream words{std::string(rest)};
  words.imbue(std::locale::classic());
  if (word != record_heading && word != first_record_heading) return std::nullopt;
  RecoveryRecord record;
  if (word == first_record_heading) {
    record.files.emplace();
  } else {
    record.unused.emplace();
  }
  words >> std::quoted(record.state.path);
  read_stamp(words, record.state.stamp);
  words >> std::quoted(record.source_path) >> std::quoted(record.source_folder) >> record.binary;
  while (words >> word) {
    if (word == "end") return record;
    read_state(word, words, record.state);
    if (word == "scene") words >> record.shown_scene.emplace();
    if (word == "drop-unused") record.drops_unused_data = true;
    if (word == "home") read_location(words, record.locations);
    if (word == "unused" && record.unused) {
      words >> (*record.unused)[read_quoted(words)].emplace_back();
    }
    if (word == "file" && record.files) {
      record.files->push_back({read_quoted(words), read_quoted(words)});
    }
  }
  return std::nullopt;
}

}  // namespace zui::gltf::detail
