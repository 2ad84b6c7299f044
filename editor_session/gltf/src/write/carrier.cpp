#include "carrier.hpp"

#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "format/uri.hpp"

namespace zui::gltf::detail {
namespace {

/// The others name things in tables of their own, or may.
bool can_carry(std::string_view extension) {
  return support_for(extension) != Support::Unknown && !extension.starts_with("KHR_xmp") &&
         extension != "KHR_materials_variants" && extension != "EXT_lights_image_based" &&
         extension != pointer_extension && extension != meshopt_extension;
}

bool lists(const Json& root, std::string_view key, std::string_view extension) {
  return std::ranges::count(root.items(key), Json(std::string(extension))) > 0;
}

/// Such as "crate-image0.png".
std::string image_name(std::string_view document, std::size_t index, std::string_view media_type) {
  std::string_view stem = file_name_of(document);
  stem.remove_suffix(extension_of_path(stem).size());
  const std::string_view kind = file_name_of(media_type);
  constexpr std::array<std::string_view, 5> known{"png", "jpeg", "webp", "avif", "ktx2"};
  return fmt::format("{}-image{}.{}", stem, index,
                     std::ranges::count(known, kind) > 0 ? kind : "bin");
}

std::string lost_extension(std::string_view name) {
  if (name == meshopt_extension) return "Its meshopt data is carried over uncompressed";
  return fmt::format("The extension {} is not carried over", in_quotes(name));
}

}  // namespace

Carrier::Carrier(Draft& draft, Catalogue& catalogue, const Source& from, EditMaterial edit)
    : draft_(draft), catalogue_(catalogue), from_(from), edit_(std::move(edit)) {}

const Json& Carrier::item(std::string_view table, std::size_t index) const {
  return from_.json.items(table)[index];
}

Carrier::Index Carrier::once(std::string_view table, std::size_t index, Carry carry) {
  const auto [entry, is_new] = carried_.try_emplace({table, index});
  if (is_new) entry->second = (this->*carry)(index);
  return entry->second;
}

bool Carrier::refer(const Json& original, Json& copy, std::string_view key, std::string_view table,
                    Carry carry) {
  const Index index = index_at(original, key, table, from_.json.items(table).size());
  const Index carried = index ? once(table, *index, carry) : std::nullopt;
  if (carried) {
    copy[key] = *carried;
  } else {
    copy.erase(key);
  }
  return carried.has_value();
}

void Carrier::refer_to_accessors(const Json& original, Json& copy) {
  for (const JsonMember& member : original.members()) {
    refer(original, copy, member.key, "accessors", &Carrier::carry_accessor);
  }
}

void Carrier::declare(std::string_view extension) {
  const Json name{std::string(extension)};
  if (std::ranges::count(draft_.used_extensions.items(), name) == 0) {
    draft_.used_extensions.append(name);
  }
  if (lists(from_.json, "extensionsRequired", extension) &&
      !lists(draft_.json, "extensionsRequired", extension)) {
    draft_.json["extensionsRequired"].append(name);
  }
}

// Recursion is bounded by the limit on JSON depth.
void Carrier::vet_extensions(Json& json) {
  if (const Json* extensions = json.find("extensions")) {
    std::vector<std::string> lost;
    for (const JsonMember& extension : extensions->members()) {
      if (can_carry(extension.key)) {
        declare(extension.key);
      } else {
        lost.push_back(extension.key);
      }
    }
    for (const std::string& name : lost) {
      losses_.insert(lost_extension(name));
      erase_within(json, "extensions", name);
    }
  }
  for (Json& child : json.items()) vet_extensions(child);
  for (JsonMember& member : json.members()) {
    if (member.key != "extras") vet_extensions(member.value);
  }
}

Json Carrier::plain(const Json& object) {
  Json copy = object;
  vet_extensions(copy);
  return copy;
}

Carrier::Index Carrier::carry_view(std::size_t index) {
  return catalogue_.add_view(plain(item("bufferViews", index)), roles_[index],
                             accessors_.view(Json(index)));
}

Carrier::Index Carrier::carry_accessor(std::size_t index) {
  const Json& original = item("accessors", index);
  Json copy = plain(original);
  refer(original, copy, "bufferView", "bufferViews", &Carrier::carry_view);
  if (const Json* sparse = optional_member(original, "sparse")) {
    for (const char* part : {"indices", "values"}) {
      refer(object_at(*sparse, part), copy["sparse"][part], "bufferView", "bufferViews",
            &Carrier::carry_view);
    }
  }
  return catalogue_.add("accessors", std::move(copy));
}

Carrier::Index Carrier::carry_image(std::size_t index) {
  const Json& original = item("images", index);
  const Json* view = optional_member(original, "bufferView");
  const std::string_view bytes = view ? accessors_.view(*view) : from_.images[index].bytes;
  std::string_view type = media_type_of(bytes);
  if (type.empty()) type = text_at(original, "mimeType");
  if (bytes.empty() || type.empty()) {
    losses_.insert(fmt::format("images[{}] cannot be read, and is not carried over", index));
    return std::nullopt;
  }
  const std::string& file = from_.images[index].path;
  return catalogue_.add_image(
      plain(original),
      {.media_type = type,
       .bytes = bytes,
       .path = file.empty() ? image_name(from_.path, index, type) : join_path(from_.folder, file)});
}

Carrier::Index Carrier::carry_sampler(std::size_t index) {
  return catalogue_.add("samplers", plain(item("samplers", index)));
}

Carrier::Index Carrier::carry_texture(std::size_t index) {
  const Json& original = item("textures", index);
  Json copy = plain(original);
  bool any = refer(original, copy, "source", "images", &Carrier::carry_image);
  for (const auto& [name, extension] : object_at(original, "extensions").members()) {
    if (!can_carry(name)) continue;
    if (refer(extension, copy["extensions"][name], "source", "images", &Carrier::carry_image)) {
      any = true;
    } else {
      erase_within(copy, "extensions", name);
    }
  }
  if (!any) return std::nullopt;
  refer(original, copy, "sampler", "samplers", &Carrier::carry_sampler);
  return catalogue_.add("textures", std::move(copy));
}

// Materials and their extensions all name a texture as "somethingTexture": {"index": N}.
void Carrier::refer_to_textures(Json& holder) {
  std::vector<std::string> lost;
  for (auto& [key, value] : holder.members()) {
    if (key == "extras") continue;
    if (!key.ends_with("Texture")) {
      refer_to_textures(value);
    } else if (!refer(value, value, "index", "textures", &Carrier::carry_texture)) {
      lost.push_back(key);
    }
  }
  for (const std::string& key : lost) holder.erase(key);
}

Carrier::Index Carrier::carry_material(std::size_t index) {
  Json copy = plain(item("materials", index));
  refer_to_textures(copy);
  if (edit_) edit_(copy, index);
  return catalogue_.add("materials", std::move(copy));
}

Json Carrier::primitive(const Json& original) {
  Json copy = plain(original);
  refer_to_accessors(object_at(original, "attributes"), copy["attributes"]);
  refer(original, copy, "indices", "accessors", &Carrier::carry_accessor);
  refer(original, copy, "material", "materials", &Carrier::carry_material);
  const std::span<const Json> targets = objects_at(original, "targets");
  for (std::size_t i = 0; i < targets.size(); ++i) {
    refer_to_accessors(targets[i], copy.items("targets")[i]);
  }
  if (const Json* draco = extension_of(original, draco_extension)) {
    refer(*draco, copy["extensions"][draco_extension], "bufferView", "bufferViews",
          &Carrier::carry_view);
  }
  return copy;
}

Carrier::Index Carrier::carry_mesh(std::size_t index) {
  constexpr std::string_view quantization = "KHR_mesh_quantization";
  if (lists(from_.json, "extensionsUsed", quantization)) declare(quantization);
  const Json& original = item("meshes", index);
  Json copy = plain(original);
  const std::span<const Json> primitives = original.items("primitives");
  for (std::size_t i = 0; i < primitives.size(); ++i) {
    copy.items("primitives")[i] = primitive(primitives[i]);
  }
  return catalogue_.add("meshes", std::move(copy));
}

Carrier::Index Carrier::carry_camera(std::size_t index) {
  const std::size_t carried = catalogue_.add("cameras", plain(item("cameras", index)));
  if (carried == draft_.cameras.size()) draft_.cameras.push_back(from_.cameras[index]);
  return carried;
}

Carrier::Index Carrier::carry_light(std::size_t index) {
  Json light = plain(extension_of(from_.json, lights_extension)->items("lights")[index]);
  Json& table = use_extension(draft_.used_extensions, draft_.json, lights_extension)["lights"];
  const std::size_t carried = catalogue_.add("lights", table, light);
  if (carried == draft_.lights.size()) draft_.lights.push_back(from_.lights[index]);
  return carried;
}

std::size_t Carrier::mesh(std::size_t index) {
  return once("meshes", index, &Carrier::carry_mesh).value_or(0);
}

std::size_t Carrier::material(std::size_t index) {
  return once("materials", index, &Carrier::carry_material).value_or(0);
}

Json Carrier::node(std::size_t index, bool with_mesh) {
  const Json& original = item("nodes", index);
  Json copy = plain(original);
  copy.erase("children");
  refer(original, copy, "camera", "cameras", &Carrier::carry_camera);
  if (const Json* light = extension_of(original, lights_extension)) {
    copy["extensions"][lights_extension]["light"] =
        once("lights", size_at(*light, "light"), &Carrier::carry_light).value_or(0);
  }
  if (!with_mesh) return copy;
  refer(original, copy, "mesh", "meshes", &Carrier::carry_mesh);
  if (const Json* instancing = extension_of(original, instancing_extension)) {
    refer_to_accessors(object_at(*instancing, "attributes"),
                       copy["extensions"][instancing_extension]["attributes"]);
  }
  return copy;
}

Json Carrier::skin(std::size_t index) {
  Json copy = plain(item("skins", index));
  refer(item("skins", index), copy, "inverseBindMatrices", "accessors", &Carrier::carry_accessor);
  return copy;
}

Json Carrier::sampler(const Json& animation_sampler) {
  Json copy = plain(animation_sampler);
  for (const char* key : {"input", "output"}) {
    refer(animation_sampler, copy, key, "accessors", &Carrier::carry_accessor);
  }
  return copy;
}

namespace {

void note_document_losses(const Source& source, std::set<std::string>& losses) {
  for (const Json& used : source.json.items("extensionsUsed")) {
    const std::string& name = *used.as<std::string>();
    if (!can_carry(name)) losses.insert(lost_extension(name));
  }
  if (source.scene_names.size() > 1 && source.shown_scene) {
    losses.insert(fmt::format("Of its {} scenes, only {} is carried over",
                              source.scene_names.size(),
                              in_quotes(source.scene_names[*source.shown_scene])));
  }
  const Json* copyright = object_at(source.json, "asset").find("copyright");
  if (const auto* text = copyright ? copyright->as<std::string>() : nullptr;
      text && !text->empty()) {
    losses.insert(fmt::format("Its copyright notice is not carried over: {}", in_quotes(*text)));
  }
  const auto has_extras = [](const Json& holder) { return holder.find("extras") != nullptr; };
  if (has_extras(source.json) || has_extras(object_at(source.json, "asset")) ||
      std::ranges::any_of(source.json.items("scenes"), has_extras)) {
    losses.insert("The extras of the file itself and of its scenes are not carried over");
  }
  if (!source.other_chunks.empty()) losses.insert("Its extra chunks are not carried over");
}

}  // namespace

std::vector<std::string> rehearse_import(const Source& source) {
  const Source blank;
  Draft draft{.source = blank};
  Catalogue catalogue(draft);
  Carrier carrier(draft, catalogue, source);
  std::set<std::string> losses;
  for (std::size_t node = 0; node < source.shown.size(); ++node) {
    if (source.shown[node]) carrier.node(node, true);
  }
  const auto is_shown = [&](const Json& node) { return source.shown[to_size(node)]; };
  const std::span<const Json> skins = source.json.items("skins");
  for (std::size_t skin = 0; skin < skins.size(); ++skin) {
    carrier.skin(skin);
    if (std::ranges::all_of(skins[skin].items("joints"), is_shown)) continue;
    losses.insert(
        fmt::format("skins[{}] has joints outside the scene, and is not carried over", skin));
  }
  for (const Json& animation : source.json.items("animations")) {
    carrier.plain(animation);
    for (const Json& sampler : animation.items("samplers")) carrier.sampler(sampler);
  }
  note_document_losses(source, losses);
  losses.insert(carrier.losses().begin(), carrier.losses().end());
  return {losses.begin(), losses.end()};
}

}  // namespace zui::gltf::detail
