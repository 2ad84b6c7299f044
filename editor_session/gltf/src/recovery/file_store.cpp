#include "file_store.hpp"

#include <fmt/core.h>

#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

std::pair<std::size_t, std::size_t> content_of(std::string_view bytes) {
  return {bytes.size(), std::hash<std::string_view>()(bytes)};
}

Location location_of(const Json& item, Resource resource) {
  std::string_view uri = text_at(item, "uri");
  if (resource.origin == Resource::Origin::DataUri && is_data_uri(uri)) {
    const std::size_t start = uri.find(':') + 1;
    uri = uri.substr(start, uri.find_first_of(";,") - start);
  }
  resource.storage.reset();
  resource.bytes = {};
  return {std::move(resource), std::string(uri)};
}

}  // namespace

Locations FileStore::place(Draft& draft) {
  needed_.clear();
  Locations locations;
  const auto place_item = [&](const char* table, std::size_t index, const Resource& resource) {
    const bool missing = resource.origin == Resource::Origin::None;
    if (missing && resource.file.empty()) return;
    Json& item = draft.json.items(table)[index];
    const bool points = missing || (!draft.may_copy(resource) && !is_on_a_share(resource.file));
    const std::string uri = points ? uri_of_path(resource.file) : store(resource);
    locations[{table, index, uri}] = location_of(item, resource);
    item["uri"] = uri;
  };
  for (std::size_t i = 0; i < draft.images.size(); ++i) place_item("images", i, draft.images[i]);
  for (std::size_t i = 0; i < draft.buffers.size(); ++i) {
    if (i >= draft.source.buffers.size() && draft.buffers[i].origin == Resource::Origin::New) {
      pack_views(draft, i, locations);
    } else {
      place_item("buffers", i, draft.buffers[i]);
    }
  }
  return locations;
}

std::string FileStore::store(const Resource& resource) {
  const std::pair address(resource.bytes.data(), resource.bytes.size());
  if (const auto seen = seen_.find(address); seen != seen_.end()) {
    return *needed_.insert(seen->second.name).first;
  }
  const Content content = content_of(resource.bytes);
  if (!files_.contains(content)) {
    const std::string_view type = media_type_of(resource.bytes);
    const std::string name =
        fmt::format("data-{}.{}", ++names_given_, type.empty() ? "bin" : os::file_name_of(type));
    write(name, resource.bytes);
    files_[content] = name;
  }
  const std::string& name = files_[content];
  if (resource.storage) seen_[address] = {resource.storage, name};
  return *needed_.insert(name).first;
}

// All that was imported or made is one buffer, which changes with each addition. Its views do not.
void FileStore::pack_views(Draft& draft, std::size_t buffer, Locations& locations) {
  const std::string name = fmt::format("data-{}.bin", ++names_given_);
  std::string pack;
  std::map<Content, Place> added;
  std::map<std::string, std::size_t> buffer_of;
  for (Json& view : draft.json.items("bufferViews")) {
    if (size_at(view, "buffer") != buffer) continue;
    const std::string_view bytes = draft.buffers[buffer].bytes.substr(
        size_at(view, "byteOffset", 0), size_at(view, "byteLength"));
    const Content content = content_of(bytes);
    if (!views_.contains(content) && !added.contains(content)) {
      pack.resize((pack.size() + 3) / 4 * 4);
      added[content] = {name, pack.size()};
      pack += bytes;
    }
    const Place& place = (views_.contains(content) ? views_ : added)[content];
    if (!buffer_of.contains(place.name)) {
      const bool first = buffer_of.empty();
      buffer_of[place.name] = first ? buffer : draft.json["buffers"].append(Json::Object());
    }
    view["buffer"] = buffer_of[place.name];
    view["byteOffset"] = place.offset;
  }
  if (!added.empty()) write(name, pack);
  views_.merge(added);
  for (const auto& [file, index] : buffer_of) {
    Json& item = draft.json.items("buffers")[index];
    item["byteLength"] = sizes_[file];
    item["uri"] = file;
    locations[{"buffers", index, file}] = {.resource = {Resource::Origin::New}, .is_pack = true};
    needed_.insert(file);
  }
}

void FileStore::write(const std::string& name, std::string_view bytes) {
  os::NewFiles files;
  if (const Result<> added = files.add(folder_ + name, bytes); !added) {
    refuse(fmt::format("{}: {}", in_quotes(name), added.error().message));
  }
  files.keep();
  sizes_[name] = bytes.size();
}

void FileStore::remove_unneeded() {
  const auto unneeded = [&](const std::string& name) { return !needed_.contains(name); };
  for (const auto& [name, size] : sizes_) {
    if (unneeded(name)) os::remove_file(folder_ + name);
  }
  std::erase_if(sizes_, [&](const auto& entry) { return unneeded(entry.first); });
  std::erase_if(files_, [&](const auto& entry) { return unneeded(entry.second); });
  std::erase_if(views_, [&](const auto& entry) { return unneeded(entry.second.name); });
  std::erase_if(seen_, [&](const auto& entry) {
    return unneeded(entry.second.name) || entry.second.storage.use_count() == 1;
  });
}

}  // namespace zui::gltf::detail
