#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include <glm/mat3x2.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <zui/base/trs.hpp>
#include <zui/render_data/texture.hpp>

// Geometry and images are immutable and shared. The renderer uploads each one when it first meets
// it and frees its copy once nothing else holds it, so a skipped frame cannot lose an upload.

namespace zui {

/// Indices into a SceneAssets' tables.
enum class MeshId : std::uint32_t { None = 0xFFFFFFFF };
enum class MaterialId : std::uint32_t { Default = 0xFFFFFFFF };

enum class Topology : std::uint8_t { Triangles, Lines, Points };

/// Indexed vertices. Each attribute but `positions` is empty or has one entry for each position.
struct Geometry {
  Topology topology = Topology::Triangles;
  std::vector<glm::vec3> positions{};
  /// Without normals, triangles are shaded flat.
  std::vector<glm::vec3> normals{};
  std::vector<glm::vec2> uv0{};
  std::vector<glm::vec2> uv1{};
  /// Linear RGBA, multiplied into the base colour.
  std::vector<glm::vec4> colors{};
  /// All below positions.size(). Front faces wind counter-clockwise.
  std::vector<std::uint32_t> indices{};
};

struct Primitive {
  std::shared_ptr<const Geometry> geometry{};
  MaterialId material = MaterialId::Default;
};

struct Mesh {
  std::string name{};
  std::vector<Primitive> primitives{};
  Bounds bounds{};
};

enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// An image and how a material samples it. With no image, the material's factor stands alone.
struct MaterialTexture {
  std::shared_ptr<const Image> image{};
  Wrap wrap_u = Wrap::Repeat;
  Wrap wrap_v = Wrap::Repeat;
  bool nearest = false;
  bool mipmaps = true;
  bool use_uv1 = false;
  glm::mat3x2 uv_transform{1};
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's metallic-roughness material. Factors are linear. The base colour and emissive images are
/// read as sRGB, and the others as linear data.
struct Material {
  std::string name{};
  glm::vec4 base_color{1};
  float metallic = 0;
  float roughness = 0.6F;
  glm::vec3 emissive{0};
  float normal_scale = 1;
  float occlusion_strength = 1;
  AlphaMode alpha_mode = AlphaMode::Opaque;
  float alpha_cutoff = 0.5F;
  bool double_sided = false;
  bool unlit = false;
  MaterialTexture base_color_texture{};
  MaterialTexture metallic_roughness_texture{};
  MaterialTexture normal_texture{};
  MaterialTexture occlusion_texture{};
  MaterialTexture emissive_texture{};
};

/// What a scene's instances refer to.
struct SceneAssets {
  std::vector<Mesh> meshes{};
  std::vector<Material> materials{};
};

}  // namespace zui
