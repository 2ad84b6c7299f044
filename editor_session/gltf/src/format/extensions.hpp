#pragma once

#include <cstdint>
#include <string_view>

#include "json.hpp"

namespace zui::gltf::detail {

constexpr std::string_view draco_extension = "KHR_draco_mesh_compression";
constexpr std::string_view emissive_extension = "KHR_materials_emissive_strength";
constexpr std::string_view instancing_extension = "EXT_mesh_gpu_instancing";
constexpr std::string_view lights_extension = "KHR_lights_punctual";
constexpr std::string_view meshopt_extension = "EXT_meshopt_compression";
constexpr std::string_view pointer_extension = "KHR_animation_pointer";
constexpr std::string_view specular_glossiness_extension = "KHR_materials_pbrSpecularGlossiness";
constexpr std::string_view texture_transform_extension = "KHR_texture_transform";
constexpr std::string_view transmission_extension = "KHR_materials_transmission";
constexpr std::string_view unlit_extension = "KHR_materials_unlit";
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

}  // namespace zui::gltf::detail
