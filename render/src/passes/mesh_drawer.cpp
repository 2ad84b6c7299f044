#include "passes/mesh_drawer.hpp"

#include <algorithm>
#include <cmath>

namespace zui::render {
namespace {

// As in mesh.glsl. The five lowest bits say which maps a material has.
constexpr std::uint32_t base_color_map = 1;
constexpr std::uint32_t lighting_maps = 2 | 4 | 8;
constexpr std::uint32_t metal_rough_map = 2;
constexpr std::uint32_t occlusion_map = 8;
constexpr std::uint32_t emissive_map = 16;
constexpr std::uint32_t occlusion_in_metal_rough = 32;
constexpr std::uint32_t has_normals = 64;
constexpr std::uint32_t has_colors = 128;
constexpr std::uint32_t unlit = 256;
constexpr std::uint32_t alpha_mask = 512;
constexpr std::uint32_t alpha_blend = 1024;
constexpr std::uint32_t has_local_lights = 2048;
constexpr std::uint32_t light_count_shift = 16;

struct ViewBlock {
  glm::mat4 clip_from_world;
  glm::vec4 eye_high;
  glm::vec4 eye_low;
  glm::vec4 forward;
  decltype(Lighting::lights) lights;
};

struct MaterialBlock {
  struct Mapping {
    glm::vec4 u;
    glm::vec4 v;
    glm::vec4 offset;
  };
  glm::vec4 base_color;
  glm::vec4 emissive_and_cutoff;
  glm::vec4 factors;
  std::array<Mapping, 5> mappings;
};

MaterialBlock::Mapping mapping_of(const MaterialTexture& texture) {
  const glm::mat3x2& m = texture.uv_transform;
  const auto row = [&](int r) {
    return texture.use_uv1 ? glm::vec4(0, 0, m[0][r], m[1][r]) : glm::vec4(m[0][r], m[1][r], 0, 0);
  };
  return {row(0), row(1), {m[2], 0, 0}};
}

VkSamplerAddressMode address_mode(Wrap wrap) {
  if (wrap == Wrap::Clamp) return VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
  if (wrap == Wrap::Mirror) return VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT;
  return VK_SAMPLER_ADDRESS_MODE_REPEAT;
}

SamplerKey sampler_of(const MaterialTexture& texture) {
  return {address_mode(texture.wrap_u), address_mode(texture.wrap_v), texture.nearest,
          texture.mipmaps};
}

bool sampled_alike(const MaterialTexture& a, const MaterialTexture& b) {
  return a.image == b.image && sampler_of(a) == sampler_of(b) && a.use_uv1 == b.use_uv1 &&
         a.uv_transform == b.uv_transform;
}

// The maps that a pass would read, if the material had them all.
std::uint32_t useful_maps(const Material& material, bool shading) {
  if (!shading) return material.alpha_mode == AlphaMode::Mask ? base_color_map : 0;
  if (material.unlit) return base_color_map;
  return base_color_map | lighting_maps | (material.emissive != glm::vec3(0) ? emissive_map : 0);
}

VkPrimitiveTopology topology_of(Topology topology) {
  if (topology == Topology::Lines) return VK_PRIMITIVE_TOPOLOGY_LINE_LIST;
  if (topology == Topology::Points) return VK_PRIMITIVE_TOPOLOGY_POINT_LIST;
  return VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
}

}  // namespace

MeshDrawer::MeshDrawer(Backend& backend, const SceneMirror& mirror, const Lens& lens,
                       const PipelineKey& target, const Lighting& lighting, float point_size)
    : backend_(backend),
      mirror_(mirror),
      lens_(lens),
      target_(target),
      light_features_((lighting.count << light_count_shift) |
                      (lighting.local ? has_local_lights : 0)) {
  const SplitPosition eye(lens.camera().eye);
  view_ =
      backend.uploader.stream_value(ViewBlock{glm::mat4(lens.clip_from_world()),
                                              {eye.high, point_size},
                                              {eye.low, 0},
                                              {lens.camera().forward, lens.perspective() ? 0 : 1},
                                              lighting.lights});
}

const MeshDrawer::BoundMaterial& MeshDrawer::bind_material(MaterialId id) {
  BoundMaterial& bound = materials_[id];
  if (bound.material != nullptr) return bound;
  const std::vector<Material>& table = mirror_.assets()->materials;
  const auto index = static_cast<std::size_t>(id);
  const Material& material = index < table.size() ? table[index] : default_material_;
  bound.material = &material;
  if (material.alpha_mode == AlphaMode::Mask) bound.features |= alpha_mask;
  if (material.alpha_mode == AlphaMode::Blend && shading()) bound.features |= alpha_blend;
  if (material.unlit) bound.features |= unlit;

  MaterialBlock block{
      material.base_color,
      {material.unlit ? glm::vec3(0) : material.emissive, material.alpha_cutoff},
      {material.metallic, material.roughness, material.normal_scale, material.occlusion_strength}};
  const std::array maps{&material.base_color_texture, &material.metallic_roughness_texture,
                        &material.normal_texture, &material.occlusion_texture,
                        &material.emissive_texture};
  Bindings bindings;
  bindings.images[0].view = backend_.textures.find(TextureId::None).view;
  for (std::uint32_t map = 0; map < maps.size(); ++map) {
    const std::uint32_t bit = 1U << map;
    if ((useful_maps(material, shading()) & bit) == 0) continue;
    if (bit == occlusion_map && (bound.features & metal_rough_map) != 0 &&
        sampled_alike(material.occlusion_texture, material.metallic_roughness_texture)) {
      bound.features |= occlusion_in_metal_rough;
      continue;
    }
    VkImageView view =
        backend_.assets.image(maps[map]->image, bit == base_color_map || bit == emissive_map);
    if (view == VK_NULL_HANDLE) continue;
    bound.features |= bit;
    bindings.images[map] = {view, sampler_of(*maps[map])};
    block.mappings[map] = mapping_of(*maps[map]);
  }
  bindings.uniforms = {view_, backend_.uploader.stream_value(block)};
  bound.set = backend_.pipelines.make_set(bindings);
  return bound;
}

VkPipeline MeshDrawer::pipeline_for(const Geometry& geometry, const BoundMaterial& material) {
  PipelineKey key = target_;
  key.topology = topology_of(geometry.topology);
  key.features = material.features | (geometry.colors.empty() ? 0 : has_colors);
  if (!shading()) {
    key.features &= (key.features & alpha_mask) != 0 ? base_color_map | has_colors | alpha_mask : 0;
    return backend_.pipelines.get(key);
  }

  // Lines and points have no faces from which to take a normal.
  if (geometry.normals.empty() && geometry.topology != Topology::Triangles) key.features |= unlit;
  if ((key.features & unlit) == 0) {
    key.features |= light_features_ | (geometry.normals.empty() ? 0 : has_normals);
  }
  if ((key.features & alpha_blend) != 0) {
    key.blend = Blend::Over;
    key.depth = DepthUse::Test;
  }
  return backend_.pipelines.get(key);
}

void MeshDrawer::add(std::span<const InstanceRun> runs) {
  while (!runs.empty()) {
    const InstanceGroup* group = runs.front().group;
    std::size_t count = 1;
    while (count < runs.size() && runs[count].group == group) ++count;
    for (const Primitive& primitive : mirror_.mesh(group->mesh)->primitives) {
      add(runs.first(count), primitive);
    }
    runs = runs.subspan(count);
  }
}

// The runs are all of one group.
void MeshDrawer::add(std::span<const InstanceRun> runs, const Primitive& primitive) {
  if (!primitive.geometry) return;
  const GpuGeometry& geometry = backend_.assets.geometry(primitive.geometry);
  if (!geometry.buffer) return;
  const BoundMaterial& material = bind_material(primitive.material);
  Draw draw{pipeline_for(*primitive.geometry, material), &material, &geometry};
  draw.blended = (material.features & alpha_blend) != 0;

  const InstanceGroup& group = *runs.front().group;
  const auto depth_of = [&](std::uint32_t index) {
    const double depth = lens_.camera().depth_of(group.members[index].center);
    return std::isnan(depth) ? 0 : depth;
  };
  // One depth for a whole group keeps its runs together, and so its buffers bound.
  draw.order = depth_of(runs.front().first);
  for (const InstanceRun& run : runs) {
    if (!draw.blended) {
      draw.run = run;
      draws_.push_back(draw);
      continue;
    }
    for (std::uint32_t index = run.first; index < run.first + run.count; ++index) {
      draw.run = {&group, index, 1};
      draw.order = -depth_of(index);
      draws_.push_back(draw);
    }
  }
}

void MeshDrawer::bind_geometry(VkCommandBuffer commands, const Draw& draw) const {
  const VolkDeviceTable& vk = backend_.gpu.vk;
  const GpuGeometry& geometry = *draw.geometry;
  constexpr std::size_t count = 6;
  std::array<VkBuffer, count> buffers{};
  std::array<VkDeviceSize, count> offsets{};
  std::array<VkDeviceSize, count> strides{};
  buffers.fill(geometry.buffer->buffer);
  std::ranges::copy(geometry.offsets, offsets.begin());
  std::ranges::copy(geometry.strides, strides.begin());
  buffers.back() = draw.run.group->buffer->buffer;
  strides.back() = instance_stride;
  vk.vkCmdBindVertexBuffers2(commands, 0, count, buffers.data(), offsets.data(), nullptr,
                             strides.data());
  vk.vkCmdBindIndexBuffer(commands, geometry.buffer->buffer, geometry.index_offset,
                          VK_INDEX_TYPE_UINT32);
  vk.vkCmdSetCullMode(
      commands, draw.material->material->double_sided ? VK_CULL_MODE_NONE : VK_CULL_MODE_BACK_BIT);
  vk.vkCmdSetFrontFace(commands, draw.run.group->mirrored != lens_.mirrored()
                                     ? VK_FRONT_FACE_CLOCKWISE
                                     : VK_FRONT_FACE_COUNTER_CLOCKWISE);
}

void MeshDrawer::draw_instances(VkCommandBuffer commands, const Draw& draw, std::uint32_t first,
                                std::uint32_t count) const {
  backend_.gpu.vk.vkCmdDrawIndexed(commands, draw.geometry->index_count, count, 0, 0, first);
  ++backend_.gpu.stats.draw_calls;
}

// Lavapipe holds some 250 bytes for each triangle that waits to be filled. When the filling falls
// behind, it lets gigabytes of them wait.
void MeshDrawer::draw_in_portions(VkCommandBuffer commands, const Draw& draw,
                                  FunctionRef<void()> finish_draws) {
  constexpr std::uint64_t portion = 3 * 400'000;
  const std::uint64_t indices = std::max(draw.geometry->index_count, 1U);
  for (std::uint32_t done = 0; done < draw.run.count;) {
    if (unfinished_indices_ >= portion) {
      finish_draws();
      unfinished_indices_ = 0;
    }
    const auto room = static_cast<std::uint32_t>((portion - unfinished_indices_) / indices + 1);
    const std::uint32_t count = std::min(room, draw.run.count - done);
    draw_instances(commands, draw, draw.run.first + done, count);
    unfinished_indices_ += count * indices;
    done += count;
  }
}

void MeshDrawer::record(VkCommandBuffer commands, FunctionRef<void()> finish_draws) {
  std::stable_sort(draws_.begin(), draws_.end(), [](const Draw& a, const Draw& b) {
    return a.blended != b.blended ? b.blended : a.order < b.order;
  });
  RenderStats& stats = backend_.gpu.stats;
  Draw last;
  for (const Draw& draw : draws_) {
    if (draw.pipeline != last.pipeline) backend_.pipelines.bind(commands, draw.pipeline);
    if (draw.material != last.material) backend_.pipelines.bind(commands, draw.material->set);
    if (draw.pipeline != last.pipeline || draw.material != last.material ||
        draw.geometry != last.geometry || draw.run.group != last.run.group) {
      bind_geometry(commands, draw);
    }
    if (backend_.gpu.software()) {
      draw_in_portions(commands, draw, finish_draws);
    } else {
      draw_instances(commands, draw, draw.run.first, draw.run.count);
    }
    if (shading()) stats.instances_drawn += draw.run.count;
    last = draw;
  }
  draws_.clear();
}

}  // namespace zui::render
