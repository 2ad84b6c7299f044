#include "extensions.hpp"

#include <algorithm>
#include <array>

#include "fields.hpp"

namespace zui::gltf::detail {
namespace {

using namespace std::string_view_literals;

constexpr std::array fully_supported{
    draco_extension,        emissive_extension,          instancing_extension, lights_extension,
    meshopt_extension,      texture_transform_extension, unlit_extension,      webp_extension,
    quantization_extension, khr_meshopt_extension,       "KHR_xmp"sv,          packet_extension,
    visibility_extension};

constexpr std::array kept{pointer_extension,          "EXT_lights_image_based"sv,
                          "EXT_texture_avif"sv,       "KHR_node_hoverability"sv,
                          "KHR_node_selectability"sv, "KHR_texture_basisu"sv,
                          "MSFT_texture_dds"sv};

bool is_unknown(std::string_view name) { return support_for(name) == Support::Unknown; }

/// Recursion is bounded by the limit on JSON depth.
bool uses_unknown(const Json& json) {
  for (const Json& item : json.items()) {
    if (uses_unknown(item)) return true;
  }
  for (const auto& [key, value] : json.members()) {
    if (key != "extras" && uses_unknown(value)) return true;
    if (key != "extensions") continue;
    for (const JsonMember& extension : value.members()) {
      if (is_unknown(extension.key)) return true;
    }
  }
  return false;
}

}  // namespace

Support support_for(std::string_view extension) {
  if (std::ranges::count(fully_supported, extension) > 0) return Support::Full;
  if (std::ranges::count(kept, extension) > 0) return Support::Kept;
  return extension.starts_with("KHR_materials_") ? Support::Kept : Support::Unknown;
}

bool has_unknown_extension(const Json& root) {
  for (const Json& item : root.items("extensionsUsed")) {
    const auto* name = item.as<std::string>();
    if (name && is_unknown(*name)) return true;
  }
  return uses_unknown(root);
}

Json& use_extension(Json& used, Json& holder, std::string_view name) {
  const Json entry{std::string(name)};
  if (std::ranges::count(used.items(), entry) == 0) used.append(entry);
  Json& extension = holder["extensions"][name];
  if (!extension.as<Json::Object>()) extension = Json::Object();
  return extension;
}

const Json* meshopt_of(const Json& holder) { return extension_of(holder, meshopt_name_in(holder)); }

std::string_view meshopt_name_in(const Json& holder) {
  return extension_of(holder, khr_meshopt_extension) ? khr_meshopt_extension : meshopt_extension;
}

}  // namespace zui::gltf::detail
