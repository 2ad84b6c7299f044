#include "import_writer.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "image_files.hpp"
#include "read/compression.hpp"
#include "references.hpp"

namespace zui::gltf::detail {
namespace {

bool lists(const Json& root, std::string_view key, std::string_view extension) {
  return std::ranges::count(root.items(key), Json(std::string(extension))) > 0;
}

/// Such as "crate-image0.png".
std::string image_name(std::string_view document, std::size_t index, std::string_view media_type) {
  std::string stem = os::file_name_of(document);
  stem.resize(stem.size() - os::extension_of_path(stem).size());
  const std::string kind = os::file_name_of(media_type);
  constexpr std::array<std::string_view, 6> known{"png", "jpeg", "webp", "avif", "ktx2", "dds"};
  return fmt::format("{}-image{}.{}", stem, index,
                     std::ranges::count(known, kind) > 0 ? kind : "bin");
}

}  // namespace

ImportWriter::ImportWriter(Draft& draft, Deduplicator& deduplicator, const Source& from,
                           EditMaterial edit)
    : draft_(draft), deduplicator_(deduplicator), from_(from), edit_(std::move(edit)) {
  for (const Table table : {Table::Meshes, Table::Materials, Table::Lights, Table::Cameras}) {
    for (const std::size_t index : animated_items(from.json, table)) animated_[table][index];
  }
  std::map<std::size_t, const Json*> users;
  for (const Json& mesh : from.json.items("meshes")) {
    for (const Json& primitive : mesh.items("primitives")) {
      const std::size_t positions = positions_of(primitive);
      if (users.try_emplace(positions, &mesh).first->second != &mesh) {
        shared_positions_.insert(positions);
      }
    }
  }
}

const Json& ImportWriter::item(std::string_view table, std::size_t index) const {
  return from_.json.items(table)[index];
}

ImportWriter::Index ImportWriter::once(std::string_view table, std::size_t index,
                                       ImportItem carry) {
  const auto [entry, is_new] = imported_.try_emplace({table, index});
  if (is_new) entry->second = (this->*carry)(index);
  return entry->second;
}

bool ImportWriter::refer(const Json& original, Json& copy, std::string_view key,
                         std::string_view table, ImportItem carry) {
  const Index index = index_at(original, key, table, from_.json.items(table).size());
  const Index carried = index ? once(table, *index, carry) : std::nullopt;
  if (carried) {
    copy[key] = *carried;
  } else {
    copy.erase(key);
  }
  return carried.has_value();
}

void ImportWriter::refer_to_accessors(const Json& original, Json& copy) {
  for (const JsonMember& member : original.members()) {
    refer(original, copy, member.key, "accessors", &ImportWriter::import_accessor);
  }
}

void ImportWriter::declare(std::string_view extension, bool required) {
  const Json name{std::string(extension)};
  if (std::ranges::count(draft_.used_extensions.items(), name) == 0) {
    draft_.used_extensions.append(name);
  }
  if ((required || lists(from_.json, "extensionsRequired", extension)) &&
      !lists(draft_.json, "extensionsRequired", extension)) {
    draft_.json["extensionsRequired"].append(name);
  }
}

bool ImportWriter::refer_within(std::string_view extension, std::string_view table,
                                Json& reference) {
  const Json* holder = extension_of(from_.json, extension);
  const std::size_t index = index_in(&reference);
  if (!holder || index >= holder->items(table).size()) return false;
  const auto [entry, is_new] = imported_.try_emplace({table, index});
  if (is_new) {
    Json copy = holder->items(table)[index];
    copy.erase("extensions");
    Json& items = use_extension(draft_.used_extensions, draft_.json, extension)[table];
    entry->second = deduplicator_.add(table, items, copy);
  }
  reference = entry->second.value_or(0);
  return true;
}

void ImportWriter::describe(Json& node) {
  const Json* metadata = extension_of(object_at(from_.json, "asset"), packet_extension);
  if (!metadata || extension_of(node, packet_extension)) return;
  Json copy = *metadata;
  if (!refer_within(packet_extension, "packets", copy["packet"])) return;
  node["extensions"][packet_extension] = std::move(copy);
}

// Recursion is bounded by the limit on JSON depth.
void ImportWriter::vet_extensions(Json& json) {
  if (const Json* extensions = json.find("extensions")) {
    std::vector<std::string> lost;
    for (const JsonMember& extension : extensions->members()) {
      if (can_import(extension.key)) {
        declare(extension.key);
      } else {
        lost.push_back(extension.key);
      }
    }
    for (const std::string& name : lost) {
      losses_.insert(lost_extension(name));
      erase_within(json, "extensions", name);
    }
    const Json* left = json.find("extensions");
    if (left && left->find(packet_extension) &&
        !refer_within(packet_extension, "packets",
                      json["extensions"][packet_extension]["packet"])) {
      erase_within(json, "extensions", packet_extension);
    }
  }
  for (Json& child : json.items()) vet_extensions(child);
  for (JsonMember& member : json.members()) {
    if (member.key != "extras") vet_extensions(member.value);
  }
}

Json ImportWriter::plain(const Json& object) {
  Json copy = object;
  vet_extensions(copy);
  return copy;
}

bool ImportWriter::is_withheld(std::size_t view) {
  const Json& json = item("bufferViews", view);
  const Json* stream = can_decode_meshopt(meshopt_name_in(json)) ? meshopt_of(json) : nullptr;
  return !draft_.may_copy(from_.buffers[size_at(stream ? *stream : json, "buffer")]);
}

ImportWriter::Index ImportWriter::import_buffer(std::size_t index) {
  Resource buffer = from_.buffers[index];
  buffer.imported = true;
  Json json;
  json["byteLength"] = size_at(item("buffers", index), "byteLength");
  return draft_.add_buffer(std::move(json), std::move(buffer));
}

ImportWriter::Index ImportWriter::point_at_view(std::size_t index) {
  const Json& original = item("bufferViews", index);
  Json copy = plain(original);
  const std::string_view name = meshopt_name_in(original);
  if (const Json* stream = meshopt_of(original); stream && can_decode_meshopt(name)) {
    Json& carried = copy["extensions"][name] = *stream;
    refer(*stream, carried, "buffer", "buffers", &ImportWriter::import_buffer);
    declare(name, true);
    Json fallback;
    fallback["byteLength"] = size_at(original, "byteLength");
    fallback["extensions"][name]["fallback"] = true;
    copy["buffer"] = draft_.add_buffer(std::move(fallback), {});
    copy.erase("byteOffset");
  } else {
    refer(original, copy, "buffer", "buffers", &ImportWriter::import_buffer);
  }
  return draft_.json["bufferViews"].append(std::move(copy));
}

ImportWriter::Index ImportWriter::import_view(std::size_t index) {
  if (is_withheld(index)) return point_at_view(index);
  return deduplicator_.add_view(plain(item("bufferViews", index)), roles_[index],
                                accessors_.view(Json(index)));
}

ImportWriter::Index ImportWriter::import_accessor(std::size_t index) {
  const Json& original = item("accessors", index);
  Json copy = plain(original);
  const std::size_t view = size_at(original, "bufferView", no_node);
  if (view != no_node && !original.find("sparse") && !is_withheld(view)) {
    const Index equal =
        deduplicator_.find_accessor(copy, item("bufferViews", view), accessors_.view(Json(view)));
    if (equal) return equal;
  }
  refer(original, copy, "bufferView", "bufferViews", &ImportWriter::import_view);
  if (const Json* sparse = optional_member(original, "sparse")) {
    for (const char* part : {"indices", "values"}) {
      refer(object_at(*sparse, part), copy["sparse"][part], "bufferView", "bufferViews",
            &ImportWriter::import_view);
    }
  }
  return deduplicator_.add("accessors", std::move(copy));
}

ImportWriter::Index ImportWriter::import_image(std::size_t index) {
  const Json& original = item("images", index);
  const Json* view = optional_member(original, "bufferView");
  Resource image = from_.images[index];
  if (view) image.bytes = accessors_.view(*view);
  const bool is_file = !image.file.empty();
  if (!is_file) {
    image.origin = Resource::Origin::New;
    image.file =
        fmt::format("{}/{}/{}", from_.path, index, std::hash<std::string_view>()(image.bytes));
  }
  if (draft_.image_files) image = as_on_disk(std::move(image), *draft_.image_files);
  std::string_view type = media_type_of(image.bytes);
  if (type.empty()) type = text_at(original, "mimeType");
  if (image.bytes.empty() || type.empty()) {
    losses_.insert(fmt::format("images[{}] cannot be read, and is not carried over", index));
    return std::nullopt;
  }
  Json copy = plain(original);
  copy["mimeType"] = std::string(type);
  if (view && is_withheld(to_size(*view))) {
    refer(original, copy, "bufferView", "bufferViews", &ImportWriter::import_view);
    return draft_.add_image(std::move(copy));
  }
  if (!is_file) image.path = image_name(from_.path, index, type);
  image.imported = true;
  return deduplicator_.add_image(std::move(copy), std::move(image));
}

ImportWriter::Index ImportWriter::import_sampler(std::size_t index) {
  return deduplicator_.add("samplers", plain(item("samplers", index)));
}

ImportWriter::Index ImportWriter::import_texture(std::size_t index) {
  const Json& original = item("textures", index);
  Json copy = plain(original);
  bool any = refer(original, copy, "source", "images", &ImportWriter::import_image);
  for (const auto& [name, extension] : object_at(original, "extensions").members()) {
    if (!can_import(name)) continue;
    if (refer(extension, copy["extensions"][name], "source", "images",
              &ImportWriter::import_image)) {
      any = true;
    } else {
      erase_within(copy, "extensions", name);
    }
  }
  if (!any) return std::nullopt;
  refer(original, copy, "sampler", "samplers", &ImportWriter::import_sampler);
  return deduplicator_.add("textures", std::move(copy));
}

// Materials and their extensions all name a texture as "somethingTexture": {"index": N}.
void ImportWriter::refer_to_textures(Json& holder) {
  std::vector<std::string> lost;
  for (auto& [key, value] : holder.members()) {
    if (key == "extras") continue;
    if (!key.ends_with("Texture")) {
      refer_to_textures(value);
    } else if (!refer(value, value, "index", "textures", &ImportWriter::import_texture)) {
      lost.push_back(key);
    }
  }
  for (const std::string& key : lost) holder.erase(key);
}

std::size_t ImportWriter::add_animatable(Table table, Json& array, std::size_t index, Json copy) {
  const auto animated = animated_[table].find(index);
  const bool is_animated = animated != animated_[table].end();
  const std::size_t place =
      deduplicator_.add_animatable(table, array, std::move(copy), is_animated);
  if (is_animated) animated->second = place;
  return place;
}

std::optional<std::size_t> ImportWriter::place_of_animated(Table table, std::size_t index) const {
  const auto animated = animated_[table].find(index);
  return animated != animated_[table].end() ? animated->second : std::nullopt;
}

ImportWriter::Index ImportWriter::import_material(std::size_t index) {
  Json copy = plain(item("materials", index));
  refer_to_textures(copy);
  if (edit_) edit_(copy, index);
  return add_animatable(Table::Materials, draft_.json["materials"], index, std::move(copy));
}

// Variants of one name become one, so that choosing it acts on all the pieces that have it.
void ImportWriter::refer_to_variants(Json& primitive) {
  Json& extension = primitive["extensions"][variants_extension];
  Json::Array mappings;
  std::set<std::size_t> mapped;
  for (Json& mapping : extension.items("mappings")) {
    Json::Array variants;
    for (Json& variant : mapping.items("variants")) {
      if (refer_within(variants_extension, "variants", variant) &&
          mapped.insert(to_size(variant)).second) {
        variants.push_back(variant);
      }
    }
    if (variants.empty()) continue;
    mapping["variants"] = std::move(variants);
    if (refer(mapping, mapping, "material", "materials", &ImportWriter::import_material)) {
      mappings.push_back(std::move(mapping));
    }
  }
  if (mappings.empty()) return erase_within(primitive, "extensions", variants_extension);
  extension["mappings"] = std::move(mappings);
}

Json ImportWriter::primitive(const Json& original) {
  Json copy = plain(original);
  refer_to_accessors(object_at(original, "attributes"), copy["attributes"]);
  if (shared_positions_.contains(positions_of(original)) &&
      positions_of(copy) >= draft_.source.json.items("accessors").size()) {
    draft_.shared_positions.insert(positions_of(copy));
  }
  refer(original, copy, "indices", "accessors", &ImportWriter::import_accessor);
  refer(original, copy, "material", "materials", &ImportWriter::import_material);
  const std::span<const Json> targets = objects_at(original, "targets");
  for (std::size_t i = 0; i < targets.size(); ++i) {
    refer_to_accessors(targets[i], copy.items("targets")[i]);
  }
  if (const Json* draco = extension_of(original, draco_extension)) {
    refer(*draco, copy["extensions"][draco_extension], "bufferView", "bufferViews",
          &ImportWriter::import_view);
  }
  if (extension_of(original, variants_extension)) refer_to_variants(copy);
  return copy;
}

ImportWriter::Index ImportWriter::import_mesh(std::size_t index) {
  if (lists(from_.json, "extensionsUsed", quantization_extension)) declare(quantization_extension);
  const Json& original = item("meshes", index);
  Json copy = plain(original);
  const std::span<const Json> primitives = original.items("primitives");
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    copy.items("primitives")[i] = primitive(primitives[i]);
  }
  return add_animatable(Table::Meshes, draft_.json["meshes"], index, std::move(copy));
}

