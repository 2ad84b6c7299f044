#include "materials.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/core.h>

#include <zui/gltf/gltf.hpp>

#include "format/extensions.hpp"
#include "format/fields.hpp"
#include "format/image_codecs.hpp"
#include "images.hpp"

namespace zui::gltf::detail {
namespace {

Wrap read_wrap(const Json& sampler, std::string_view key) {
  const std::size_t code = size_at(sampler, key, 10497);
  return code == 33071 ? Wrap::Clamp : code == 33648 ? Wrap::Mirror : Wrap::Repeat;
}

void read_sampler(const Json& sampler, MaterialTexture& texture) {
  texture.wrap_u = read_wrap(sampler, "wrapS");
  texture.wrap_v = read_wrap(sampler, "wrapT");
  texture.nearest = size_at(sampler, "magFilter", 0) == 9728;
  const std::size_t minifying = size_at(sampler, "minFilter", 0);
  texture.mipmaps = minifying != 9728 && minifying != 9729;
}

glm::mat3x2 read_uv_transform(const Json& transform) {
  const auto offset = numbers_at<2>(transform, "offset", {0, 0});
  const auto scale = numbers_at<2>(transform, "scale", {1, 1});
  const double angle = number_at(transform, "rotation", 0);
  // V points down the image, so a counter-clockwise turn takes U towards -V.
  return {glm::vec2(std::cos(angle) * scale[0], -std::sin(angle) * scale[0]),
          glm::vec2(std::sin(angle) * scale[1], std::cos(angle) * scale[1]),
          glm::vec2(offset[0], offset[1])};
}

AlphaMode read_alpha_mode(const Json& material) {
  const std::string_view mode = text_at(material, "alphaMode", "OPAQUE");
  if (mode == "MASK") return AlphaMode::Mask;
  if (mode == "BLEND") return AlphaMode::Blend;
  if (mode != "OPAQUE") refuse(*material.find("alphaMode"), "must be OPAQUE, MASK or BLEND");
  return AlphaMode::Opaque;
}

glm::vec4 read_color(const Json& object, std::string_view key) {
  const auto color = numbers_at<4>(object, key, {1, 1, 1, 1});
  return glm::clamp(glm::dvec4(color[0], color[1], color[2], color[3]), 0.0, 1.0);
}

/// Glass is blended over what lies behind it. Some stays, so that its reflections show.
void approximate_transmission(const Json& json, Material& material) {
  const Json* extension = extension_of(json, transmission_extension);
  if (!extension || material.alpha_mode != AlphaMode::Opaque) return;
  // Metal lets nothing through. Where a map says what is metal, most of it is taken not to be.
  const bool mapped = optional_member(object_at(json, "pbrMetallicRoughness"),
                                      "metallicRoughnessTexture") != nullptr;
  const float clear =
      float_at(*extension, "transmissionFactor", 0) * (mapped ? 1 : 1 - material.metallic);
  if (clear <= 0) return;
  material.alpha_mode = AlphaMode::Blend;
  material.base_color.a = 1 - 0.7F * std::min(clear, 1.0F);
}

class MaterialReader {
 public:
  /// A texture that waits for its image.
  struct Use {
    std::size_t material;
    MaterialTexture Material::* slot;
    std::optional<std::size_t> image;
  };

  MaterialReader(const Json& root, Job& job)
      : textures_(objects_at(root, "textures")),
        samplers_(objects_at(root, "samplers")),
        image_count_(objects_at(root, "images").size()),
        job_(job) {}

