#include <algorithm>

#include "file_store.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

template <class Visit>
void for_each_resource(Source& source, Visit visit) {
  const auto walk = [&](const char* table, std::vector<Resource>& resources) {
    for (std::size_t i = 0; i < resources.size(); ++i) {
      visit(table, i, source.json.items(table)[i], resources[i]);
    }
  };
  walk("buffers", source.buffers);
  walk("images", source.images);
}

void restore(Json& item, Resource& resource, const Location& location) {
  const Resource loaded = std::exchange(resource, location.resource);
  resource.storage = loaded.storage;
  resource.bytes = loaded.bytes;
  // A file that was only pointed at may have changed, come or gone.
  if (loaded.file == resource.file) resource.stamp = loaded.stamp;
  if (loaded.origin == Resource::Origin::None || resource.origin == Resource::Origin::None) {
    resource.origin = loaded.origin;
  }
  if (location.uri.empty() && resource.origin != Resource::Origin::DataUri)
    return item.erase("uri");
  item["uri"] = resource.origin == Resource::Origin::DataUri
                    ? make_data_uri(location.uri, resource.bytes)
                    : location.uri;
}

/// Undoes FileStore::pack_views(), whose buffers are one among the others and the rest at the end.
void join_packs(Source& source, const std::vector<std::size_t>& packs) {
  if (packs.empty()) return;
  const std::size_t kept = source.buffers.size() - (packs.size() - 1);
  constexpr const char* mismatch = "its buffers do not match its record";
  if (packs.size() > 1 && packs[1] != kept) refuse(mismatch);
  const auto is_pack = [&](std::size_t index) { return std::ranges::binary_search(packs, index); };
  std::string bytes;
  for (Json& view : source.json.items("bufferViews")) {
    const std::size_t buffer = size_at(view, "buffer");
    const Json* stream = meshopt_of(view);
    if (stream && (is_pack(buffer) || is_pack(size_at(*stream, "buffer")))) refuse(mismatch);
    if (!is_pack(buffer)) continue;
    const std::string_view pack = source.buffers[buffer].bytes;
    const std::size_t offset = std::min(size_at(view, "byteOffset", 0), pack.size());
    bytes.resize((bytes.size() + 3) / 4 * 4);
    view["buffer"] = packs.front();
    view["byteOffset"] = bytes.size();
    bytes += pack.substr(offset, size_at(view, "byteLength"));
  }
  const std::span<Json> buffers = source.json.items("buffers").first(kept);
  buffers[packs.front()]["byteLength"] = bytes.size();
  source.json["buffers"] =
      Json::Array(std::move_iterator(buffers.begin()), std::move_iterator(buffers.end()));
  source.buffers.resize(kept);
  source.buffers[packs.front()].replace_bytes(std::move(bytes));
}

/// Version 1 saved the scene with copies of all its files, in the order in which it had them.
Locations locations_in_order(Source& source, const RecoveryRecord& record) {
  Locations locations;
  std::span<const RecoveryRecord::File> files = *record.files;
  for_each_resource(source, [&](const char* table, std::size_t index, const Json& item,
                                const Resource& copy) {
    if (copy.origin != Resource::Origin::File) return;
    Location& location = locations[{table, index, std::string(text_at(item, "uri"))}];
    // It was imported since, so a file of that name beside the document is a stranger.
    location.resource = {
        .origin = Resource::Origin::New, .path = copy.path, .file = copy.file, .imported = true};
    if (files.empty()) return;
    const auto& [uri, path] = files.front();
    files = files.subspan(1);
    const std::string written = os::join_path(record.source_folder, path);
    const Result<std::string> real = os::follow_links(written);
    location = {
        {.origin = Resource::Origin::File,
         .path = path,
         .file = real.value_or(written),
         .outside = real ? !real->starts_with(record.source_folder) : os::leaves_folder(path)},
        uri};
  });
  // If a copied file has gone, the rest cannot be told apart, and a save brings them all along.
  return files.empty() ? locations : Locations();
}

}  // namespace

Document restore_document(const Document& copy, const RecoveryRecord& record) {
  const auto source = std::make_shared<Source>(*copy.state().source);
  const Locations locations = record.files ? locations_in_order(*source, record) : record.locations;
  if (!record.files || record.files->size() <= locations.size()) {
    source->path = record.source_path;
    source->folder = record.source_folder;
  }
  source->unused = record.unused;
  std::vector<std::size_t> packs;
  for_each_resource(
      *source, [&](const char* table, std::size_t index, Json& item, Resource& resource) {
        const auto location = locations.find({table, index, std::string(text_at(item, "uri"))});
        if (location == locations.end()) return;
        restore(item, resource, location->second);
        if (location->second.is_pack && table == std::string_view("buffers"))
          packs.push_back(index);
      });
  join_packs(*source, packs);
  DocumentState state = record.state;
  state.source = source;
  return Document(std::make_shared<DocumentState>(std::move(state)));
}

}  // namespace zui::gltf::detail