ImportWriter::Index ImportWriter::import_camera(std::size_t index) {
  Json camera = plain(item("cameras", index));
  const std::size_t carried =
      add_animatable(Table::Cameras, draft_.json["cameras"], index, std::move(camera));
  if (carried == draft_.cameras.size()) draft_.cameras.push_back(from_.cameras[index]);
  return carried;
}

ImportWriter::Index ImportWriter::import_light(std::size_t index) {
  Json light = plain(extension_of(from_.json, lights_extension)->items("lights")[index]);
  Json& table = use_extension(draft_.used_extensions, draft_.json, lights_extension)["lights"];
  const std::size_t carried = add_animatable(Table::Lights, table, index, std::move(light));
  if (carried == draft_.lights.size()) draft_.lights.push_back(from_.lights[index]);
  return carried;
}

std::size_t ImportWriter::mesh(std::size_t index) {
  return once("meshes", index, &ImportWriter::import_mesh).value_or(0);
}

std::size_t ImportWriter::material(std::size_t index) {
  return once("materials", index, &ImportWriter::import_material).value_or(0);
}

Json ImportWriter::node(std::size_t index, bool with_mesh) {
  const Json& original = item("nodes", index);
  Json copy = plain(original);
  copy.erase("children");
  refer(original, copy, "camera", "cameras", &ImportWriter::import_camera);
  if (const Json* light = extension_of(original, lights_extension)) {
    copy["extensions"][lights_extension]["light"] =
        once("lights", size_at(*light, "light"), &ImportWriter::import_light).value_or(0);
  }
  if (!with_mesh) return copy;
  refer(original, copy, "mesh", "meshes", &ImportWriter::import_mesh);
  if (const Json* instancing = extension_of(original, instancing_extension)) {
    refer_to_accessors(object_at(*instancing, "attributes"),
                       copy["extensions"][instancing_extension]["attributes"]);
  }
  return copy;
}

Json ImportWriter::skin(std::size_t index) {
  Json copy = plain(item("skins", index));
  refer(item("skins", index), copy, "inverseBindMatrices", "accessors",
        &ImportWriter::import_accessor);
  return copy;
}

Json ImportWriter::sampler(const Json& animation_sampler) {
  Json copy = plain(animation_sampler);
  for (const char* key : {"input", "output"}) {
    refer(animation_sampler, copy, key, "accessors", &ImportWriter::import_accessor);
  }
  return copy;
}

}  // namespace zui::gltf::detail