  void read(const Json& json, std::size_t index, Material& material) {
    index_ = index;
    material_ = &material;
    material.name = text_at(json, "name");
    const Json* legacy = extension_of(json, specular_glossiness_extension);
    if (legacy && !optional_member(json, "pbrMetallicRoughness")) {
      material.base_color = read_color(*legacy, "diffuseFactor");
      if (!optional_member(*legacy, "specularGlossinessTexture")) {
        material.roughness = 1 - std::clamp(float_at(*legacy, "glossinessFactor", 1), 0.0F, 1.0F);
      }
      read_texture(*legacy, "diffuseTexture", &Material::base_color_texture);
    } else {
      const Json& pbr = object_at(json, "pbrMetallicRoughness");
      material.base_color = read_color(pbr, "baseColorFactor");
      material.metallic = float_at(pbr, "metallicFactor", 1);
      material.roughness = float_at(pbr, "roughnessFactor", 1);
      read_texture(pbr, "baseColorTexture", &Material::base_color_texture);
      read_texture(pbr, "metallicRoughnessTexture", &Material::metallic_roughness_texture);
    }
    const auto emissive = numbers_at<3>(json, "emissiveFactor", {0, 0, 0});
    material.emissive = glm::vec3(emissive[0], emissive[1], emissive[2]);
    if (const Json* strength = extension_of(json, emissive_extension)) {
      material.emissive *= float_at(*strength, "emissiveStrength", 1);
    }
    material.normal_scale = float_at(object_at(json, "normalTexture"), "scale", 1);
    material.occlusion_strength = float_at(object_at(json, "occlusionTexture"), "strength", 1);
    material.alpha_mode = read_alpha_mode(json);
    approximate_transmission(json, material);
    material.alpha_cutoff = float_at(json, "alphaCutoff", 0.5F);
    material.double_sided = flag_at(json, "doubleSided");
    material.unlit = extension_of(json, unlit_extension) != nullptr;
    read_texture(json, "normalTexture", &Material::normal_texture);
    read_texture(json, "occlusionTexture", &Material::occlusion_texture);
    read_texture(json, "emissiveTexture", &Material::emissive_texture);
  }

  const std::vector<Use>& uses() const { return uses_; }

  std::vector<bool> wanted_images() const {
    std::vector<bool> wanted(image_count_);
    for (const Use& use : uses_) {
      if (use.image) wanted[*use.image] = true;
    }
    return wanted;
  }

 private:
  void read_texture(const Json& holder, std::string_view key, MaterialTexture Material::* slot) {
    if (!optional_member(holder, key)) return;
    MaterialTexture& texture = material_->*slot;
    const Json& info = object_at(holder, key);
    const Json& json =
        textures_[to_index(required_member(info, "index"), "textures", textures_.size())];
    if (const auto sampler = index_at(json, "sampler", "samplers", samplers_.size())) {
      read_sampler(samplers_[*sampler], texture);
    }
    std::size_t uv_set = size_at(info, "texCoord", 0);
    if (const Json* transform = extension_of(info, texture_transform_extension)) {
      texture.uv_transform = read_uv_transform(*transform);
      uv_set = size_at(*transform, "texCoord", uv_set);
    }
    texture.use_uv1 = uv_set == 1;
    if (uv_set > 1) warn(key, "only TEXCOORD_0 and TEXCOORD_1 are drawn");

    std::optional<std::size_t> image = index_at(json, "source", "images", image_count_);
    if (const Json* webp = extension_of(json, webp_extension); webp && (has_webp || !image)) {
      image = to_index(required_member(*webp, "source"), "images", image_count_);
    }
    if (!image) warn(key, "it has no PNG, JPEG or WebP image; a placeholder is shown");
    uses_.push_back({index_, slot, image});
  }

  void warn(std::string_view key, std::string_view text) {
    job_.warn(fmt::format("materials[{}], {}: {}", index_, key, text));
  }

  std::span<const Json> textures_;
  std::span<const Json> samplers_;
  std::size_t image_count_;
  Job& job_;
  std::size_t index_ = 0;
  Material* material_ = nullptr;
  std::vector<Use> uses_;
};

}  // namespace

std::vector<bool> drawn_images(const Source& source) {
  const Limits limits;
  Job unheard(limits, nullptr);
  MaterialReader reader(source.json, unheard);
  for (const Json& json : objects_at(source.json, "materials")) {
    Material material;
    reader.read(json, 0, material);
  }
  return reader.wanted_images();
}

std::vector<Material> read_materials(Source& source, Accessors& accessors, Job& job) {
  const std::span<const Json> json = objects_at(source.json, "materials");
  job.admit_memory(source.json, json.size(), sizeof(Material));
  std::vector<Material> materials(json.size());
  MaterialReader reader(source.json, job);
  for (std::size_t i = 0; i < json.size(); ++i) reader.read(json[i], i, materials[i]);

  source.decoded_images = decode_images(source, reader.wanted_images(), accessors, job);

  // A lost colour shows as a chequer. Any other lost map is left out, which lights correctly.
  const std::shared_ptr<const Image> placeholder = make_placeholder();
  for (const MaterialReader::Use& use : reader.uses()) {
    std::shared_ptr<const Image>& image = (materials[use.material].*use.slot).image;
    if (use.image) {
      image = source.decoded_images[*use.image];
      source.texture_uses.push_back({use.material, use.slot, *use.image});
    }
    if (!image && use.slot == &Material::base_color_texture) image = placeholder;
  }
  return materials;
}

}  // namespace zui::gltf::detail
