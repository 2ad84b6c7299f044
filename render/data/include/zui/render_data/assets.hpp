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

/// An index into SceneAssets::meshes.
enum class MeshId : std::uint32_t { None = 0xFFFFFFFF };
/// An index into SceneAssets::materials.
enum class MaterialId : std::uint32_t { Default = 0xFFFFFFFF };

enum class Topology : std::uint8_t { Triangles, Lines, Points };

/// Indexed vertices. Each attribute is either empty or has one entry for each position.
struct Geometry {
  Topology topology = Topology::Triangles;  ///< What the indices form.
  std::vector<glm::vec3> positions{};       ///< In the mesh's local space.
  std::vector<glm::vec3> normals{};         ///< Without normals, triangles are shaded flat.
  std::vector<glm::vec2> uv0{};             ///< The first set of texture coordinates.
  std::vector<glm::vec2> uv1{};             ///< The second set; see MaterialTexture::use_uv1.
  std::vector<glm::vec4> colors{};          ///< Linear RGBA, multiplied into the base colour.
  /// Each below positions.size(). Front faces wind counter-clockwise.
  std::vector<std::uint32_t> indices{};
};

/// The part of a mesh that has one material.
struct Primitive {
  std::shared_ptr<const Geometry> geometry{};  ///< Shared and immutable.
  MaterialId material = MaterialId::Default;
};

/// A model that instances can place in a scene.
struct Mesh {
  std::string name{};
  std::vector<Primitive> primitives{};
  Bounds bounds{};  ///< Around all the primitives, in local space.
};

/// How a texture is sampled outside 0..1.
enum class Wrap : std::uint8_t { Repeat, Clamp, Mirror };

/// An image and how a material samples it.
struct MaterialTexture {
  std::shared_ptr<const Image> image{};  ///< Default: none, so only the material's factor applies.
  Wrap wrap_u = Wrap::Repeat;            ///< Horizontal wrapping.
  Wrap wrap_v = Wrap::Repeat;            ///< Vertical wrapping.
  bool nearest = false;                  ///< Uses nearest-neighbour filtering instead of linear.
  bool mipmaps = true;                   ///< Uses mipmaps when the image is minified.
  bool use_uv1 = false;                  ///< Reads Geometry::uv1 instead of Geometry::uv0.
  glm::mat3x2 uv_transform{1};           ///< Applied to the coordinates. Default: the identity.
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// glTF's metallic-roughness material. Factors are linear. The base colour and emissive images are
/// read as sRGB, and the others as linear data.
struct Material {
  std::string name{};
  glm::vec4 base_color{1};       ///< RGBA. Default: opaque white.
  float metallic = 0;            ///< From 0 (dielectric) to 1 (metal).
  float roughness = 0.6F;        ///< From 0 (mirror) to 1 (matte).
  glm::vec3 emissive{0};         ///< The emitted colour. Default: none.
  float normal_scale = 1;        ///< The strength of the normal texture.
  float occlusion_strength = 1;  ///< The strength of the occlusion texture, from 0 to 1.
  AlphaMode alpha_mode = AlphaMode::Opaque;  ///< How the base colour's alpha is used.
  float alpha_cutoff = 0.5F;  ///< With AlphaMode::Mask, pixels with less alpha are discarded.
  bool double_sided = false;  ///< Draws back faces too.
  bool unlit = false;         ///< Shows the base colour without lighting.
  MaterialTexture base_color_texture{};
  MaterialTexture metallic_roughness_texture{};
  MaterialTexture normal_texture{};
  MaterialTexture occlusion_texture{};
  MaterialTexture emissive_texture{};
};

/// The meshes and materials that a scene's instances refer to.
struct SceneAssets {
  std::vector<Mesh> meshes{};
  std::vector<Material> materials{};
};

}  // namespace zui
