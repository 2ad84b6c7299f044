#include "deduplicator.hpp"

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "read/accessors.hpp"

namespace zui::gltf::detail {
namespace {

std::string one_line(const Json& json) { return write_json(json, {.indent = ""}); }

std::string kind_of(Json accessor, const Json& view) {
  accessor.erase("bufferView");
  accessor.erase("byteOffset");
  if (const Json* target = view.find("target")) accessor["target"] = *target;
  if (const Json* stride = view.find("byteStride")) accessor["byteStride"] = *stride;
  return one_line(accessor);
}

std::string elements_in(const Json& accessor, const Json& view, std::string_view bytes) {
  const Elements packed = read_layout(accessor);
  const std::size_t stride = size_at(view, "byteStride", 0);
  bytes.remove_prefix(size_at(accessor, "byteOffset", 0));
  if (stride <= packed.stride) return std::string(bytes.substr(0, packed.count * packed.stride));
  std::string elements;
  for (std::size_t i = 0; i < packed.count; ++i)
    elements += bytes.substr(i * stride, packed.stride);
  return elements;
}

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
  if (meshopt_of(view)) return std::nullopt;
  const Resource& buffer = source.buffers[size_at(view, "buffer")];
  if (buffer.origin == Resource::Origin::None) return std::nullopt;
  return buffer.bytes.substr(size_at(view, "byteOffset", 0), size_at(view, "byteLength"));
}

std::size_t Deduplicator::add(std::string_view table, Json& array, Json& item) {
  const auto [known, is_new_table] = tables_.try_emplace(table);
  for (std::size_t i = 0; is_new_table && i < array.items().size(); ++i) {
    known->second.try_emplace(one_line(array.items()[i]), i);
  }
  const auto [entry, is_new] = known->second.try_emplace(one_line(item));
  if (is_new) entry->second = array.append(std::move(item));
  return entry->second;
}

std::size_t Deduplicator::add_animatable(Table table, Json& array, Json item, bool animated) {
  auto& still = still_items_[table];
  if (!still) {
    still.emplace();
    const std::set<std::size_t> moved = animated_items(draft_.source.json, table);
    for (std::size_t i = 0; i < array.items().size(); ++i) {
      if (!moved.contains(i)) still->try_emplace(one_line(array.items()[i]), i);
    }
  }
  if (animated) return array.append(std::move(item));
  const auto [entry, is_new] = still->try_emplace(one_line(item));
  if (is_new) entry->second = array.append(std::move(item));
  return entry->second;
}

void Deduplicator::index_data() {
  if (std::exchange(data_indexed_, true)) return;
  const Source& source = draft_.source;
  const std::span<const Json> views = source.json.items("bufferViews");
  std::vector<bool> holds_image(views.size());
  for (std::size_t i = 0; i < source.images.size(); ++i) {
    const std::size_t view = size_at(source.json.items("images")[i], "bufferView", no_node);
    if (view < views.size()) holds_image[view] = true;
    const auto bytes =
        view < views.size() ? plain_bytes(source, views[view]) : draft_.images[i].bytes;
    if (bytes && !bytes->empty()) images_.try_emplace(*bytes, i);
  }
  const std::vector<std::string> roles = view_roles(source.json);
  for (std::size_t i = 0; i < views.size(); ++i) {
    const std::optional<std::string_view> bytes = plain_bytes(source, views[i]);
    if (bytes && !holds_image[i]) views_[roles[i]].try_emplace(*bytes, i);
  }
  const std::span<const Json> accessors = source.json.items("accessors");
  for (std::size_t i = 0; i < accessors.size(); ++i) {
    const std::size_t view = size_at(accessors[i], "bufferView", no_node);
    if (view >= views.size() || !plain_bytes(source, views[view])) continue;
    accessors_[kind_of(accessors[i], views[view])].unread.push_back(i);
  }
}

std::optional<std::size_t> Deduplicator::find_accessor(const Json& accessor, const Json& view,
                                                       std::string_view bytes) {
  index_data();
  const auto alike = accessors_.find(kind_of(accessor, view));
  if (alike == accessors_.end()) return std::nullopt;
  const std::string elements = elements_in(accessor, view, bytes);
  // No save trims a view that one accessor fills, so add_view() finds that.
  if (elements.size() == bytes.size()) return std::nullopt;
  const Source& source = draft_.source;
  const auto own_elements = [&](std::size_t index) {
    const Json& own = source.json.items("accessors")[index];
    const Json& own_view = source.json.items("bufferViews")[size_at(own, "bufferView")];
    return elements_in(own, own_view, plain_bytes(source, own_view).value_or(""));
  };
  const std::hash<std::string> hash;
  for (const std::size_t index : std::exchange(alike->second.unread, {})) {
    alike->second.by_hash.try_emplace(hash(own_elements(index)), index);
  }
  const auto found = alike->second.by_hash.find(hash(elements));
  if (found == alike->second.by_hash.end() || own_elements(found->second) != elements) {
    return std::nullopt;
  }
  return found->second;
}

std::size_t Deduplicator::add_view(const Json& view, const std::string& role,
                                   std::string_view bytes) {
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

std::size_t Deduplicator::add_image(Json json, Resource image) {
  index_data();
  const auto [entry, is_new] = images_.try_emplace(image.bytes);
  if (!is_new) return entry->second;
  json.erase("uri");
  json.erase("bufferView");
  return entry->second = draft_.add_image(std::move(json), std::move(image));
}

}  // namespace zui::gltf::detail
