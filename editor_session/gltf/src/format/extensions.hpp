#pragma once

#include <cstdint>
#include <string_view>

#include "json.hpp"

namespace zui::gltf::detail {

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";
constexpr std::string_view emissive_extension = "KHR_materials_emissive_strength";
constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";
constexpr std::string_view khr_meshopt_extension = "KHR_meshopt_compression";
constexpr std::string_view lights_extension = "KHR_lights_punctual";
constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
constexpr std::string_view packet_extension = "KHR_xmp_json_ld";
constexpr std::string_view pointer_extension = "KHR_animation_pointer";
constexpr std::string_view quantization_extension = "KHR_mesh_quantization";
constexpr std::string_view specular_glossiness_extension = "KHR_materials_pbrSpecularGlossiness";
constexpr std::string_view texture_transform_extension = "KHR_texture_transform";
constexpr std::string_view transmission_extension = "KHR_materials_transmission";
constexpr std::string_view unlit_extension = "KHR_materials_unlit";
constexpr std::string_view variants_extension = "KHR_materials_variants";
constexpr std::string_view visibility_extension = "KHR_node_visibility";
constexpr std::string_view webp_extension = "EXT_texture_webp";

enum class Support : std::uint8_t {
  Full,
  /// It is not drawn, but whatever it refers to is understood.
  Kept,
  /// It may refer to anything by index.
  Unknown,
};

Support support_for(std::string_view extension);
/// Whether an unknown extension is declared or used anywhere.
bool has_unknown_extension(const Json& root);
/// The extension's object within `holder`, added if need be. Its name joins the array `used`.
Json& use_extension(Json& used, Json& holder, std::string_view name);

constexpr bool is_meshopt(std::string_view extension) {
  return extension == meshopt_extension || extension == khr_meshopt_extension;
}
/// The object of either meshopt extension within a buffer or a buffer view, or null; and its name.
const Json* meshopt_of(const Json& holder);
std::string_view meshopt_name_in(const Json& holder);

}  // namespace zui::gltf::detail
