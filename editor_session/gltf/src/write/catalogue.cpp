#include "catalogue.hpp"

#include "format/extensions.hpp"
#include "format/fields.hpp"

namespace zui::gltf::detail {
namespace {

std::string one_line(const Json& json) { return write_json(json, {.indent = ""}); }

}  // namespace

std::vector<std::string> view_roles(const Json& root) {
  const std::span<const Json> views = root.items("bufferViews");
  std::vector<std::string> roles(views.size());
  for (const Json& accessor : root.items("accessors")) {
    const std::size_t view = size_at(accessor, "bufferView", no_node);
    if (view >= views.size() || views[view].find("byteStride")) continue;
    Json shape = accessor;
    shape.erase("bufferView");
    shape.erase("sparse");
    std::string text = one_line(shape);
    if (roles[view].empty() || text < roles[view]) roles[view] = std::move(text);
  }
  for (std::size_t view = 0; view < views.size(); ++view) {
    for (const char* key : {"byteStride", "target"}) {
      if (const Json* value = views[view].find(key)) roles[view] += key + one_line(*value);
    }
  }
  return roles;
}

std::optional<std::string_view> plain_bytes(const Source& source, const Json& view) {
  if (extension_of(view, meshopt_extension)) return std::nullopt;
  const Resource& buffer = source.buffers[size_at(view, "buffer")];
  if (buffer.origin == Resource::Origin::None) return std::nullopt;
  return buffer.bytes.substr(size_at(view, "byteOffset", 0), size_at(view, "byteLength"));
}

std::size_t Catalogue::add(std::string_view table, Json& array, Json& item) {
  const auto [known, is_new_table] = tables_.try_emplace(table);
  for (std::size_t i = 0; is_new_table && i < array.items().size(); ++i) {
    known->second.try_emplace(one_line(array.items()[i]), i);
  }
  const auto [entry, is_new] = known->second.try_emplace(one_line(item));
  if (is_new) entry->second = array.append(std::move(item));
  return entry->second;
}

void Catalogue::index_data() {
  if (std::exchange(data_indexed_, true)) return;
  const Source& source = draft_.source;
  const std::span<const Json> views = source.json.items("bufferViews");
  std::vector<bool> holds_image(views.size());
  for (std::size_t i = 0; i < source.images.size(); ++i) {
    const std::size_t view = size_at(source.json.items("images")[i], "bufferView", no_node);
    if (view < views.size()) holds_image[view] = true;
    const auto bytes =
        view < views.size() ? plain_bytes(source, views[view]) : source.images[i].bytes;
    if (bytes && !bytes->empty()) images_.try_emplace(*bytes, i);
  }
  const std::vector<std::string> roles = view_roles(source.json);
  for (std::size_t i = 0; i < views.size(); ++i) {
    const std::optional<std::string_view> bytes = plain_bytes(source, views[i]);
    if (bytes && !holds_image[i]) views_[roles[i]].try_emplace(*bytes, i);
  }
}

std::size_t Catalogue::add_view(const Json& view, const std::string& role, std::string_view bytes) {
  index_data();
  const auto [entry, is_new] = views_[role].try_emplace(bytes);
  if (!is_new) return entry->second;
  entry->second = draft_.add_view(bytes);
  Json& added = draft_.json.items("bufferViews").back();
  for (const char* key : {"byteStride", "target", "name", "extras"}) {
    if (const Json* value = view.find(key)) added[key] = *value;
  }
  return entry->second;
}

std::size_t Catalogue::add_image(Json json, ImportedImage image) {
  index_data();
  const auto [entry, is_new] = images_.try_emplace(image.bytes);
  if (!is_new) return entry->second;
  json.erase("uri");
  json.erase("bufferView");
  entry->second = image.index = draft_.json["images"].append(std::move(json));
  draft_.imported_images.push_back(std::move(image));
  return entry->second;
}

}  // namespace zui::gltf::detail
