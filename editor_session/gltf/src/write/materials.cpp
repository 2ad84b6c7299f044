#include <algorithm>
#include <cmath>

#include "assets.hpp"
#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "reloaded_image.hpp"

namespace zui::gltf::detail {
namespace {

constexpr std::string_view pbr = "pbrMetallicRoughness";

/// `a` is as it was loaded.
bool same_texture(const MaterialTexture& a, const MaterialTexture& b) {
  return stands_for(b.image, a.image) && a.wrap_u == b.wrap_u && a.wrap_v == b.wrap_v &&
         a.nearest == b.nearest && a.mipmaps == b.mipmaps && a.use_uv1 == b.use_uv1 &&
         a.uv_transform == b.uv_transform;
}

Json make_sampler(const MaterialTexture& texture) {
  const auto wrap = [](Wrap mode) {
    return mode == Wrap::Clamp ? 33071 : mode == Wrap::Mirror ? 33648 : 10497;
  };
  const int filter = texture.nearest ? 9728 : 9729;
  const int mipmapped = texture.nearest ? 9986 : 9987;
  Json sampler;
  sampler["magFilter"] = filter;
  sampler["minFilter"] = texture.mipmaps ? mipmapped : filter;
  sampler["wrapS"] = wrap(texture.wrap_u);
  sampler["wrapT"] = wrap(texture.wrap_v);
  return sampler;
}

void write_uv_transform(Json& json, const glm::mat3x2& matrix) {
  const float angle = std::atan2(-matrix[0].y, matrix[0].x);
  const glm::vec2 v_axis(std::sin(angle), std::cos(angle));
  json["offset"] = from_floats(std::array{matrix[2].x, matrix[2].y});
  json["rotation"] = from_float(angle);
  json["scale"] = from_floats(std::array{glm::length(matrix[0]), glm::dot(matrix[1], v_axis)});
}

Json unit_factor(float value) { return from_float(std::clamp(value, 0.0F, 1.0F)); }

/// A material with specular-glossiness alone is shown from that only until it has this member, so
/// the member starts with all that was shown.
Json& metallic_roughness(Json& json, const Material& was) {
  const Json* legacy = extension_of(json, specular_glossiness_extension);
  if (!legacy || optional_member(json, pbr)) return json[pbr];
  Json shown;
  if (const Json* color = optional_member(*legacy, "diffuseFactor")) {
    shown["baseColorFactor"] = *color;
  }
  if (const Json* texture = optional_member(*legacy, "diffuseTexture")) {
    shown["baseColorTexture"] = *texture;
  }
  shown["metallicFactor"] = unit_factor(was.metallic);
  shown["roughnessFactor"] = unit_factor(was.roughness);
  return json[pbr] = std::move(shown);
}

/// Viewers that know specular-glossiness show that alone, so it follows each edit.
void patch_specular_glossiness(Json& json, const Material& was, const Material& now) {
  if (!extension_of(json, specular_glossiness_extension)) return;
  Json& legacy = json["extensions"][specular_glossiness_extension];
  if (now.roughness != was.roughness) legacy["glossinessFactor"] = unit_factor(1 - now.roughness);
  if (now.base_color == was.base_color && now.metallic == was.metallic) return;
  // A metal has its colour in its reflections. The fallback's factor alone is no sign of one, since
  // that is 1 where a file says nothing.
  const auto old = numbers_at<4>(legacy, "diffuseFactor", {1, 1, 1, 1});
  const float brightest = std::max({was.base_color.r, was.base_color.g, was.base_color.b});
  const bool was_dimmed = std::max({old[0], old[1], old[2]}) < brightest * (1 - was.metallic / 2);
  const bool converts = now.metallic != was.metallic || (was.metallic > 0 && was_dimmed);
  const float metal = converts ? std::clamp(now.metallic, 0.0F, 1.0F) : 0;
  const glm::vec4 color = glm::clamp(now.base_color, 0.0F, 1.0F);
  const glm::vec3 diffuse = glm::vec3(color) * (1 - metal);
  legacy["diffuseFactor"] = from_floats(std::array{diffuse.r, diffuse.g, diffuse.b, color.a});
  if (!converts) return;
  const glm::vec3 specular = glm::mix(glm::vec3(0.04F), glm::vec3(color), metal);
  legacy["specularFactor"] = from_floats(std::array{specular.r, specular.g, specular.b});
}

}  // namespace

MaterialWriter::MaterialWriter(Draft& draft) : draft_(draft) {
  const auto& images = draft.source.decoded_images;
  for (std::size_t i = 0; i < images.size(); ++i) {
    const Json* type = draft.source.json.items("images")[i].find("mimeType");
    // WebP needs an extension on each texture, so such an image is written again as PNG.
    const bool webp = media_type_of(draft.source.images[i].bytes) == "image/webp" ||
                      (type && *type == Json("image/webp"));
    if (images[i] && !webp) images_[images[i].get()] = i;
  }
}

void MaterialWriter::patch(Json& json, const Material& was, const Material& now) {
  if (now.name != was.name) json["name"] = now.name;
  if (now.base_color != was.base_color) {
    glm::vec4 color = glm::clamp(now.base_color, 0.0F, 1.0F);
    // The alpha that was loaded may be one that only stands in for transmission.
    if (extension_of(json, transmission_extension) && now.base_color.a == was.base_color.a) {
      color.a = static_cast<float>(
          numbers_at<4>(object_at(json, pbr), "baseColorFactor", {1, 1, 1, 1})[3]);
    }
    metallic_roughness(json, was)["baseColorFactor"] =
        from_floats(std::array{color.r, color.g, color.b, color.a});
  }
  if (now.metallic != was.metallic) {
    metallic_roughness(json, was)["metallicFactor"] = unit_factor(now.metallic);
  }
  if (now.roughness != was.roughness) {
    metallic_roughness(json, was)["roughnessFactor"] = unit_factor(now.roughness);
  }
  if (now.emissive != was.emissive) write_emissive(json, now.emissive);
  if (now.alpha_mode != was.alpha_mode || now.alpha_cutoff != was.alpha_cutoff) {
    constexpr std::array names{"OPAQUE", "MASK", "BLEND"};
    json["alphaMode"] = names[static_cast<std::size_t>(now.alpha_mode)];
    json["alphaCutoff"] = from_float(std::max(now.alpha_cutoff, 0.0F));
    if (now.alpha_mode != AlphaMode::Mask) json.erase("alphaCutoff");
  }
  if (now.double_sided != was.double_sided) json["doubleSided"] = now.double_sided;
  if (now.unlit && !was.unlit) use_extension(draft_.used_extensions, json, unlit_extension);
  if (!now.unlit) erase_within(json, "extensions", unlit_extension);
  patch_textures(json, was, now);
  patch_specular_glossiness(json, was, now);
}

void MaterialWriter::write_emissive(Json& json, const glm::vec3& emissive) {
  const float strength = std::max({1.0F, emissive.r, emissive.g, emissive.b});
  const glm::vec3 color = glm::max(emissive / strength, 0.0F);
  json["emissiveFactor"] = from_floats(std::array{color.r, color.g, color.b});
  if (strength > 1 || extension_of(json, emissive_extension)) {
    use_extension(draft_.used_extensions, json, emissive_extension)["emissiveStrength"] =
        from_float(strength);
  }
}

void MaterialWriter::patch_textures(Json& json, const Material& was, const Material& now) {
  const auto slot = [&](bool in_pbr, std::string_view key, MaterialTexture Material::* member) {
    if (same_texture(was.*member, now.*member)) return;
    Json& holder = in_pbr ? metallic_roughness(json, was) : json;
    holder[key] = make_texture(now.*member);
    if (!(now.*member).image) holder.erase(key);
    if (member != &Material::base_color_texture) return;
    if (!extension_of(json, specular_glossiness_extension)) return;
    Json& legacy = json["extensions"][specular_glossiness_extension];
    legacy.erase("diffuseTexture");
    if (const Json* texture = holder.find(key)) legacy["diffuseTexture"] = *texture;
  };
  slot(true, "baseColorTexture", &Material::base_color_texture);
  slot(true, "metallicRoughnessTexture", &Material::metallic_roughness_texture);
  slot(false, "normalTexture", &Material::normal_texture);
  slot(false, "occlusionTexture", &Material::occlusion_texture);
  slot(false, "emissiveTexture", &Material::emissive_texture);

  Json* normal = json.find("normalTexture");
  if (normal && now.normal_texture.image && float_at(*normal, "scale", 1) != now.normal_scale) {
    (*normal)["scale"] = from_float(now.normal_scale);
  }
  Json* occlusion = json.find("occlusionTexture");
  if (occlusion && now.occlusion_texture.image &&
      float_at(*occlusion, "strength", 1) != now.occlusion_strength) {
    (*occlusion)["strength"] = unit_factor(now.occlusion_strength);
  }
}

Json MaterialWriter::make_texture(const MaterialTexture& texture) {
  if (!texture.image) return {};
  Json json;
  json["sampler"] = draft_.json["samplers"].append(make_sampler(texture));
  json["source"] = image_index(*texture.image);
  Json info;
  info["index"] = draft_.json["textures"].append(std::move(json));
  if (texture.use_uv1) info["texCoord"] = 1;
  if (texture.uv_transform != glm::mat3x2(1)) {
    write_uv_transform(use_extension(draft_.used_extensions, info, texture_transform_extension),
                       texture.uv_transform);
  }
  return info;
}

std::size_t MaterialWriter::image_index(const Image& image) {
  const auto [entry, is_new] = images_.try_emplace(&image);
  if (!is_new) return entry->second;
  const Result<std::string> png = encode_png(image);
  if (!png) refuse(png.error().message);
  Json json;
  json["bufferView"] = draft_.add_view(*png);
  json["mimeType"] = "image/png";
  return entry->second = draft_.add_image(std::move(json));
}

}  // namespace zui::gltf::detail
